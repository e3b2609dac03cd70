#include "check/pixel_difference.h"

#include "common/digest.h"

#include <math.h>
#include <stdlib.h>

enum { RUN_PIXELS = 32 };

static size_t pixel_count(const peg_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static int premultiplied(const uint8_t *pixel, size_t channel) {
    return (pixel[channel] * pixel[3] + 127) / 255;
}

static int pixel_error(const uint8_t *first, const uint8_t *second) {
    if (memcmp(first, second, 4) == 0)
        return 0;
    int error = abs(first[3] - second[3]);
    for (size_t i = 0; i < 3; i++)
        error = MAX(error, abs(premultiplied(first, i) - premultiplied(second, i)));
    return error;
}

// The same for a run of pixels that are all opaque, in steps that the compiler makes vectors of.
// False if some are not.
static bool find_opaque_errors(const uint8_t *first, const uint8_t *second, uint8_t *errors) {
    uint8_t steps[4 * RUN_PIXELS], common[4 * RUN_PIXELS];
    for (size_t i = 0; i < sizeof steps; i++) {
        steps[i] = (uint8_t)(MAX(first[i], second[i]) - MIN(first[i], second[i]));
        common[i] = first[i] & second[i];
    }
    uint8_t alpha = 255;
    for (size_t i = 0; i < RUN_PIXELS; i++) {
        errors[i] =
            MAX(MAX(steps[4 * i], steps[4 * i + 1]), MAX(steps[4 * i + 2], steps[4 * i + 3]));
        alpha &= common[4 * i + 3];
    }
    return alpha == 255;
}

uint8_t *pixels_find_errors(const peg_image *first, const peg_image *second) {
    size_t count = pixel_count(second);
    uint8_t *errors = g_new0(uint8_t, count + 1);
    for (size_t start = 0; start < count; start += RUN_PIXELS) {
        const uint8_t *a = first->pixels + 4 * start, *b = second->pixels + 4 * start;
        size_t length = MIN(RUN_PIXELS, count - start);
        if (memcmp(a, b, 4 * length) == 0 ||
            (length == RUN_PIXELS && find_opaque_errors(a, b, errors + start)))
            continue;
        for (size_t i = 0; i < length; i++)
            errors[start + i] = (uint8_t)pixel_error(a + 4 * i, b + 4 * i);
    }
    return errors;
}

pixel_difference pixels_compare(const peg_image *golden, const peg_image *actual, double allowed) {
    pixel_difference difference = {.tile_columns = (actual->width + PIXEL_TILE - 1) / PIXEL_TILE,
                                   .tile_rows = (actual->height + PIXEL_TILE - 1) / PIXEL_TILE};
    difference.tiles = g_new0(bool, (size_t)(difference.tile_columns * difference.tile_rows));
    g_autofree uint8_t *errors = pixels_find_errors(golden, actual);
    const uint8_t *error = errors;
    uint8_t most = (uint8_t)fmin(allowed, 255);
    for (int row = 0; row < actual->height; row++) {
        bool *tiles = difference.tiles + row / PIXEL_TILE * difference.tile_columns;
        for (int column = 0; column < actual->width; column++, error++) {
            if (*error == 0)
                continue;
            difference.differing++;
            difference.exceeding += *error > most;
            tiles[column / PIXEL_TILE] |= *error > most;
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
    g_autofree uint8_t *errors = pixels_find_errors(golden, actual);
    uint8_t marks[256][4] = {{0}};
    // Even a change of 1 stands out; larger ones are deeper.
    for (int change = 1; change < 256; change++)
        memcpy(marks[change],
               change <= allowed ? (uint8_t[]){255, 190, 40, 255}
                                 : (uint8_t[]){235, (uint8_t)MAX(110 - 3 * change, 0), 70, 255},
               4);
    const uint8_t *pixel = actual->pixels;
    uint8_t *out = picture->pixels;
    for (size_t i = 0, count = pixel_count(actual); i < count; i++, pixel += 4, out += 4) {
        if (errors[i] == 0) {
            unsigned darkness = (255U - (pixel[0] + 2U * pixel[1] + pixel[2]) / 4) * pixel[3] / 255;
            uint32_t grey = 0xFFFFFFFF - darkness / 4 * 0x010101;
            memcpy(out, &grey, 4);
        } else {
            memcpy(out, marks[errors[i]], 4);
        }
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
