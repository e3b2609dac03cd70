#include "picture/drawer.h"

#include <string.h>

enum { LEAST_FACTOR = 2, MOST_FACTOR = 8 };

static size_t pixel_count(const peg_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

const peg_frame *drawer_pose(model_drawer *drawer, const peg_model *model, const float *pose,
                             peg_error *error) {
    if (drawer->model != model || !drawer->instance) {
        drawer_release_model(drawer);
        drawer->model = model;
        drawer->instance = peg_instance_create(model, drawer->simd, error);
    }
    drawer->frame = drawer->instance ? peg_instance_pose(drawer->instance, pose, error) : NULL;
    return drawer->frame;
}

static const peg_image *render(model_drawer *drawer, const peg_shot *shot, const bool *only,
                               peg_error *error) {
    if (!drawer->renderer &&
        !(drawer->renderer = peg_renderer_create(drawer->kind, drawer->simd, error)))
        return NULL;
    if (!only)
        return peg_render(drawer->renderer, drawer->instance, shot, error);
    size_t count = peg_model_get_info(drawer->model)->drawable_count;
    g_autofree peg_state *states = g_new(peg_state, count + 1);
    for (size_t i = 0; i < count; i++) {
        states[i] = drawer->frame->states[i];
        states[i].visible &= only[i] || peg_model_drawable(drawer->model, i)->is_layer;
    }
    return peg_render_frame(drawer->renderer, drawer->instance,
                            &(peg_frame){drawer->frame->vertices, states}, shot, error);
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

static bool render_shrunk(model_drawer *drawer, peg_shot shot, const bool *only, int factor,
                          peg_image *picture, peg_error *error) {
    if (!peg_image_create(shot.width, shot.height, picture, error))
        return false;
    shot.width *= factor;
    shot.height *= factor;
    const peg_image *large = render(drawer, &shot, only, error);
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

static bool draw(model_drawer *drawer, peg_shot shot, const bool *only, int factor,
                 peg_image *picture, peg_error *error) {
    if (!render_shrunk(drawer, shot, only, factor, picture, error))
        return false;
    if (shot.background[3] != 0)
        return true;
    shot.background[3] = 255;
    g_auto(peg_image) on_black = {0};
    if (!render_shrunk(drawer, shot, only, factor, &on_black, error))
        return false;
    take_colour(picture, &on_black);
    return true;
}

bool drawer_draw_plainly(model_drawer *drawer, const peg_shot *shot, peg_image *picture,
                         peg_error *error) {
    return render_shrunk(drawer, *shot, NULL, 1, picture, error);
}

bool drawer_draw_with_light(model_drawer *drawer, const peg_shot *shot, const bool *only,
                            peg_image *picture, peg_error *error) {
    return draw(drawer, *shot, only, 1, picture, error);
}

bool drawer_draw_smoothly(model_drawer *drawer, const peg_shot *shot, int side, peg_image *picture,
                          peg_error *error) {
    int own = MAX(shot->width, shot->height);
    int factor = CLAMP((side + own - 1) / own, LEAST_FACTOR, MOST_FACTOR);
    return draw(drawer, *shot, NULL, MIN(factor, PEG_MAX_FRAME_SIDE / own), picture, error);
}

void drawer_decode_textures(const peg_model *model, int jobs) {
    size_t count = peg_model_get_info(model)->texture_count;
#pragma omp parallel for schedule(dynamic) num_threads(jobs)
    for (size_t i = 0; i < count; i++) {
        if (peg_model_texture(model, i)->used)
            peg_model_decode_texture(model, i, NULL);
    }
}

void drawer_release_model(model_drawer *drawer) {
    g_clear_pointer(&drawer->instance, peg_instance_free);
}

void model_drawer_clear(model_drawer *drawer) {
    drawer_release_model(drawer);
    g_clear_pointer(&drawer->renderer, peg_renderer_free);
}
