// Drawing draw lists in tests. Every failure fails the test.
#ifndef SUPPORT_LIST_RENDERER_H
#define SUPPORT_LIST_RENDERER_H

#include "draw/backend.h"
#include "support/pictures.h"

// A renderer that takes draw lists.
typedef struct list_renderer {
    const draw_backend *backend;
    void *state;
} list_renderer;

list_renderer list_renderer_open(peg_renderer_kind kind, peg_simd simd);
const peg_image *list_renderer_draw(list_renderer *self, const draw_list *list);
void list_renderer_close(list_renderer *self);

// From straight RGBA bytes.
texture *texture_of(int width, int height, const uint8_t *pixels, texture_style style);

#endif
