// Pictures and their files. Different images may be used on different threads at once.
#ifndef PEGBAR_IMAGE_H
#define PEGBAR_IMAGE_H

#include <pegbar/base.h>

// 8-bit RGBA with straight alpha, top row first, rows unpadded: what a PNG holds.
typedef struct peg_image {
    int width, height;
    uint8_t *pixels;
} peg_image;

// Allocates transparent pixels. Release them with peg_image_free.
PEG_API bool peg_image_create(int width, int height, peg_image *image, peg_error *error);
PEG_API void peg_image_free(peg_image *image);

// Decodes a PNG, WebP or DDJ file held in memory. `name` is for messages.
PEG_API bool peg_image_decode(const peg_bytes *file, const char *name, peg_image *image,
                              peg_error *error);

// The same pixels always give the same bytes, with no time or machine in them.
PEG_API bool peg_image_encode_png(const peg_image *image, peg_bytes *file, peg_error *error);

// The same, but without alpha if the picture is opaque, and with a palette if it has few colours.
// That is quicker and smaller, and decodes to the same pixels.
PEG_API bool peg_image_encode_compact_png(const peg_image *image, peg_bytes *file,
                                          peg_error *error);

// A WebP's quality is from 0 to 100, or this. Alpha is lossless either way.
enum { PEG_LOSSLESS = -1 };

PEG_API bool peg_image_encode_webp(const peg_image *image, int quality, peg_bytes *file,
                                   peg_error *error);

// A looping WebP animation, built a frame at a time. Browsers slow down frames of 10 ms or less, so
// a frame that comes so soon after the last is left out, and its time goes to that one.
typedef struct peg_movie peg_movie;

PEG_API peg_movie *peg_movie_create(int width, int height, peg_error *error);
// For the frames that follow. At first it is PEG_LOSSLESS.
PEG_API bool peg_movie_set_quality(peg_movie *movie, int quality, peg_error *error);
PEG_API bool peg_movie_add(peg_movie *movie, const peg_image *frame, double seconds_shown,
                           peg_error *error);
PEG_API bool peg_movie_finish(peg_movie *movie, peg_bytes *file, peg_error *error);
PEG_API void peg_movie_free(peg_movie *movie);

#endif
