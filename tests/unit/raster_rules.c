// Small lists whose pixels are known, drawn by every renderer.
#include "draw/direct3d.h"
#include "draw/layout.h"
#include "raster/native.h"
#include "support/list_renderer.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 64 };

typedef struct fixture {
    list_renderer stand;
    texture *white, *half_white, *faint;
} fixture;

static const draw_paint plain = {.opacity = 1, .multiply = {1, 1, 1}, .mask = PEG_NONE};
static const uint16_t quad_indices[] = {0, 1, 2, 0, 2, 3};

// All of the frame, its left half and its top half, clockwise.
static const float whole[] = {0, 0, SIDE, 0, SIDE, -SIDE, 0, -SIDE};
static const float left_half[] = {0, 0, SIDE / 2.0F, 0, SIDE / 2.0F, -SIDE, 0, -SIDE};
static const float top_half[] = {0, 0, SIDE, 0, SIDE, -SIDE / 2.0F, 0, -SIDE / 2.0F};

static texture *white_with_alpha(uint8_t alpha) {
    return texture_of(1, 1, (uint8_t[]){255, 255, 255, alpha}, TEXTURE_PREMULTIPLIED_MIPMAPS);
}

static int open_fixture(void **state, peg_renderer_kind kind, peg_simd simd) {
    fixture made = {list_renderer_open(kind, simd), white_with_alpha(255), white_with_alpha(128),
                    white_with_alpha(10)};
    *state = g_memdup2(&made, sizeof made);
    return 0;
}

static int open_plain(void **state) {
    return open_fixture(state, PEG_RENDERER_NATIVE, PEG_SIMD_SCALAR);
}

static int open_fastest(void **state) {
    return open_fixture(state, PEG_RENDERER_NATIVE, PEG_SIMD_AUTO);
}

static int open_opengl(void **state) {
    return open_fixture(state, PEG_RENDERER_OSMESA, PEG_SIMD_AUTO);
}

static int close_fixture(void **state) {
    fixture *f = *state;
    list_renderer_close(&f->stand);
    texture_free(f->white);
    texture_free(f->half_white);
    texture_free(f->faint);
    g_free(f);
    return 0;
}

static draw_item quad(const float *positions, const texture *image) {
    static const float uvs[] = {0, 0, 1, 0, 1, 1, 0, 1};
    return (draw_item){DRAW_MESH, plain, {0, positions, uvs, 4, quad_indices, 6, image, 0}, NULL};
}

static draw_list list_of(const draw_item *items, size_t count) {
    return (draw_list){.width = SIDE,
                       .height = SIDE,
                       .scale = 1,
                       .depth_far = 10,
                       .items = items,
                       .item_count = count};
}

static const peg_image *draw_items(fixture *f, const draw_item *items, size_t count) {
    draw_list list = list_of(items, count);
    return list_renderer_draw(&f->stand, &list);
}

// Premultiplied, and to within 1.
static void expect_pixel(const peg_image *image, int x, int y, int r, int g, int b, int a) {
    int p[4];
    picture_premultiplied(image, x, y, p);
    if (abs(p[0] - r) > 1 || abs(p[1] - g) > 1 || abs(p[2] - b) > 1 || abs(p[3] - a) > 1)
        fail_msg("pixel %d, %d is %d %d %d %d, not %d %d %d %d", x, y, p[0], p[1], p[2], p[3], r, g,
                 b, a);
}

// Top left, top right, bottom left, bottom right.
static void expect_quarters(const peg_image *image, const int whiteness[4]) {
    for (int i = 0; i < 4; i++)
        expect_pixel(image, 16 + i % 2 * 32, 16 + i / 2 * 32, whiteness[i], whiteness[i],
                     whiteness[i], whiteness[i]);
}

