// How much one drawable differs between two frames.
#ifndef CHECK_FRAME_DIFFERENCE_H
#define CHECK_FRAME_DIFFERENCE_H

#include <pegbar/instance.h>

// Of `count` vertices, in model units.
float largest_move(const float *before, const float *after, size_t count, size_t dimensions);

// In opacity or a channel of a colour; 1 if it was switched on or off.
float look_change(const peg_state *before, const peg_state *after);

#endif
