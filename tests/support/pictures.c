#include "support/pictures.h"

#include "files/file.h"

#include <stdlib.h>
#include <string.h>

void picture_premultiplied(const peg_image *image, int x, int y, int rgba[4]) {
    const uint8_t *pixel = image->pixels + 4 * (y * image->width + x);
    for (int c = 0; c < 3; c++)
        rgba[c] = (pixel[c] * pixel[3] + 127) / 255;
    rgba[3] = pixel[3];
}

picture_gap picture_compare(const peg_image *a, const peg_image *b) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    picture_gap gap = {0};
    for (int i = 0; i < a->width * a->height; i++) {
        if (memcmp(a->pixels + 4 * i, b->pixels + 4 * i, 4) == 0)
            continue;
        int one[4], other[4], worst = 0;
        picture_premultiplied(a, i, 0, one);
        picture_premultiplied(b, i, 0, other);
        for (int c = 0; c < 4; c++) {
            gap.mean += abs(one[c] - other[c]);
            worst = MAX(worst, abs(one[c] - other[c]));
        }
        gap.over_8 += worst > 8;
        gap.over_16 += worst > 16;
        gap.worst = MAX(gap.worst, worst);
    }
    gap.mean /= 4.0 * a->width * a->height;
    return gap;
}

bool picture_equals(const peg_image *a, const peg_image *b) {
    return a->width == b->width && a->height == b->height &&
           memcmp(a->pixels, b->pixels, (size_t)a->width * a->height * 4) == 0;
}

peg_image picture_load(const char *path) {
    peg_error error;
    g_auto(peg_bytes) file = {0};
    peg_image image = {0};
    assert_ok(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, &error), error);
    assert_ok(peg_image_decode(&file, path, &image, &error), error);
    return image;
}

void picture_save(const peg_image *image, const char *path) {
    peg_error error;
    g_auto(peg_bytes) file = {0};
    assert_ok(peg_image_encode_png(image, &file, &error), error);
    write_bytes(path, file.data, file.size);
}
