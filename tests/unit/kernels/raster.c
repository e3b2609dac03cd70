// The kernels that draw, on the meshes and solids of random scenes, with random brushes.
#include "raster/kernels.h"
#include "support/scene.h"
#include "unit/kernels/kernels.h"

#include <math.h>

enum { MOST_WIDTH = 97, MOST_HEIGHT = 71, PITCH = MOST_WIDTH + ROW_SLACK };
enum { PIXELS = PITCH * MOST_HEIGHT };
G_STATIC_ASSERT(2 * PIXELS <= OUTPUT_WORDS);

typedef struct drawing {
    scene *shapes;
    layout placed;
    brush pen;
    uint32_t mask[PIXELS], layer[PIXELS];
} drawing;

static tint random_tint(GRand *random) {
    tint shade = {.gain = {INT16_MAX, INT16_MAX, INT16_MAX, INT16_MAX},
                  .is_neutral = g_rand_boolean(random)};
    for (int c = 0; c < 4 && !shade.is_neutral; c++) {
        shade.gain[c] = (int16_t)g_rand_int_range(random, 0, INT16_MAX);
        shade.lift[c] =
            (int16_t)(c < 3 ? g_rand_int_range(random, 0, INT16_MAX - shade.gain[c]) : 0);
    }
    return shade;
}

static uint32_t random_premultiplied(GRand *random) {
    int32_t alpha = g_rand_int_range(random, -64, 320);
    alpha = CLAMP(alpha, 0, 255);
    uint32_t pixel = (uint32_t)alpha << 24;
    for (int c = 0; c < 3; c++)
        pixel |= (uint32_t)g_rand_int_range(random, 0, alpha + 1) << 8 * c;
    return pixel;
}

static drawing *prepare_drawing(GRand *random, guint32 seed, scene_options options) {
    drawing *input = g_new0(drawing, 1);
    box frame = {0, 0, 1 + (int)(seed * 7 % MOST_WIDTH), 1 + (int)(seed * 5 % MOST_HEIGHT)};
    options.wild = seed % 3 == 0;
    input->shapes = scene_create(seed, frame.right, frame.bottom, options);
    peg_error error;
    assert_ok(layout_place(&input->placed, scene_list(input->shapes), &error), error);
    for (int i = 0; i < PITCH * frame.bottom; i++) {
        input->mask[i] = g_rand_int(random);
        input->layer[i] = i / 50 % 4 ? random_premultiplied(random) : 0;
    }
    input->pen = (brush){.part = {frame, PITCH}, .clip = frame, .shade = random_tint(random)};
    input->pen.clip.left = g_rand_int_range(random, 0, frame.right / 4 + 1);
    input->pen.clip.top = g_rand_int_range(random, 0, frame.bottom / 4 + 1);
    input->pen.top_level_only = g_rand_int_range(random, 0, 4) == 0;
    input->pen.mask = g_rand_boolean(random) ? input->mask : NULL;
    input->pen.mask_inverted = g_rand_boolean(random);
    return input;
}

static void *prepare_meshes(GRand *random, guint32 seed) {
    drawing *input = prepare_drawing(random, seed, (scene_options){.flat = true});
    input->pen.blend = seed % 2 ? BLEND_OVER : (blend_kind)(seed / 2 % (BLEND_REPLACE + 1));
    return input;
}

// Every pair of modes, and then the classic ones.
static void *prepare_layer(GRand *random, guint32 seed) {
    drawing *input = prepare_drawing(random, seed, (scene_options){.flat = true});
    bool is_formula = seed < COLOUR_MODE_COUNT * ALPHA_MODE_COUNT;
    input->pen.blend = is_formula ? BLEND_FORMULA : (blend_kind)(seed % (BLEND_MULTIPLY + 1));
    input->pen.colour = (colour_mode)(seed % COLOUR_MODE_COUNT);
    input->pen.alpha = (alpha_mode)(seed / COLOUR_MODE_COUNT % ALPHA_MODE_COUNT);
    return input;
}

static void *prepare_solids(GRand *random, guint32 seed) {
    return prepare_drawing(random, seed, (scene_options){.solid = true});
}

static void release(void *data) {
    drawing *input = data;
    layout_clear(&input->placed);
    scene_free(input->shapes);
    g_free(input);
}

static void run_meshes(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const drawing *input = data;
    const draw_list *list = scene_list(input->shapes);
    brush pen = input->pen;
    pen.target = output;
    for (size_t i = 0; i < list->item_count; i++) {
        if (list->items[i].kind == DRAW_MESH)
            kernels->draw_mesh(&pen, &list->items[i].mesh, input->placed.items[i].mesh.points);
    }
}

static void run_layer(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const drawing *input = data;
    brush pen = input->pen;
    pen.target = output;
    kernels->draw_layer(&pen, input->layer);
}

static void run_solids(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const drawing *input = data;
    const draw_list *list = scene_list(input->shapes);
    solid_target target = {input->pen.part, input->pen.clip, output, (float *)output + PIXELS};
    for (int i = 0; i < PITCH * target.clip.bottom; i++)
        target.depths[i] = INFINITY;
    for (size_t i = 0; i < list->item_count; i++) {
        if (list->items[i].kind == DRAW_SOLID)
            kernels->draw_solid(&target, list->items[i].solid, input->placed.items[i].mesh.points);
    }
}

const kernel_trial raster_trials[] = {
    {"draw_mesh", 80, prepare_meshes, run_meshes, release},
    {"draw_layer", COLOUR_MODE_COUNT *ALPHA_MODE_COUNT + 18, prepare_layer, run_layer, release},
    {"draw_solid", 80, prepare_solids, run_solids, release},
    {0},
};