static void triangles_sharing_edges_cover_each_pixel_once(void **state) {
    enum { CELLS = 9, POINTS = CELLS + 1 };
    fixture *f = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    static const float uvs[2 * POINTS * POINTS];
    float positions[2 * POINTS * POINTS];
    uint16_t indices[6 * CELLS * CELLS];
    for (int round = 0; round < 60; round++) {
        // On half pixels, many centres lie exactly on an edge.
        double grain = round % 2 ? 2 : 4096, cell = round % 3 ? 9 : 61;
        for (int i = 0; i < 2 * POINTS * POINTS; i++) {
            int step = i % 2 ? i / 2 / POINTS : i / 2 % POINTS;
            double at = (step - 0.5 + g_rand_double_range(random, -0.2, 0.2)) * cell;
            positions[i] = (float)(rint(at * grain) / grain) * (i % 2 ? -1.0F : 1.0F);
        }
        for (int i = 0; i < CELLS * CELLS; i++) {
            int first = i / CELLS * POINTS + i % CELLS, turn = g_rand_int_range(random, 0, 4);
            const int ring[] = {first, first + 1, first + POINTS + 1, first + POINTS};
            for (int corner = 0; corner < 6; corner++)
                indices[6 * i + corner] = ring[(quad_indices[corner] + turn) % 4];
        }
        draw_item item = {DRAW_MESH, plain, {0}, NULL};
        item.mesh = (draw_mesh){
            0, positions, uvs, POINTS * POINTS, indices, G_N_ELEMENTS(indices), f->faint, 0};
        const peg_image *image = draw_items(f, &item, 1);
        for (int i = 0; i < SIDE * SIDE; i++)
            assert_int_equal(image->pixels[4 * i + 3], 10);
    }
}

static void culling_follows_the_winding_on_screen(void **state) {
    fixture *f = *state;
    draw_item items[] = {quad(left_half, f->white), quad(top_half, f->white)};
    items[0].mesh.cull = CULL_CLOCKWISE;
    items[1].mesh.cull = CULL_COUNTERCLOCKWISE;
    expect_quarters(draw_items(f, items, 2), (int[]){255, 255, 0, 0});
}

static void multiply_comes_before_screen(void **state) {
    fixture *f = *state;
    draw_item item = quad(whole, f->white);
    item.paint = (draw_paint){0.8F, {0.5F, 0, 1}, {0.5F, 0.25F, 0}, .mask = PEG_NONE};
    expect_pixel(draw_items(f, &item, 1), 5, 5, 153, 51, 204, 204);
}

static void masks_combine_their_alphas(void **state) {
    fixture *f = *state;
    draw_mesh meshes[] = {quad(left_half, f->half_white).mesh, quad(top_half, f->half_white).mesh};
    draw_mask masks[] = {{meshes, 2}, {NULL, 0}};
    draw_item item = quad(whole, f->white);
    draw_list list = list_of(&item, 1);
    list.masks = masks;
    list.mask_count = 2;
    static const int expected[4][4] = {
        {192, 128, 128, 0}, {63, 127, 127, 255}, {0, 0, 0, 0}, {255, 255, 255, 255}};
    for (int i = 0; i < 4; i++) {
        item.paint.mask = i / 2;
        item.paint.mask_inverted = i % 2;
        expect_quarters(list_renderer_draw(&f->stand, &list), expected[i]);
    }
}

static void a_layer_fades_as_one_and_shields_what_is_below(void **state) {
    fixture *f = *state;
    draw_item items[] = {quad(top_half, f->half_white), {.kind = DRAW_OPEN_LAYER, .paint = plain},
                         quad(left_half, f->white),     quad(left_half, f->white),
                         quad(top_half, f->white),      {.kind = DRAW_CLOSE_LAYER, .paint = plain}};
    items[1].paint.opacity = items[5].paint.opacity = 0.2F;
    items[4].paint.alpha = ALPHA_OUT;
    expect_quarters(draw_items(f, items, 6), (int[]){128, 128, 51, 0});
}

static void shrunken_textures_are_averaged(void **state) {
    enum { TEXELS = 5 * SIDE };
    fixture *f = *state;
    g_autofree uint8_t *pixels = g_malloc(4 * TEXELS * TEXELS);
    for (int i = 0; i < 4 * TEXELS * TEXELS; i++)
        pixels[i] = i / 4 % 2 ? 255 : 0;
    texture *stripes = texture_of(TEXELS, TEXELS, pixels, TEXTURE_PREMULTIPLIED_MIPMAPS);
    draw_item item = quad(whole, stripes);
    expect_quarters(draw_items(f, &item, 1), (int[]){128, 128, 128, 128});
    texture_free(stripes);
}

