// Mipmaps, straight alpha, thumbnails, and the digest and the cells of the texels under a mesh.
#include "image/cells.h"
#include "image/texel_memory.h"
#include "image/texels.h"
#include "image/thumbnail.h"
#include "simd/kernels.h"
#include "support/list_renderer.h"

#include <math.h>

enum { SIDE = 24 };

static uint8_t *noise(GRand *random, int width, int height) {
    uint8_t *pixels = g_malloc((size_t)width * height * 4);
    for (int i = 0; i < width * height * 4; i++)
        pixels[i] = g_rand_int(random);
    return pixels;
}

static void mipmaps_do_not_shift_the_picture(G_GNUC_UNUSED void **state) {
    for (int width = 60; width <= 64; width++) {
        uint8_t ramp[8 * 64][4];
        for (int i = 0; i < 8 * width; i++)
            for (int c = 0; c < 4; c++)
                ramp[i][c] = (uint8_t)lround(255 * (i % width + 0.5) / width);
        texture *image = texture_of(width, 8, (uint8_t *)ramp, TEXTURE_PREMULTIPLIED_MIPMAPS);
        assert_int_equal(image->levels[image->level_count - 1].width, 1);
        for (int l = 0; l < image->level_count; l++) {
            const texture_level *level = &image->levels[l];
            for (int x = 0; x < level->width; x++)
                assert_float_equal(pixel_channel(texture_row(level, 0)[x], 3),
                                   (255 * (x + 0.5) / level->width), (0.5 + 0.5 * l));
        }
        texture_free(image);
    }
}

static void unpremultiplying_is_exact_for_every_colour_and_alpha(G_GNUC_UNUSED void **state) {
    for (uint32_t i = 0; peg_simd_available(i / 256); i++) {
        uint32_t alpha = i % 256, row[256];
        for (uint32_t colour = 0; colour < 256; colour++)
            row[colour] = colour * 0x010101 | alpha << 24;
        simd_kernels_of(peg_simd_available(i / 256))->unpremultiply(row, row, 256);
        for (uint32_t colour = 0; colour < 256; colour++) {
            uint32_t straight = alpha ? (uint32_t)fmin(255, round(255.0 * colour / alpha)) : 0;
            assert_int_equal(row[colour], straight * 0x010101 | alpha << 24);
        }
    }
}

static uint64_t digest_of(const uint8_t *pixels, texture_style style, const float *uvs) {
    texture *image = texture_of(SIDE, SIDE, pixels, style);
    uint64_t digest = 0;
    assert_true(texture_digest(image, uvs, (uint16_t[]){0, 1, 2}, 3, &digest, NULL));
    texture_free(image);
    return digest;
}

// The least distance along either axis, in texels, from each texel to dense samples of a triangle.
static void measure_distances(const float uvs[6], double distances[SIDE * SIDE]) {
    enum { STEPS = 150 };
    for (int i = 0; i < SIDE * SIDE; i++)
        distances[i] = SIDE;
    for (int a = 0; a <= STEPS; a++) {
        for (int b = 0; a + b <= STEPS; b++) {
            int c = STEPS - a - b;
            double x = ((double)uvs[0] * a + uvs[2] * b + uvs[4] * c) / STEPS * SIDE - 0.5 + SIDE;
            double y = ((double)uvs[1] * a + uvs[3] * b + uvs[5] * c) / STEPS * SIDE - 0.5 + SIDE;
            for (int near = 0; near < 16; near++) {
                int column = (int)x - 1 + near % 4, row = (int)y - 1 + near / 4;
                double *distance = &distances[row % SIDE * SIDE + column % SIDE];
                *distance = fmin(*distance, fmax(fabs(x - column), fabs(y - row)));
            }
        }
    }
}

static void a_digest_follows_just_the_texels_that_can_show(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autofree uint8_t *pixels = noise(random, SIDE, SIDE);
    for (int round = 0; round < 20; round++) {
        float uvs[6];
        for (int i = 0; i < 6; i++)
            uvs[i] = (float)g_rand_double_range(random, -0.3, 1.3);
        if (round % 5 == 0)
            uvs[3] = uvs[1];
        double distances[SIDE * SIDE];
        measure_distances(uvs, distances);
        uint64_t before = digest_of(pixels, TEXTURE_STRAIGHT, uvs);
        for (int i = 0; i < SIDE * SIDE; i++) {
            pixels[4 * i] ^= 1;
            bool noticed = digest_of(pixels, TEXTURE_STRAIGHT, uvs) != before;
            pixels[4 * i] ^= 1;
            if (noticed ? distances[i] > 1.3 : distances[i] < 0.999)
                fail_msg("round %d: texel %d is %.2f away", round, i, distances[i]);
        }
    }
}

static void stray_uvs_count_as_the_whole_texture(G_GNUC_UNUSED void **state) {
    static const float strays[] = {NAN, INFINITY, -1e30F, 5000};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autofree uint8_t *pixels = noise(random, SIDE, SIDE);
    for (size_t i = 0; i < G_N_ELEMENTS(strays); i++)
        assert_int_equal(digest_of(pixels, TEXTURE_STRAIGHT, (float[]){0, 0, 0, strays[i], 1, 0}),
                         digest_of(pixels, TEXTURE_STRAIGHT, NULL));
}

