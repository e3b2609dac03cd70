// Reading and comparing pictures in tests. Every failure fails the test.
#ifndef SUPPORT_PICTURES_H
#define SUPPORT_PICTURES_H

#include "support/testing.h"

// Measured on premultiplied bytes. A pixel's error is that of its worst channel.
typedef struct picture_gap {
    double mean; // over all channels of all pixels
    int over_8, over_16, worst;
} picture_gap;

picture_gap picture_compare(const peg_image *a, const peg_image *b);
bool picture_equals(const peg_image *a, const peg_image *b);
void picture_premultiplied(const peg_image *image, int x, int y, int rgba[4]);

peg_image picture_load(const char *path);
void picture_save(const peg_image *image, const char *path);

#endif
