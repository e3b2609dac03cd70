// What a renderer offers. `state` is its own, and belongs to one thread at a time.
#ifndef DRAW_BACKEND_H
#define DRAW_BACKEND_H

#include "draw/draw_list.h"

typedef struct draw_backend {
    void *(*create)(peg_simd simd, peg_error *error); // `simd` is never PEG_SIMD_AUTO
    void (*destroy)(void *state);
    const char *(*version)(const void *state);
    // The image is the backend's until its next call.
    const peg_image *(*draw)(void *state, const draw_list *list, peg_error *error);
} draw_backend;

#endif
