// A bound on the work of one frame, since no timeout can interrupt it.
#ifndef DRAW_OVERDRAW_H
#define DRAW_OVERDRAW_H

#include "draw/layout.h"

bool overdraw_check(const layout *placed, const draw_list *list, peg_error *error);

#endif
