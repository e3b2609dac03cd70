// Image files of every kind, whole and damaged.
#include "image/texels.h"
#include "support/list_renderer.h"

#include <png.h>
#include <string.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum { WIDTH = 13, HEIGHT = 7, PIXELS = WIDTH * HEIGHT };

typedef struct png_kind {
    int colour_type, depth;
    bool interlaced;
} png_kind;

static const png_kind ordinary = {PNG_COLOR_TYPE_RGBA, 8, false};

// Sixteen shades, so that a 4-bit palette holds them.
static void pixel_of(png_kind kind, int index, uint8_t rgba[4]) {
    int shade = index * 7 % 16;
    bool has_colour = kind.colour_type & PNG_COLOR_MASK_COLOR;
    bool has_alpha = kind.colour_type & (PNG_COLOR_MASK_ALPHA | PNG_COLOR_MASK_PALETTE);
    for (int c = 0; c < 3; c++)
        rgba[c] = (shade + (has_colour ? 5 * c : 0)) % 16 * 17;
    rgba[3] = has_alpha ? 255 - shade * 16 : 255;
}

static void append(png_structp png, png_bytep data, size_t size) {
    g_byte_array_append(png_get_io_ptr(png), data, size);
}

static void set_palette(png_structp png, png_infop info, png_kind kind) {
    png_color palette[16];
    png_byte alphas[16];
    for (int i = 0; i < 16; i++) {
        uint8_t rgba[4];
        pixel_of(kind, i, rgba);
        palette[i] = (png_color){rgba[0], rgba[1], rgba[2]};
        alphas[i] = rgba[3];
    }
    png_set_PLTE(png, info, palette, 16);
    png_set_tRNS(png, info, alphas, 16, NULL);
}

static uint8_t *put_samples(png_kind kind, int index, uint8_t *out) {
    uint8_t rgba[4];
    pixel_of(kind, index, rgba);
    if (kind.colour_type == PNG_COLOR_TYPE_PALETTE) {
        *out = index % 16;
        return out + 1;
    }
    for (int c = 0; c < 4; c++) {
        if (c > 0 && !(kind.colour_type & (c < 3 ? PNG_COLOR_MASK_COLOR : PNG_COLOR_MASK_ALPHA)))
            continue;
        *out++ = kind.depth == 4 ? rgba[c] / 17 : rgba[c];
        if (kind.depth == 16)
            *out++ = rgba[c];
    }
    return out;
}

// It carries a gamma chunk, which must change nothing.
static peg_bytes make_png(png_kind kind) {
    GByteArray *bytes = g_byte_array_new();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, bytes, append, NULL);
    png_set_IHDR(png, info, WIDTH, HEIGHT, kind.depth, kind.colour_type, kind.interlaced, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (kind.colour_type == PNG_COLOR_TYPE_PALETTE)
        set_palette(png, info, kind);
    uint8_t samples[PIXELS * 8], *rows[HEIGHT], *out = samples;
    for (int i = 0; i < PIXELS; i++) {
        if (i % WIDTH == 0)
            rows[i / WIDTH] = out;
        out = put_samples(kind, i, out);
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    size_t size = bytes->len;
    return (peg_bytes){g_byte_array_free(bytes, FALSE), size};
}

static peg_image image_of(png_kind kind) {
    peg_image image;
    assert_true(peg_image_create(WIDTH, HEIGHT, &image, NULL));
    for (int i = 0; i < PIXELS; i++)
        pixel_of(kind, i, image.pixels + 4 * i);
    return image;
}

static peg_bytes make_webp(void) {
    peg_image image = image_of(ordinary);
    uint8_t *data = NULL;
    size_t size = WebPEncodeLosslessRGBA(image.pixels, WIDTH, HEIGHT, 4 * WIDTH, &data);
    peg_bytes file = {g_memdup2(data, size), size};
    WebPFree(data);
    peg_image_free(&image);
    return file;
}

// As an image, and as a texture.
static void expect_decoded(const peg_bytes *file, png_kind kind) {
    peg_error error;
    peg_image expected = image_of(kind), decoded;
    assert_ok(peg_image_decode(file, "x", &decoded, &error), error);
    assert_true(picture_equals(&decoded, &expected));

    file_span span = {.path = path_in(scratch_folder(), "x")};
    write_bytes(span.path, file->data, file->size);
    int width = 0, height = 0;
    assert_ok(texture_measure(&span, &width, &height, &error), error);
    assert_true(width == WIDTH && height == HEIGHT);
    texture *loaded = texture_load(&span, TEXTURE_PREMULTIPLIED_MIPMAPS, PEG_SIMD_AUTO, &error);
    assert_ok(loaded, error);
    for (int i = 0; i < 4 * PIXELS; i++) {
        int x = i / 4 % WIDTH, y = i / 4 / WIDTH, rgba[4];
        picture_premultiplied(&expected, x, y, rgba);
        assert_int_equal(pixel_channel(texture_row(loaded->levels, y)[x], i % 4), rgba[i % 4]);
    }
    texture_free(loaded);
    peg_image_free(&expected);
    peg_image_free(&decoded);
}

static void append_chunk(GByteArray *file, const char *name, const uint8_t *data, size_t size) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_set_write_fn(png, file, append, NULL);
    png_write_chunk(png, (png_const_bytep)name, data, size);
    png_destroy_write_struct(&png, NULL);
}

