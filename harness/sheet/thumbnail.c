#include "sheet/thumbnail.h"

#include <string.h>

// Pictures are drawn about this large, within these factors of their final size.
enum { DRAWN_SIDE = 960, LEAST_FACTOR = 2, MOST_FACTOR = 8 };

static size_t pixel_count(const peg_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static bool take_pose(thumbnail_drawer *drawer, const peg_model *model, const float *pose,
                      peg_error *error) {
    const sheet_options *options = drawer->options;
    if (!drawer->renderer)
        drawer->renderer = peg_renderer_create(options->renderer, options->simd, error);
    if (!drawer->renderer)
        return false;
    if (drawer->model != model || !drawer->instance) {
        thumbnail_release_model(drawer);
        drawer->model = model;
        drawer->instance = peg_instance_create(model, options->simd, error);
    }
    return drawer->instance && peg_instance_pose(drawer->instance, pose, error);
}

// Each pixel of `small` becomes the mean of its block of `large`.
static void shrink(const peg_image *large, peg_image *small) {
    size_t factor = (size_t)(large->width / small->width);
    size_t area = factor * factor;
    size_t stride = 4 * (size_t)large->width;
    uint8_t *out = small->pixels;
    for (size_t y = 0; y < (size_t)small->height; y++) {
        for (size_t x = 0; x < (size_t)small->width; x++) {
            const uint8_t *block = large->pixels + factor * (y * stride + 4 * x);
            uint32_t sums[4] = {0};
            for (size_t row = 0; row < factor; row++) {
                for (size_t column = 0; column < factor; column++) {
                    for (size_t c = 0; c < 4; c++)
                        sums[c] += block[row * stride + 4 * column + c];
                }
            }
            for (size_t c = 0; c < 4; c++)
                *out++ = (uint8_t)((sums[c] + (uint32_t)area / 2) / (uint32_t)area);
        }
    }
}

static bool render_shrunk(thumbnail_drawer *drawer, peg_shot shot, int factor, peg_image *picture,
                          peg_error *error) {
    if (!peg_image_create(shot.width, shot.height, picture, error))
        return false;
    shot.width *= factor;
    shot.height *= factor;
    const peg_image *large = peg_render(drawer->renderer, drawer->instance, &shot, error);
    if (large && factor == 1)
        memcpy(picture->pixels, large->pixels, 4 * pixel_count(large));
    else if (large)
        shrink(large, picture);
    return large != NULL;
}

// A picture on black is its premultiplied colour, with the light that adds no coverage.
static void take_colour(peg_image *picture, const peg_image *on_black) {
    for (size_t i = 0; i < pixel_count(picture); i++) {
        uint8_t *pixel = picture->pixels + 4 * i;
        const uint8_t *light = on_black->pixels + 4 * i;
        int alpha = MAX(MAX(pixel[3], light[0]), MAX(light[1], light[2]));
        for (size_t c = 0; c < 3; c++)
            pixel[c] = (uint8_t)(alpha ? (light[c] * 255 + alpha / 2) / alpha : 0);
        pixel[3] = (uint8_t)alpha;
    }
}

static bool draw(thumbnail_drawer *drawer, peg_shot shot, int factor, peg_image *picture,
                 peg_error *error) {
    if (!render_shrunk(drawer, shot, factor, picture, error))
        return false;
    if (shot.background[3] != 0)
        return true;
    shot.background[3] = 255;
    g_auto(peg_image) on_black = {0};
    if (!render_shrunk(drawer, shot, factor, &on_black, error))
        return false;
    take_colour(picture, &on_black);
    return true;
}

bool thumbnail_draw_shot(thumbnail_drawer *drawer, const peg_model *model, const float *pose,
                         const peg_shot *shot, peg_image *picture, peg_error *error) {
    return take_pose(drawer, model, pose, error) && draw(drawer, *shot, 1, picture, error);
}

bool thumbnail_draw(thumbnail_drawer *drawer, const peg_model *model, const float *pose,
                    peg_view view, peg_image *picture, peg_error *error) {
    const sheet_options *options = drawer->options;
    peg_shot shot = settings_shot(&(settings){
        .width = options->width, .height = options->height, .background = options->backdrop});
    shot.view = view;
    int side = MAX(shot.width, shot.height);
    int factor = CLAMP((DRAWN_SIDE + side - 1) / side, LEAST_FACTOR, MOST_FACTOR);
    return take_pose(drawer, model, pose, error) &&
           draw(drawer, shot, MIN(factor, PEG_MAX_FRAME_SIDE / side), picture, error);
}

void thumbnail_release_model(thumbnail_drawer *drawer) {
    g_clear_pointer(&drawer->instance, peg_instance_free);
}

void thumbnail_drawer_clear(thumbnail_drawer *drawer) {
    thumbnail_release_model(drawer);
    g_clear_pointer(&drawer->renderer, peg_renderer_free);
}