static void a_triangle_that_is_not_finite_is_left_out(void **state) {
    fixture *f = *state;
    static const float faults[] = {NAN, INFINITY, -INFINITY};
    for (int i = 0; i < 6; i++) {
        float positions[] = {0, 0, SIDE, 0, SIDE, -SIDE, 0, -SIDE};
        positions[2 + i % 2] = faults[i / 2];
        draw_item item = quad(positions, f->white);
        const peg_image *image = draw_items(f, &item, 1);
        expect_pixel(image, 50, 10, 0, 0, 0, 0);
        expect_pixel(image, 10, 50, 255, 255, 255, 255);
    }
}

static void layers_too_deep_are_refused(void **state) {
    fixture *f = *state;
    draw_item items[2 * (LAYOUT_MAX_DEPTH + 1) + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(items); i++)
        items[i] = (draw_item){.kind = i <= LAYOUT_MAX_DEPTH ? DRAW_OPEN_LAYER : DRAW_CLOSE_LAYER,
                               .paint = plain};
    items[LAYOUT_MAX_DEPTH + 1] = quad(left_half, f->white);
    peg_error error;
    draw_list list = list_of(items, G_N_ELEMENTS(items));
    assert_null(f->stand.backend->draw(f->stand.state, &list, &error));
    assert_int_equal(error.code, PEG_ERROR_LIMIT);
    expect_quarters(draw_items(f, items + 1, G_N_ELEMENTS(items) - 2), (int[]){255, 0, 255, 0});
}

typedef struct card {
    float positions[12], colours[16];
    draw_solid solid;
} card;

static draw_item card_item(card *out, const float *outline, float depth, const float rgba[4]) {
    for (int i = 0; i < 12; i++)
        out->positions[i] = i % 3 == 2 ? depth : outline[i / 3 * 2 + i % 3];
    for (int i = 0; i < 16; i++)
        out->colours[i] = rgba[i % 4];
    draw_operation vertex = {OPERATE_FIRST, STAGE_VERTEX, STAGE_VERTEX};
    out->solid = (draw_solid){.positions = out->positions,
                              .colours = out->colours,
                              .vertex_count = 4,
                              .indices = quad_indices,
                              .index_count = 6,
                              .stages = {{.colour = vertex, .alpha = vertex}},
                              .stage_count = 1,
                              .alpha_comparison = 8,
                              .source_factor = FACTOR_ONE,
                              .destination_factor = FACTOR_ZERO,
                              .writes_depth = true};
    return (draw_item){.kind = DRAW_SOLID, .solid = &out->solid};
}

static void nearer_and_equal_depths_win(void **state) {
    card cards[3];
    draw_item items[] = {card_item(&cards[0], left_half, 0, (float[]){1, 0, 0, 0.5F}),
                         card_item(&cards[1], whole, 10, (float[]){0, 1, 0, 1}),
                         card_item(&cards[2], top_half, 10, (float[]){0, 0, 1, 1})};
    const peg_image *image = draw_items(*state, items, 3);
    expect_pixel(image, 16, 16, 255, 0, 0, 255);
    expect_pixel(image, 48, 16, 0, 0, 255, 255);
    expect_pixel(image, 48, 48, 0, 255, 0, 255);
    cards[0].solid.writes_depth = false;
    expect_pixel(draw_items(*state, items, 3), 16, 48, 0, 255, 0, 255);
}

static void the_alpha_test_compares_bytes(void **state) {
    // For comparisons 1 to 8, whether an alpha of 102 passes against 103, 102 and 101.
    static const char *const passes[] = {"---", "y--", "-y-", "yy-", "--y", "y-y", "-yy", "yyy"};
    card only;
    draw_item item = card_item(&only, whole, 5, (float[]){1, 1, 1, 0.4F});
    for (int i = 0; i < 8 * 3; i++) {
        only.solid.alpha_comparison = 1 + i / 3;
        only.solid.alpha_reference = 103 - i % 3;
        int shown = passes[i / 3][i % 3] == 'y' ? 255 : 0;
        expect_pixel(draw_items(*state, &item, 1), 5, 5, shown, shown, shown, shown);
    }
}

