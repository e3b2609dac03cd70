#include "support/easel.h"

#include "osmesa/osmesa.h"
#include "raster/native.h"

#include <string.h>

easel easel_open(peg_renderer_kind kind, peg_simd simd) {
    peg_error error;
    easel stand = {.backend = kind == PEG_RENDERER_NATIVE ? &native_backend : &osmesa_backend};
    stand.state = stand.backend->create(simd == PEG_SIMD_AUTO ? peg_simd_best() : simd, &error);
    assert_ok(stand.state, error);
    return stand;
}

const peg_image *easel_draw(easel *stand, const draw_list *list) {
    peg_error error;
    const peg_image *image = stand->backend->draw(stand->state, list, &error);
    assert_ok(image, error);
    return image;
}

void easel_close(easel *stand) {
    stand->backend->destroy(stand->state);
}

texture *texture_of(int width, int height, const uint8_t *pixels, texture_style style) {
    peg_error error;
    peg_image image = {width, height, (uint8_t *)pixels};
    texture *result = texture_from_image(&image, style, PEG_SIMD_AUTO, &error);
    assert_ok(result, error);
    return result;
}
