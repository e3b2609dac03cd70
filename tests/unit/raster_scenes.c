// Every way of drawing a random list gives the same picture.
#include "base/digest.h"
#include "support/scene.h"

static scene_options options_for(uint32_t seed) {
    return (scene_options){.flat = seed % 4 != 0, .solid = seed % 4 < 2, .wild = seed % 3 == 0};
}

// Whole lists, as each instruction set draws them over what it drew before.
static void assert_sets_agree(list_renderer *renderers, const draw_list *list, uint32_t seed) {
    const peg_image *plain = list_renderer_draw(&renderers[0], list);
    for (size_t i = 1; peg_simd_available(i); i++) {
        if (!picture_equals(plain, list_renderer_draw(&renderers[i], list)))
            fail_msg("%s differs for seed %u", peg_simd_name(peg_simd_available(i)), seed);
    }
}

static list_renderer *open_every_set(void) {
    if (peg_simd_best() == PEG_SIMD_SCALAR)
        skip();
    GArray *renderers = g_array_new(FALSE, FALSE, sizeof(list_renderer));
    for (size_t i = 0; peg_simd_available(i); i++) {
        list_renderer stand = list_renderer_open(PEG_RENDERER_NATIVE, peg_simd_available(i));
        g_array_append_val(renderers, stand);
    }
    return (list_renderer *)(void *)g_array_free(renderers, FALSE);
}

static void close_every_set(list_renderer *renderers) {
    for (size_t i = 0; peg_simd_available(i); i++)
        list_renderer_close(&renderers[i]);
    g_free(renderers);
}

static void every_set_gives_the_bits_of_plain_c(G_GNUC_UNUSED void **state) {
    list_renderer *renderers = open_every_set();
    for (uint32_t seed = 0; seed < 300; seed++) {
        scene *random = scene_create(seed, 1 + seed * 7 % 97, 1 + seed * 5 % 71, options_for(seed));
        const draw_list *list = scene_list(random);
        assert_sets_agree(renderers, list, seed);
        scene_free(random);
    }
    close_every_set(renderers);
}

// Wide triangles over a texture that is empty but for a few texels, which must not be passed over.
static void no_set_misses_a_lone_texel(G_GNUC_UNUSED void **state) {
    list_renderer *renderers = open_every_set();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 40; round++) {
        int side = round % 2 ? 512 : g_rand_int_range(random, 200, 512);
        g_autofree uint32_t *texels = g_new0(uint32_t, (size_t)side * side);
        for (int i = 0; i < 30; i++)
            texels[g_rand_int_range(random, 0, side * side)] = UINT32_MAX;
        texture *image = texture_of(side, side, (uint8_t *)texels, TEXTURE_PREMULTIPLIED_MIPMAPS);
        float uvs[6];
        for (int i = 0; i < 6; i++)
            uvs[i] = (float)g_rand_double_range(random, -0.2, 1.2);
        draw_item item = {
            DRAW_MESH,
            {.opacity = 1, .multiply = {1, 1, 1}, .mask = PEG_NONE},
            {0, (float[]){0, 0, 1, 0, 0, -1}, uvs, 3, (uint16_t[]){0, 1, 2}, 3, image, 0},
            NULL};
        draw_list list = {
            .width = 250, .height = 250, .scale = 250, .items = &item, .item_count = 1};
        assert_sets_agree(renderers, &list, (uint32_t)round);
        texture_free(image);
    }
    close_every_set(renderers);
}

static void redrawing_changes_gives_the_bits_of_a_fresh_frame(G_GNUC_UNUSED void **state) {
    list_renderer running = list_renderer_open(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO);
    for (uint32_t seed = 0; seed < 40; seed++) {
        // Some frames take several bands, which then start on other rows for a redraw.
        int side = seed % 20 == 1 ? 500 : 80;
        scene *random = scene_create(seed, side + 3, side, options_for(seed));
        for (int step = 0; step < 25; step++, scene_change(random)) {
            list_renderer fresh = list_renderer_open(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO);
            const draw_list *list = scene_list(random);
            if (!picture_equals(list_renderer_draw(&running, list),
                                list_renderer_draw(&fresh, list)))
                fail_msg("seed %u differs after %d changes", seed, step);
            list_renderer_close(&fresh);
        }
        scene_free(random);
    }
    list_renderer_close(&running);
}

// Alpha tests, crossing depths and the steps in some blend modes turn rounding into a large error
// on a few pixels. A wrong rule spoils a whole shape.
static void opengl_agrees(G_GNUC_UNUSED void **state) {
    enum { WIDTH = 161, HEIGHT = 120 };
    list_renderer native = list_renderer_open(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO);
    list_renderer opengl = list_renderer_open(PEG_RENDERER_OSMESA, PEG_SIMD_AUTO);
    for (uint32_t seed = 0; seed < 12; seed++) {
        scene_options options = options_for(seed);
        options.wild = false;
        scene *random = scene_create(seed, WIDTH, HEIGHT, options);
        const draw_list *list = scene_list(random);
        picture_gap gap =
            picture_compare(list_renderer_draw(&native, list), list_renderer_draw(&opengl, list));
        if (gap.mean > 0.25 || gap.over_8 > 16)
            fail_msg("seed %u: mean %.3f, %d pixels over 8", seed, gap.mean, gap.over_8);
        scene_free(random);
    }
    list_renderer_close(&native);
    list_renderer_close(&opengl);
}

// Users' goldens hold these bits. If this fails while scene.c is as it was, mend the renderer.
static void the_bits_are_those_of_every_release(G_GNUC_UNUSED void **state) {
    list_renderer native = list_renderer_open(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO);
    uint64_t pixels = 0, texels = 0;
    for (uint32_t seed = 0; seed < 200; seed++) {
        scene *random = scene_create(seed, 90, 70, options_for(seed));
        const draw_list *list = scene_list(random);
        digest_bytes(&pixels, list_renderer_draw(&native, list)->pixels, 90 * 70 * 4);
        const draw_mesh *mesh = list->masks[0].meshes;
        uint64_t digest = 0;
        assert_true(texture_digest(mesh->image, mesh->uvs, mesh->indices, mesh->index_count,
                                   &digest, NULL));
        digest_int(&texels, (int64_t)digest);
        scene_free(random);
    }
    list_renderer_close(&native);
    assert_int_equal(pixels, 0x97266043b18188af);
    assert_int_equal(texels, 0x6a3c74f95605aa20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_set_gives_the_bits_of_plain_c),
        cmocka_unit_test(no_set_misses_a_lone_texel),
        cmocka_unit_test(redrawing_changes_gives_the_bits_of_a_fresh_frame),
        cmocka_unit_test(opengl_agrees),
        cmocka_unit_test(the_bits_are_those_of_every_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