// Every chunk's own CRC is right, as when the data was damaged before it was wrapped.
static void a_png_whose_data_fails_its_checksum_is_refused(G_GNUC_UNUSED void **state) {
    peg_bytes good = make_png(ordinary);
    uint8_t *name = memmem(good.data, good.size, "IDAT", 4);
    uint8_t *data = name + 4;
    size_t size = png_get_uint_32(name - 4);
    for (int damaged = 0; damaged < 2; damaged++) {
        data[size - 1] ^= damaged;
        // The checksum may come with the last row, or in a chunk after it.
        for (size_t apart = 0; apart <= 6; apart += 2) {
            g_autoptr(GByteArray) file = g_byte_array_new();
            g_byte_array_append(file, good.data, name - 4 - good.data);
            append_chunk(file, "IDAT", data, size - apart);
            if (apart > 0)
                append_chunk(file, "IDAT", data + size - apart, apart);
            append_chunk(file, "IEND", NULL, 0);
            peg_error error;
            peg_image image = {0};
            assert_int_equal(
                peg_image_decode(&(peg_bytes){file->data, file->len}, "x", &image, &error),
                !damaged);
            if (damaged)
                assert_contains(error.message, "damaged PNG");
            peg_image_free(&image);
        }
    }
    peg_bytes_free(&good);
}

static void every_kind_of_png_is_read(G_GNUC_UNUSED void **state) {
    static const int kinds[][2] = {
        {PNG_COLOR_TYPE_GRAY, 4},    {PNG_COLOR_TYPE_GRAY, 8},   {PNG_COLOR_TYPE_GRAY, 16},
        {PNG_COLOR_TYPE_GA, 8},      {PNG_COLOR_TYPE_GA, 16},    {PNG_COLOR_TYPE_RGB, 8},
        {PNG_COLOR_TYPE_RGB, 16},    {PNG_COLOR_TYPE_RGBA, 8},   {PNG_COLOR_TYPE_RGBA, 16},
        {PNG_COLOR_TYPE_PALETTE, 4}, {PNG_COLOR_TYPE_PALETTE, 8}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(kinds); i++) {
        png_kind kind = {kinds[i / 2][0], kinds[i / 2][1], i % 2};
        g_auto(peg_bytes) file = make_png(kind);
        expect_decoded(&file, kind);
    }
}

static void webp_is_read(G_GNUC_UNUSED void **state) {
    g_auto(peg_bytes) file = make_webp();
    expect_decoded(&file, ordinary);
}

static void a_written_png_reads_back(G_GNUC_UNUSED void **state) {
    peg_image image = image_of(ordinary);
    g_auto(peg_bytes) file = {0};
    assert_true(peg_image_encode_png(&image, &file, NULL));
    expect_decoded(&file, ordinary);
    peg_image_free(&image);
}

static void expect_refused(const peg_bytes *file, peg_error_code code, const char *cause) {
    peg_error error;
    peg_image image;
    assert_false(peg_image_decode(file, "skin.png", &image, &error));
    assert_null(image.pixels);
    assert_int_equal(error.code, code);
    assert_contains(error.message, "skin.png: ");
    assert_contains(error.message, cause);
}

static void cut_off_files_name_the_offset(G_GNUC_UNUSED void **state) {
    enum { PNG_TAIL = 12, WEBP_PADDING = 2 }; // these hold no pixels
    peg_bytes files[] = {make_png(ordinary), make_webp()};
    for (int i = 0; i < 2; i++) {
        for (size_t size = 0; size < files[i].size - (i ? WEBP_PADDING : PNG_TAIL); size++) {
            g_auto(peg_bytes) part = {g_memdup2(files[i].data, size + 1), size};
            expect_refused(&part, PEG_ERROR_FORMAT, "offset ");
        }
        peg_bytes_free(&files[i]);
    }
}

