// Frames to PNG, with settings chosen for speed.
#include "image/codec.h"
#include "image/palette.h"
#include "image/texels.h"
#include "util/error.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

typedef struct png_output {
    peg_bytes bytes;
    size_t capacity;
    peg_error *error;
} png_output;

static void on_error(png_structp png, const char *cause) {
    const png_output *output = png_get_error_ptr(png);
    error_set(output->error, PEG_ERROR_MEMORY, "cannot encode a PNG: %s", cause);
    png_longjmp(png, 1);
}

static void on_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *cause) {
}

static void on_flush(G_GNUC_UNUSED png_structp png) {
}

static void on_write(png_structp png, png_bytep data, size_t size) {
    png_output *output = png_get_io_ptr(png);
    size_t needed = output->bytes.size + size + 1;
    if (needed > output->capacity) {
        uint8_t *grown = g_try_realloc(output->bytes.data, 2 * needed);
        if (!grown)
            png_error(png, "not enough memory");
        output->bytes.data = grown;
        output->capacity = 2 * needed;
    }
    memcpy(output->bytes.data + output->bytes.size, data, size);
    output->bytes.size += size;
    output->bytes.data[output->bytes.size] = '\0';
}

static void set_palette(png_structp png, png_infop info, const indexed_image *indexed) {
    png_color colours[PALETTE_SIZE] = {0};
    png_byte alphas[PALETTE_SIZE] = {0};
    bool is_opaque = true;
    for (int i = 0; i < indexed->colour_count; i++) {
        const uint8_t *colour = indexed->colours[i];
        colours[i] = (png_color){colour[0], colour[1], colour[2]};
        alphas[i] = colour[3];
        is_opaque &= colour[3] == 255;
    }
    png_set_check_for_invalid_index(png, 0);
    png_set_PLTE(png, info, colours, indexed->colour_count);
    if (!is_opaque)
        png_set_tRNS(png, info, alphas, indexed->colour_count, NULL);
}

// `indexed` is for PNG_COLOR_TYPE_PALETTE.
static void write_rows(png_structp png, png_infop info, const peg_image *image, int colour_type,
                       const indexed_image *indexed) {
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8, colour_type,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (indexed)
        set_palette(png, info, indexed);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, indexed ? PNG_FILTER_NONE : PNG_FILTER_UP);
    png_set_compression_level(png, 1);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    if (colour_type == PNG_COLOR_TYPE_RGB)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t row = 0; row < (size_t)image->height; row++) {
        size_t first = row * (size_t)image->width;
        png_write_row(png, indexed ? indexed->indices + first : image->pixels + 4 * first);
    }
    png_write_end(png, NULL);
}

static bool try_writing(png_structp png, png_infop info, const peg_image *image, int colour_type,
                        const indexed_image *indexed) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_rows(png, info, image, colour_type, indexed);
    return true;
}

static bool encode(const peg_image *image, int colour_type, const indexed_image *indexed,
                   peg_bytes *file, peg_error *error) {
    png_output output = {.error = error};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &output, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &output, on_write, on_flush);
    bool ok = info ? try_writing(png, info, image, colour_type, indexed)
                   : FAIL(error, PEG_ERROR_MEMORY, "not enough memory to encode a PNG");
    png_destroy_write_struct(&png, &info);
    if (ok)
        *file = output.bytes;
    else
        peg_bytes_free(&output.bytes);
    return ok;
}

bool peg_image_encode_png(const peg_image *image, peg_bytes *file, peg_error *error) {
    *file = (peg_bytes){0};
    return image_check_size("image", image->width, image->height, error) &&
           encode(image, PNG_COLOR_TYPE_RGBA, NULL, file, error);
}

static bool is_opaque(const peg_image *image) {
    uint32_t common = UINT32_MAX;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        uint32_t pixel = 0;
        memcpy(&pixel, image->pixels + 4 * i, sizeof pixel);
        common &= pixel;
    }
    return pixel_channel(common, 3) == 255;
}

bool peg_image_encode_compact_png(const peg_image *image, peg_bytes *file, peg_error *error) {
    *file = (peg_bytes){0};
    if (!image_check_size("image", image->width, image->height, error))
        return false;
    g_auto(indexed_image) indexed = {0};
    if (image_index_colours(image, &indexed))
        return encode(image, PNG_COLOR_TYPE_PALETTE, &indexed, file, error);
    return encode(image, is_opaque(image) ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, NULL, file,
                  error);
}
