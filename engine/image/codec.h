// The image formats, and how their pixels reach an image or a texture without a copy between.
#ifndef IMAGE_CODEC_H
#define IMAGE_CODEC_H

#include <pegbar/image.h>

// Where a decoder puts rows of straight RGBA.
typedef struct image_sink image_sink;
struct image_sink {
    uint8_t *pixels;
    size_t stride; // in bytes
    // Told of each finished row, from the top, and may change it. May be NULL.
    void (*take_row)(image_sink *sink, int row);
};

typedef struct image_codec {
    bool (*recognises)(const peg_bytes *head);
    // `head` is at least the first IMAGE_HEAD_BYTES of the file, or all of it.
    bool (*measure)(const peg_bytes *head, const char *name, int *width, int *height,
                    peg_error *error);
    // The sink has room for the measured size.
    bool (*decode)(const peg_bytes *file, const char *name, image_sink *sink, peg_error *error);
} image_codec;

enum { IMAGE_HEAD_BYTES = 256 };

extern const image_codec png_codec, webp_codec, ddj_codec;

// Finds a file's format and its size, which is within the limits. NULL on failure.
const image_codec *image_identify(const peg_bytes *head, const char *name, int *width, int *height,
                                  peg_error *error);

bool image_check_size(const char *name, int width, int height, peg_error *error);

// For decoders that write every row before they report any.
static inline void image_sink_take_rows(image_sink *sink, int height) {
    for (int row = 0; sink->take_row && row < height; row++)
        sink->take_row(sink, row);
}

#endif
