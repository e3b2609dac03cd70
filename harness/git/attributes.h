// Telling Git how to keep goldens.
#ifndef GIT_ATTRIBUTES_H
#define GIT_ATTRIBUTES_H

#include "common/failure.h"

// Adds to the .gitattributes and .gitignore in `folder` the lines for its "goldens" that they lack.
bool git_prepare_for_goldens(const char *folder, peg_error *error);

#endif
