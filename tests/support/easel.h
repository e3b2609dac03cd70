// Drawing draw lists in tests. Every failure fails the test.
#ifndef SUPPORT_EASEL_H
#define SUPPORT_EASEL_H

#include "draw/backend.h"
#include "support/pictures.h"

// A renderer that takes draw lists.
typedef struct easel {
    const draw_backend *backend;
    void *state;
} easel;

easel easel_open(peg_renderer_kind kind, peg_simd simd);
const peg_image *easel_draw(easel *stand, const draw_list *list);
void easel_close(easel *stand);

// From straight RGBA bytes.
texture *texture_of(int width, int height, const uint8_t *pixels, texture_style style);

#endif