static void colour_under_zero_alpha_counts_only_for_solids(G_GNUC_UNUSED void **state) {
    uint8_t black[SIDE * SIDE * 4] = {0}, red[SIDE * SIDE * 4] = {255};
    assert_int_equal(digest_of(black, TEXTURE_PREMULTIPLIED_MIPMAPS, NULL),
                     digest_of(red, TEXTURE_PREMULTIPLIED_MIPMAPS, NULL));
    assert_int_not_equal(digest_of(black, TEXTURE_STRAIGHT, NULL),
                         digest_of(red, TEXTURE_STRAIGHT, NULL));
}

// The pages of freed blocks are moved into later ones, which must never share any.
static void blocks_of_any_size_keep_their_own_texels(G_GNUC_UNUSED void **state) {
    enum { BLOCKS = 3, MIB = 1 << 20 };
    static const size_t sizes[] = {5 * MIB + 1, 2 * MIB, 100, 31 * MIB + 5, 3 * MIB, 8 * MIB, MIB};
    uint8_t *blocks[G_N_ELEMENTS(sizes)];
    for (size_t i = 0; i < G_N_ELEMENTS(sizes) + BLOCKS; i++) {
        if (i >= BLOCKS) {
            size_t old = i - BLOCKS;
            assert_int_equal(blocks[old][0], old + 1);
            assert_int_equal(memcmp(blocks[old], blocks[old] + 1, sizes[old] - 1), 0);
            texel_memory_give_back(blocks[old], sizes[old]);
        }
        if (i < G_N_ELEMENTS(sizes)) {
            assert_non_null(blocks[i] = texel_memory_take(sizes[i]));
            memset(blocks[i], (int)i + 1, sizes[i]);
        }
    }
    texel_memory_trim();
}

// Art that stayed is summed a row at a time, and art that moved is sampled.
static void cells_are_the_same_wherever_the_art_lies(G_GNUC_UNUSED void **state) {
    enum { WIDE = 64, SHIFT = 16 };
    static const uint16_t corners[] = {0, 1, 2};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autofree uint8_t *pixels = noise(random, WIDE, WIDE);
    memcpy(pixels + 4 * WIDE * SHIFT, pixels, 4 * WIDE * SHIFT);
    memcpy(pixels + 8 * WIDE * SHIFT, pixels, 8 * WIDE * SHIFT);
    texture *image = texture_of(WIDE, WIDE, pixels, TEXTURE_PREMULTIPLIED_MIPMAPS);
    for (int round = 0; round < 100; round++) {
        float then[6], now[6];
        for (int i = 0; i < 6; i++) {
            then[i] = (float)g_rand_int_range(random, -20, 4 * WIDE + 20) / (4 * WIDE);
            now[i] = then[i] + (i % 2 ? (float)SHIFT / WIDE : 0);
        }
        peg_patch patch = {WIDE, WIDE, then, corners, 3};
        peg_cells stayed, moved;
        assert_true(texture_average_cells(image, TEXTURE_PREMULTIPLIED_MIPMAPS, &patch, then,
                                          &stayed, NULL));
        assert_true(
            texture_average_cells(image, TEXTURE_PREMULTIPLIED_MIPMAPS, &patch, now, &moved, NULL));
        size_t count = (size_t)stayed.columns * stayed.rows;
        assert_true(count > 0);
        assert_memory_equal(stayed.counts, moved.counts, count);
        assert_memory_equal(stayed.colours, moved.colours, 4 * count);
        peg_cells_free(&stayed);
        peg_cells_free(&moved);
    }
    texture_free(image);
}

static void a_thumbnail_keeps_shape_and_colour(G_GNUC_UNUSED void **state) {
    enum { WIDTH = 200, HEIGHT = 100 };
    static uint32_t halves[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        halves[i] = i % WIDTH < WIDTH / 2 ? 0x800000FF : 0x0000FF00;
    for (texture_style style = 0; style <= TEXTURE_STRAIGHT; style++) {
        texture *image = texture_of(WIDTH, HEIGHT, (uint8_t *)halves, style);
        for (int side = 20; side <= 2000; side *= 100) {
            peg_image small = {0};
            assert_true(texture_shrink(image, style, side, &small, NULL));
            assert_int_equal(small.width, MIN(side, WIDTH));
            assert_in_range(small.height, small.width / 2 - 1, small.width / 2);
            assert_memory_equal(small.pixels, halves, 4);
            assert_memory_equal(small.pixels + 4 * (small.width - 1), &(uint32_t){0}, 4);
            peg_image_free(&small);
        }
        texture_free(image);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mipmaps_do_not_shift_the_picture),
        cmocka_unit_test(unpremultiplying_is_exact_for_every_colour_and_alpha),
        cmocka_unit_test(a_digest_follows_just_the_texels_that_can_show),
        cmocka_unit_test(stray_uvs_count_as_the_whole_texture),
        cmocka_unit_test(colour_under_zero_alpha_counts_only_for_solids),
        cmocka_unit_test(blocks_of_any_size_keep_their_own_texels),
        cmocka_unit_test(cells_are_the_same_wherever_the_art_lies),
        cmocka_unit_test(a_thumbnail_keeps_shape_and_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