static void a_changed_png_byte_never_changes_pixels_unnoticed(G_GNUC_UNUSED void **state) {
    png_kind kind = {PNG_COLOR_TYPE_PALETTE, 8, false};
    g_auto(peg_bytes) file = make_png(kind);
    peg_image expected = image_of(kind);
    for (size_t i = 0; i < 2 * file.size; i++) {
        uint8_t bit = i % 2 ? 0x20 : 0x01;
        file.data[i / 2] ^= bit;
        peg_image image;
        if (peg_image_decode(&file, "x", &image, NULL) && !picture_equals(&image, &expected))
            fail_msg("a change at offset %zu went unnoticed", i / 2);
        peg_image_free(&image);
        file.data[i / 2] ^= bit;
    }
    peg_image_free(&expected);
}

static void oversized_and_foreign_files_are_named(G_GNUC_UNUSED void **state) {
    g_auto(peg_bytes) file = make_png(ordinary);
    png_save_uint_32(file.data + 16, PEG_MAX_TEXTURE_SIDE + 1);
    expect_refused(&file, PEG_ERROR_LIMIT, "16384");
    png_save_uint_32(file.data + 16, UINT32_MAX);
    expect_refused(&file, PEG_ERROR_LIMIT, "16384");
    memcpy(file.data + 12, (uint8_t[]){'C', 'g', 'B', 'I'}, 4);
    expect_refused(&file, PEG_ERROR_UNSUPPORTED, "Xcode");
    memcpy(file.data, (uint8_t[]){0xFF, 0xD8, 0xFF}, 3);
    expect_refused(&file, PEG_ERROR_FORMAT, "JPEG");
}

static void a_movie_keeps_its_frames_and_their_times(G_GNUC_UNUSED void **state) {
    peg_error error;
    peg_image image = image_of(ordinary);
    peg_movie *movie = peg_movie_create(WIDTH, HEIGHT, &error);
    assert_ok(movie, error);
    g_auto(peg_bytes) file = {0};
    assert_false(peg_movie_finish(movie, &file, NULL));
    assert_false(peg_movie_add(movie, &(peg_image){1, 1, image.pixels}, 1, NULL));
    for (int i = 0; i < 3; i++, image.pixels[0] += 50)
        assert_ok(peg_movie_add(movie, &image, 1 / 30.0, &error), error);
    assert_ok(peg_movie_finish(movie, &file, &error), error);
    expect_refused(&file, PEG_ERROR_UNSUPPORTED, "animated");

    WebPMux *mux = WebPMuxCreate(&(WebPData){file.data, file.size}, 0);
    for (uint32_t i = 1; i <= 3; i++) {
        WebPMuxFrameInfo frame;
        assert_int_equal(WebPMuxGetFrame(mux, i, &frame), WEBP_MUX_OK);
        assert_int_equal(frame.duration, i == 2 ? 34 : 33);
        if (i == 1)
            expect_decoded(&(peg_bytes){(uint8_t *)frame.bitstream.bytes, frame.bitstream.size},
                           ordinary);
        WebPDataClear(&frame.bitstream);
    }
    WebPMuxDelete(mux);
    peg_movie_free(movie);
    peg_image_free(&image);
}

static void a_compact_png_has_the_same_pixels(G_GNUC_UNUSED void **state) {
    enum { COLOUR_TYPE_OFFSET = 25, SIDE = 37 };
    static const int counts[] = {1, 2, 255, 256, 257, 1000};
    for (size_t round = 0; round < 2 * G_N_ELEMENTS(counts); round++) {
        int count = counts[round / 2];
        bool is_opaque = round % 2;
        uint32_t pixels[SIDE * SIDE];
        for (int i = 0; i < SIDE * SIDE; i++)
            pixels[i] = (uint32_t)(i % count) * 0x05010203U | (is_opaque ? 0xFF000000U : 0);
        g_auto(peg_bytes) file = {0};
        assert_true(
            peg_image_encode_compact_png(&(peg_image){SIDE, SIDE, (uint8_t *)pixels}, &file, NULL));
        assert_int_equal(file.data[COLOUR_TYPE_OFFSET], count <= 256 ? PNG_COLOR_TYPE_PALETTE
                                                        : is_opaque  ? PNG_COLOR_TYPE_RGB
                                                                     : PNG_COLOR_TYPE_RGBA);
        peg_image read = {0};
        assert_true(peg_image_decode(&file, "compact", &read, NULL));
        assert_memory_equal(read.pixels, pixels, sizeof pixels);
        peg_image_free(&read);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_is_read),
        cmocka_unit_test(a_png_whose_data_fails_its_checksum_is_refused),
        cmocka_unit_test(webp_is_read),
        cmocka_unit_test(a_written_png_reads_back),
        cmocka_unit_test(cut_off_files_name_the_offset),
        cmocka_unit_test(a_changed_png_byte_never_changes_pixels_unnoticed),
        cmocka_unit_test(oversized_and_foreign_files_are_named),
        cmocka_unit_test(a_movie_keeps_its_frames_and_their_times),
        cmocka_unit_test(a_compact_png_has_the_same_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
