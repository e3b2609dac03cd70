// All 90 blend pairs, in both renderers, against the formulas in double precision.
#include "support/list_renderer.h"

#include <math.h>

// One texel for each pixel: sources vary across, targets down.
enum { COLOURS = 12, ALPHAS = 4, SIDE = COLOURS * ALPHAS };

static const uint8_t colours[COLOURS][3] = {
    {0, 0, 0},      {255, 255, 255}, {255, 0, 0},    {0, 255, 255}, {100, 100, 100}, {20, 40, 60},
    {200, 150, 30}, {250, 240, 230}, {60, 220, 140}, {140, 10, 90}, {30, 90, 245},   {170, 180, 5}};
static const uint8_t alphas[ALPHAS] = {0, 85, 200, 255};

static double channel_formula(colour_mode mode, double s, double d) {
    double lifted = d <= 0.25 ? 16 * d * d * d - 12 * d * d + 4 * d : sqrt(d);
    double results[COLOUR_MODE_COUNT] = {
        [COLOUR_NORMAL] = s,
        [COLOUR_ADD] = fmin(s + d, 1),
        [COLOUR_ADD_GLOW] = s + d,
        [COLOUR_DARKEN] = fmin(s, d),
        [COLOUR_MULTIPLY] = s * d,
        [COLOUR_BURN] = d == 1 ? 1 : (s == 0 ? 0 : 1 - fmin(1, (1 - d) / s)),
        [COLOUR_LINEAR_BURN] = fmax(s + d - 1, 0),
        [COLOUR_LIGHTEN] = fmax(s, d),
        [COLOUR_SCREEN] = s + d - s * d,
        [COLOUR_DODGE] = d == 0 ? 0 : (s == 1 ? 1 : fmin(1, d / (1 - s))),
        [COLOUR_OVERLAY] = d < 0.5 ? 2 * s * d : 1 - 2 * (1 - s) * (1 - d),
        [COLOUR_SOFT_LIGHT] =
            s <= 0.5 ? d - (1 - 2 * s) * d * (1 - d) : d + (2 * s - 1) * (lifted - d),
        [COLOUR_HARD_LIGHT] = s < 0.5 ? 2 * s * d : 1 - 2 * (1 - s) * (1 - d),
        [COLOUR_LINEAR_LIGHT] = s < 0.5 ? fmax(2 * s + d - 1, 0) : fmin(2 * s + d - 1, 1),
        [COLOUR_HUE] = s,
        [COLOUR_COLOUR] = s,
    };
    return results[mode];
}

static double least(const double c[3]) {
    return fmin(fmin(c[0], c[1]), c[2]);
}

static double most(const double c[3]) {
    return fmax(fmax(c[0], c[1]), c[2]);
}

static double lightness(const double c[3]) {
    return 0.30 * c[0] + 0.59 * c[1] + 0.11 * c[2];
}

static void colour_formula(colour_mode mode, const double s[3], const double d[3], double f[3]) {
    for (int c = 0; c < 3; c++)
        f[c] = channel_formula(mode, s[c], d[c]);
    if (mode != COLOUR_HUE && mode != COLOUR_COLOUR)
        return;
    double range = most(s) - least(s), l = lightness(d);
    for (int c = 0; c < 3 && mode == COLOUR_HUE; c++)
        f[c] = range > 0 ? (s[c] - least(s)) * (most(d) - least(d)) / range : 0;
    double shift = l - lightness(f), n = least(f) + shift, x = most(f) + shift;
    for (int c = 0; c < 3; c++) {
        f[c] += shift;
        if (n < -1e-9)
            f[c] = l + (f[c] - l) * l / (l - n);
        if (x > 1 + 1e-9)
            f[c] = l + (f[c] - l) * (1 - l) / (x - l);
    }
}

// On premultiplied colours from 0 to 1.
static void blend_formula(const draw_paint *paint, const double source[4], const double target[4],
                          double result[4]) {
    double sa = source[3], da = target[3], s[3], d[3], f[3];
    for (int c = 0; c < 3; c++) {
        s[c] = sa > 0 ? source[c] / sa : 0;
        d[c] = da > 0 ? target[c] / da : 0;
    }
    colour_formula(paint->colour, s, d, f);
    const double shares[ALPHA_MODE_COUNT][3] = {
        {sa * da, sa * (1 - da), da * (1 - sa)},
        {sa * da, 0, da * (1 - sa)},
        {0, 0, da * (1 - sa)},
        {fmin(sa, da), fmax(sa - da, 0), fmax(da - sa, 0)},
        {fmax(sa + da - 1, 0), fmin(sa, 1 - da), fmin(da, 1 - sa)}};
    const double *share = shares[paint->alpha];
    bool adds = paint->colour == COLOUR_CLASSIC_ADD;
    bool is_classic = adds || paint->colour == COLOUR_CLASSIC_MULTIPLY;
    result[3] = is_classic ? da : share[0] + share[1] + share[2];
    for (int c = 0; c < 3; c++) {
        result[c] = adds         ? source[c] + target[c]
                    : is_classic ? target[c] * (source[c] + 1 - sa)
                                 : share[0] * f[c] + share[1] * s[c] + share[2] * d[c];
        result[c] = fmin(result[c], result[3]); // all that a straight-alpha image can hold
    }
}

