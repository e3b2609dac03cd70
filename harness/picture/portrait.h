// Windows on a character's face, or on its head and shoulders.
#ifndef PICTURE_PORTRAIT_H
#define PICTURE_PORTRAIT_H

#include "picture/survey.h"

// The window is composed for the first pose, and widened as far as the head moves in the others.
// It is left as it is unless `has_face` comes back true.
bool portrait_find(const survey *task, bool with_bust, window *frame, bool *has_face,
                   peg_error *error);

#endif
