#include "support/list_renderer.h"

#include "osmesa/osmesa.h"
#include "raster/native.h"

#include <string.h>

list_renderer list_renderer_open(peg_renderer_kind kind, peg_simd simd) {
    peg_error error;
    list_renderer self = {.backend =
                              kind == PEG_RENDERER_NATIVE ? &native_backend : &osmesa_backend};
    self.state = self.backend->create(simd == PEG_SIMD_AUTO ? peg_simd_best() : simd, &error);
    assert_ok(self.state, error);
    return self;
}

const peg_image *list_renderer_draw(list_renderer *self, const draw_list *list) {
    peg_error error;
    const peg_image *image = self->backend->draw(self->state, list, &error);
    assert_ok(image, error);
    return image;
}

void list_renderer_close(list_renderer *self) {
    self->backend->destroy(self->state);
}

texture *texture_of(int width, int height, const uint8_t *pixels, texture_style style) {
    peg_error error;
    peg_image image = {width, height, (uint8_t *)pixels};
    texture *result = texture_from_image(&image, style, PEG_SIMD_AUTO, &error);
    assert_ok(result, error);
    return result;
}
