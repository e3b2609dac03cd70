#include "check/pixel_difference.h"

#include "common/digest.h"

#include <math.h>
#include <stdlib.h>

static size_t pixel_count(const peg_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static int premultiplied(const uint8_t *pixel, size_t channel) {
    return (pixel[channel] * pixel[3] + 127) / 255;
}

int pixel_error(const uint8_t *first, const uint8_t *second) {
    if (memcmp(first, second, 4) == 0)
        return 0;
    int error = abs(first[3] - second[3]);
    for (size_t i = 0; i < 3; i++)
        error = MAX(error, abs(premultiplied(first, i) - premultiplied(second, i)));
    return error;
}

pixel_difference pixels_compare(const peg_image *golden, const peg_image *actual, double allowed) {
    pixel_difference difference = {.tile_columns = (actual->width + PIXEL_TILE - 1) / PIXEL_TILE,
                                   .tile_rows = (actual->height + PIXEL_TILE - 1) / PIXEL_TILE};
    difference.tiles = g_new0(bool, (size_t)(difference.tile_columns * difference.tile_rows));
    size_t at = 0;
    for (int row = 0; row < actual->height; row++) {
        for (int column = 0; column < actual->width; column++, at += 4) {
            int error = pixel_error(golden->pixels + at, actual->pixels + at);
            difference.differing += error > 0;
            if (error > allowed) {
                difference.exceeding++;
                difference.tiles[row / PIXEL_TILE * difference.tile_columns + column / PIXEL_TILE] =
                    true;
            }
        }
    }
    return difference;
}

void pixel_difference_clear(pixel_difference *difference) {
    g_clear_pointer(&difference->tiles, g_free);
}

static int tile_at(float position, int tile_count) {
    return (int)fminf(fmaxf(floorf(position / PIXEL_TILE), -1), (float)tile_count);
}

bool pixel_difference_meets(const pixel_difference *difference, const float least[2],
                            const float most[2]) {
    int columns = difference->tile_columns;
    int rows = difference->tile_rows;
    int left = MAX(tile_at(least[0] - 1, columns), 0);
    int right = MIN(tile_at(most[0] + 1, columns), columns - 1);
    int bottom = MIN(tile_at(most[1] + 1, rows), rows - 1);
    for (int row = MAX(tile_at(least[1] - 1, rows), 0); row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            if (difference->tiles[row * columns + column])
                return true;
        }
    }
    return false;
}

bool pixels_draw_difference(const peg_image *golden, const peg_image *actual, double allowed,
                            peg_image *picture, peg_error *error) {
    if (!peg_image_create(actual->width, actual->height, picture, error))
        return false;
    for (size_t at = 0; at < 4 * pixel_count(actual); at += 4) {
        const uint8_t *pixel = actual->pixels + at;
        int change = pixel_error(golden->pixels + at, pixel);
        uint8_t *out = picture->pixels + at;
        if (change == 0) {
            int darkness = (255 - (pixel[0] + 2 * pixel[1] + pixel[2]) / 4) * pixel[3] / 255;
            memset(out, 255 - darkness / 4, 3);
        } else if (change <= allowed) {
            memcpy(out, (uint8_t[]){255, 190, 40}, 3);
        } else {
            // Even a change of 1 stands out; larger ones are deeper.
            memcpy(out, (uint8_t[]){235, (uint8_t)MAX(110 - 3 * change, 0), 70}, 3);
        }
        out[3] = 255;
    }
    return true;
}

uint64_t pixels_digest(const peg_image *image) {
    return hash_bytes((uint64_t)image->width, image->pixels, 4 * pixel_count(image));
}

size_t pixels_count_drawn(const peg_image *image, const peg_shot *shot) {
    size_t drawn = 0;
    for (size_t at = 0; at < 4 * pixel_count(image); at += 4)
        drawn += pixel_error(image->pixels + at, shot->background) > 0;
    return drawn;
}

bool pixels_are_blank(const peg_image *image, const peg_shot *shot) {
    return memcmp(image->pixels, shot->background, 4) == 0 &&
           memcmp(image->pixels, image->pixels + 4, 4 * (pixel_count(image) - 1)) == 0;
}