static void premultiplied(int index, double rgba[4]) {
    int alpha = alphas[index / COLOURS];
    for (int c = 0; c < 3; c++)
        rgba[c] = round(colours[index % COLOURS][c] * alpha / 255.0) / 255;
    rgba[3] = alpha / 255.0;
}

static texture *stripes(bool across) {
    uint8_t pixels[SIDE * SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int index = across ? i % SIDE : i / SIDE;
        for (int c = 0; c < 4; c++)
            pixels[i][c] = c < 3 ? colours[index % COLOURS][c] : alphas[index / COLOURS];
    }
    return texture_of(SIDE, SIDE, (const uint8_t *)pixels, TEXTURE_PREMULTIPLIED_MIPMAPS);
}

static void check_pixels(const peg_image *image, const draw_paint *paint) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        double source[4], target[4], expected[4];
        premultiplied(i % SIDE, source);
        premultiplied(i / SIDE, target);
        blend_formula(paint, source, target, expected);
        int drawn[4];
        picture_premultiplied(image, i % SIDE, i / SIDE, drawn);
        // Up to two products, each rounded to a byte, and one of them by llvmpipe's shortcut.
        for (int c = 0; c < 4; c++)
            if (fabs(drawn[c] - 255 * expected[c]) > 1.5)
                fail_msg("mode %d/%d, source %d on target %d, channel %d: %d, not %.2f",
                         paint->colour, paint->alpha, i % SIDE, i / SIDE, c, drawn[c],
                         255 * expected[c]);
    }
}

static void check_all_pairs(peg_renderer_kind kind, peg_simd simd) {
    static const float positions[] = {0, 0, 1, 0, 1, -1, 0, -1}, uvs[] = {0, 0, 1, 0, 1, 1, 0, 1};
    static const uint16_t twice[] = {0, 1, 2, 0, 2, 3, 0, 1, 2, 0, 2, 3};
    const draw_paint plain = {.opacity = 1, .multiply = {1, 1, 1}, .mask = PEG_NONE};
    texture *sources = stripes(true), *targets = stripes(false);
    draw_mesh source = {0, positions, uvs, 4, twice, 6, sources, CULL_NONE};
    draw_mesh target = {1, positions, uvs, 4, twice, 6, targets, CULL_NONE};
    list_renderer stand = list_renderer_open(kind, simd);
    for (int pair = 0; pair < COLOUR_MODE_COUNT * ALPHA_MODE_COUNT; pair++) {
        draw_paint paint = plain;
        paint.colour = pair / ALPHA_MODE_COUNT;
        paint.alpha = pair % ALPHA_MODE_COUNT;
        draw_item direct[] = {{DRAW_MESH, plain, target, NULL}, {DRAW_MESH, paint, source, NULL}};
        draw_item layered[] = {direct[0],
                               {.kind = DRAW_OPEN_LAYER, .paint = paint},
                               {DRAW_MESH, plain, source, NULL},
                               {.kind = DRAW_CLOSE_LAYER, .paint = paint}};
        // The new modes read the target as it was before the mesh, so covering it twice is as once.
        if (paint.colour > COLOUR_CLASSIC_MULTIPLY || (paint.colour == 0 && paint.alpha != 0))
            direct[1].mesh.index_count = G_N_ELEMENTS(twice);
        draw_list list = {
            .width = SIDE, .height = SIDE, .scale = SIDE, .items = direct, .item_count = 2};
        check_pixels(list_renderer_draw(&stand, &list), &paint);
        list.items = layered;
        list.item_count = G_N_ELEMENTS(layered);
        check_pixels(list_renderer_draw(&stand, &list), &paint);
    }
    list_renderer_close(&stand);
    texture_free(sources);
    texture_free(targets);
}

static void native_follows_the_formulas(G_GNUC_UNUSED void **state) {
    check_all_pairs(PEG_RENDERER_NATIVE, PEG_SIMD_SCALAR);
    check_all_pairs(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO);
}

static void opengl_follows_the_formulas(G_GNUC_UNUSED void **state) {
    check_all_pairs(PEG_RENDERER_OSMESA, PEG_SIMD_AUTO);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(native_follows_the_formulas),
        cmocka_unit_test(opengl_follows_the_formulas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
