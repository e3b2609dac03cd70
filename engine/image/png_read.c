// Any PNG to 8-bit RGBA. Gamma and colour profiles are ignored.
#include "image/codec.h"
#include "util/error.h"

#include <png.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8, FIRST_CHUNK_NAME = 12, WIDTH_OFFSET = 16, HEIGHT_OFFSET = 20 };

typedef struct png_source {
    const peg_bytes *file;
    size_t offset;
    const char *name;
    peg_error *error;
} png_source;

static bool recognises(const peg_bytes *head) {
    return head->size >= SIGNATURE_BYTES && png_sig_cmp(head->data, 0, SIGNATURE_BYTES) == 0;
}

static bool fail_damaged(const char *name, size_t offset, const char *cause, peg_error *error) {
    return FAIL(error, PEG_ERROR_FORMAT, "%s: offset %zu: damaged PNG: %s; export or copy it again",
                name, offset, cause);
}

static bool measure(const peg_bytes *head, const char *name, int *width, int *height,
                    peg_error *error) {
    if (head->size < HEIGHT_OFFSET + 4)
        return fail_damaged(name, head->size, "the file is cut off", error);
    if (memcmp(head->data + FIRST_CHUNK_NAME, "CgBI", 4) == 0)
        return FAIL(error, PEG_ERROR_UNSUPPORTED,
                    "%s: is a PNG that Xcode has converted for iOS; use the original", name);
    if (memcmp(head->data + FIRST_CHUNK_NAME, "IHDR", 4) != 0)
        return fail_damaged(name, FIRST_CHUNK_NAME, "the header is missing", error);
    *width = (int)MIN(png_get_uint_32(head->data + WIDTH_OFFSET), INT_MAX);
    *height = (int)MIN(png_get_uint_32(head->data + HEIGHT_OFFSET), INT_MAX);
    return true;
}

static void on_error(png_structp png, const char *cause) {
    const png_source *source = png_get_error_ptr(png);
    fail_damaged(source->name, source->offset, cause, source->error);
    png_longjmp(png, 1);
}

// A wrong checksum that arrives after the last row is only a warning to libpng, in zlib's words
// or its own.
static void on_warning(png_structp png, const char *cause) {
    if (strstr(cause, "incorrect data check") || strstr(cause, "ADLER32"))
        png_error(png, cause);
}

static void on_read(png_structp png, png_bytep data, size_t size) {
    png_source *source = png_get_io_ptr(png);
    if (size > source->file->size - source->offset) {
        source->offset = source->file->size;
        png_error(png, "the file is cut off");
    }
    memcpy(data, source->file->data + source->offset, size);
    source->offset += size;
}

static void read_rows(png_structp png, png_infop info, image_sink *sink) {
    // Skips all but the chunks that hold pixels, so compressed text and profiles cost nothing.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    // A damaged tRNS chunk would otherwise be dropped, and the image turn opaque.
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    int height = (int)png_get_image_height(png, info);
    for (int pass = 1; pass <= passes; pass++) {
        for (int row = 0; row < height; row++) {
            png_read_row(png, sink->pixels + (size_t)row * sink->stride, NULL);
            if (pass == passes && sink->take_row)
                sink->take_row(sink, row);
        }
    }
}

static bool try_reading(png_structp png, png_infop info, image_sink *sink) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    read_rows(png, info, sink);
    return true;
}

static bool decode(const peg_bytes *file, const char *name, image_sink *sink, peg_error *error) {
    png_source source = {.file = file, .name = name, .error = error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, on_read);
    bool ok = info ? try_reading(png, info, sink)
                   : FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory to decode it", name);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

const image_codec png_codec = {recognises, measure, decode};
