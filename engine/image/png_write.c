// Frames to PNG, with settings chosen for speed.
#include "image/codec.h"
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

static void write_rows(png_structp png, png_infop info, const peg_image *image) {
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, 1);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    for (int row = 0; row < image->height; row++)
        png_write_row(png, image->pixels + (size_t)row * (size_t)image->width * 4);
    png_write_end(png, NULL);
}

static bool try_writing(png_structp png, png_infop info, const peg_image *image) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_rows(png, info, image);
    return true;
}

bool peg_image_encode_png(const peg_image *image, peg_bytes *file, peg_error *error) {
    *file = (peg_bytes){0};
    if (!image_check_size("image", image->width, image->height, error))
        return false;
    png_output output = {.error = error};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &output, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &output, on_write, on_flush);
    bool ok = info ? try_writing(png, info, image)
                   : FAIL(error, PEG_ERROR_MEMORY, "not enough memory to encode a PNG");
    png_destroy_write_struct(&png, &info);
    if (ok)
        *file = output.bytes;
    else
        peg_bytes_free(&output.bytes);
    return ok;
}