static void blended_solids_record_their_coverage(void **state) {
    static const struct {
        uint8_t source, destination;
        int on_grey, on_nothing, alpha_on_nothing;
    } cases[] = {{FACTOR_SOURCE_ALPHA, FACTOR_INVERSE_SOURCE_ALPHA, 143, 82, 102},
                 {FACTOR_SOURCE_ALPHA, FACTOR_ONE, 184, 0, 0},
                 {FACTOR_SOURCE_ALPHA, FACTOR_INVERSE_TARGET_ALPHA, 82, 82, 255},
                 {FACTOR_TARGET, FACTOR_ZERO, 82, 0, 0},
                 {FACTOR_INVERSE_SOURCE, FACTOR_TARGET_ALPHA, 143, 0, 0}};
    card cards[2];
    draw_item items[] = {card_item(&cards[0], left_half, 6, (float[]){0.4F, 0.4F, 0.4F, 1}),
                         card_item(&cards[1], whole, 5, (float[]){0.8F, 0.8F, 0.8F, 0.4F})};
    cards[1].solid.blends = true;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cards[1].solid.source_factor = cases[i].source;
        cards[1].solid.destination_factor = cases[i].destination;
        const peg_image *image = draw_items(*state, items, 2);
        int grey = cases[i].on_grey, bare = cases[i].on_nothing;
        expect_pixel(image, 16, 16, grey, grey, grey, 255);
        expect_pixel(image, 48, 16, bare, bare, bare, cases[i].alpha_on_nothing);
    }
}

static void every_stage_operation_gives_its_value(void **state) {
    // Of A = the texture (0.4, alpha 0.8) and B = the vertex (0.2, alpha 0.6); factor alpha 0.25.
    static const double expected[] = {0,    0.2,  0.4,  0.2,  0.08, 0.16, 0.32, 0.6,
                                      0.1,  0.2,  0.2,  0.52, 0.32, 0.36, 0.25, 0.44,
                                      0.32, 0.08, 0.56, 0.88, 0.44, 0.92};
    texture *image = texture_of(1, 1, (uint8_t[]){102, 102, 102, 204}, TEXTURE_STRAIGHT);
    card only;
    draw_item item = card_item(&only, whole, 5, (float[]){0.2F, 0.2F, 0.2F, 0.6F});
    only.solid.factor[3] = 0.25F;
    only.solid.stages[0].image = image;
    only.solid.stages[0].uvs = whole;
    for (size_t operation = 1; operation < G_N_ELEMENTS(expected); operation++) {
        only.solid.stages[0].colour = (draw_operation){operation, STAGE_TEXTURE, STAGE_VERTEX};
        int value = (int)lround(255 * expected[operation]);
        expect_pixel(draw_items(*state, &item, 1), 5, 5, value, value, value, 255);
    }
    texture_free(image);
}

static void drawing_is_counted(void **state) {
    fixture *f = *state;
    draw_item items[] = {{.kind = DRAW_OPEN_LAYER, .paint = plain},
                         quad(left_half, f->white),
                         quad(top_half, f->white),
                         {.kind = DRAW_CLOSE_LAYER, .paint = plain}};
    items[1].paint.mask = items[2].paint.mask = 0;
    draw_list list = list_of(items, 4);
    list.masks = &(draw_mask){&items[1].mesh, 1};
    list.mask_count = 1;
    peg_draw_counts counts, expected = {4, SIDE * SIDE * 3 / 4, SIDE * SIDE, SIDE * SIDE / 2, 1, 1};
    assert_true(native_count(&list, &counts, NULL));
    assert_memory_equal(&counts, &expected, sizeof counts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_sharing_edges_cover_each_pixel_once),
        cmocka_unit_test(culling_follows_the_winding_on_screen),
        cmocka_unit_test(multiply_comes_before_screen),
        cmocka_unit_test(masks_combine_their_alphas),
        cmocka_unit_test(a_layer_fades_as_one_and_shields_what_is_below),
        cmocka_unit_test(shrunken_textures_are_averaged),
        cmocka_unit_test(a_triangle_that_is_not_finite_is_left_out),
        cmocka_unit_test(layers_too_deep_are_refused),
        cmocka_unit_test(nearer_and_equal_depths_win),
        cmocka_unit_test(the_alpha_test_compares_bytes),
        cmocka_unit_test(blended_solids_record_their_coverage),
        cmocka_unit_test(every_stage_operation_gives_its_value),
        cmocka_unit_test(drawing_is_counted),
    };
    return cmocka_run_group_tests_name("plain", tests, open_plain, close_fixture) +
           cmocka_run_group_tests_name("fastest", tests, open_fastest, close_fixture) +
           cmocka_run_group_tests_name("opengl", tests, open_opengl, close_fixture);
}
