// The kernels of the incremental evaluator. Plain C has no table of these, so the reference
// evaluator's own steps stand in.
#include "live2d/evaluate/kernels.h"
#include "unit/kernels/kernels.h"

enum { MOST_POINTS = 128, MOST_CELLS = 9, ROOM = MOST_POINTS + POINT_PADDING };

typedef struct deforming {
    uint32_t point_count, weight_count;
    map_kind kind;
    deformer_map map;
    rig_point nodes[(MOST_CELLS + 1) * (MOST_CELLS + 1) + POINT_PADDING];
    rig_point points[KERNEL_MOST_WEIGHTS][ROOM];
    rig_keyform keyforms[KERNEL_MOST_WEIGHTS];
    keyform_weight weights[KERNEL_MOST_WEIGHTS];
    rotation_batch rotations;
} deforming;

static rig_point random_point(GRand *random, double low, double high) {
    rig_point point = {.x = random_between(random, low, high)};
    point.y = random_between(random, low, high);
    return point;
}

static void prepare_map(GRand *random, deforming *input) {
    deformer_map *map = &input->map;
    for (size_t i = 0; i < G_N_ELEMENTS(input->nodes); i++)
        input->nodes[i] = random_point(random, -100, 100);
    map->rotation = (affine_map){input->nodes[0], input->nodes[1], input->nodes[2]};
    map->nodes = input->kind >= MAP_TRIANGLES ? input->nodes : NULL;
    map->grid.columns = (uint32_t)g_rand_int_range(random, 1, MOST_CELLS + 1);
    map->grid.rows = (uint32_t)g_rand_int_range(random, 1, MOST_CELLS + 1);
    map->grid.bilinear = input->kind == MAP_BILINEAR;
}

static void prepare_rotations(GRand *random, guint32 seed, rotation_batch *batch) {
    batch->count = 1 + seed % MAX_LANES;
    for (size_t i = 0; i < MAX_LANES; i++) {
        rig_point direction = random_point(random, -1, 1);
        batch->direction_x[i] = i == 3 ? 0 : direction.x;
        batch->direction_y[i] = i == 5 ? 0 : direction.y;
        batch->angle[i] = i == 1 ? 0 : random_between(random, -3000, 3000);
        batch->base_angle[i] = i == 1 ? 0 : random_between(random, -180, 180);
        batch->has_parent[i] = g_rand_boolean(random);
    }
}

// In one list of four, points lie around a warp's grid and far from it as well as within.
static void *prepare(GRand *random, guint32 seed) {
    deforming *input = g_new0(deforming, 1);
    input->kind = (map_kind)(seed % MAP_KINDS);
    input->weight_count = 1U << seed / MAP_KINDS % 4;
    input->point_count = (uint32_t)g_rand_int_range(random, 0, MOST_POINTS + 1);
    double beyond = seed / 16 % 4 ? 0 : random_between(random, 0.1, 8);
    for (uint32_t k = 0; k < KERNEL_MOST_WEIGHTS; k++) {
        for (size_t i = 0; i < ROOM; i++)
            input->points[k][i] = random_point(random, -beyond, 1 + beyond);
        input->keyforms[k].points = input->points[k];
        for (size_t v = 0; v < VALUE_COUNT; v++)
            input->keyforms[k].values[v] = random_between(random, 0, 1);
        input->weights[k].keyform = (uint32_t)g_rand_int_range(random, 0, KERNEL_MOST_WEIGHTS);
        input->weights[k].weight = random_between(random, 0.5, 1) / (float)input->weight_count;
    }
    prepare_map(random, input);
    prepare_rotations(random, seed, &input->rotations);
    return input;
}

static void *prepare_warp(GRand *random, guint32 seed) {
    return prepare(random, seed | MAP_TRIANGLES);
}

static paint_values add_plainly(const deforming *input, uint32_t weight_count, rig_point *points) {
    paint_values sum = {0};
    for (const keyform_weight *term = input->weights; term < input->weights + weight_count;
         term++) {
        const rig_keyform *keyform = &input->keyforms[term->keyform];
        for (int v = 0; v < 4; v++) {
            sum.multiply[v] += term->weight * keyform->values[v];
            sum.screen[v] += term->weight * keyform->values[VALUE_SCREEN + v];
        }
        for (size_t i = 0; i < input->point_count; i++) {
            points[i].x += term->weight * keyform->points[i].x;
            points[i].y += term->weight * keyform->points[i].y;
        }
    }
    return sum;
}

static void run_move_points(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const deforming *input = data;
    rig_point *points = (rig_point *)output + 5;
    paint_values sum;
    if (kernels->deform) {
        _Alignas(64) uint8_t spots[ROOM * JOB_BYTES_PER_POINT], outliers[sizeof spots];
        point_job job = {.flip.y = -0.0F, .spots = spots, .outliers = outliers};
        sum = kernels->deform->move_points[input->kind][__builtin_ctz(input->weight_count)](
            &job, input->keyforms, input->weights, input->point_count, &input->map, points);
    } else {
        memset(points, 0, input->point_count * sizeof *points);
        sum = add_plainly(input, input->weight_count, points);
        for (size_t i = 0; i < input->point_count; i++) {
            rig_point p =
                input->kind == MAP_NONE ? points[i] : deform_point(&input->map, points[i]);
            points[i] = (rig_point){p.x + 0, -p.y + 0};
        }
    }
    memcpy(output, &sum, sizeof sum);
}

static void run_add_keyforms(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const deforming *input = data;
    rig_point points[ROOM];
    memcpy(points, input->points[0], sizeof points);
    paint_values sum =
        kernels->deform
            ? kernels->deform->add_keyforms(input->keyforms, input->weights, input->point_count,
                                            (paint_values){0}, points)
            : add_plainly(input, KERNEL_MOST_WEIGHTS, points);
    memcpy(output, &sum, sizeof sum);
    memcpy(output + 8, points, input->point_count * sizeof *points);
}

static void run_add_shape(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const deforming *input = data;
    shape_weight shape = {{input->weights[0], input->weights[1]}, input->weights[2].weight};
    rig_point points[ROOM], difference[ROOM];
    memcpy(points, input->points[0], sizeof points);
    if (kernels->deform) {
        kernels->deform->add_shape(input->keyforms, &shape, input->point_count, points);
    } else {
        add_plainly(input, 2, memset(difference, 0, sizeof difference));
        for (size_t i = 0; i < input->point_count; i++)
            points[i] = (rig_point){points[i].x + shape.factor * difference[i].x,
                                    points[i].y + shape.factor * difference[i].y};
    }
    memcpy(output, points, input->point_count * sizeof *points);
}

static void run_warp_two_points(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const deforming *input = data;
    rig_point *mapped = (rig_point *)output;
    for (const rig_point *at = input->points[0]; at < input->points[0] + 32; at += 2, mapped += 2) {
        if (kernels->deform) {
            store_quad(mapped, kernels->deform->warp_two_points(&input->map, load_quad(at)));
        } else {
            mapped[0] = deform_point(&input->map, at[0]);
            mapped[1] = deform_point(&input->map, at[1]);
        }
    }
}

static void run_turn_rotations(const void *data, const simd_kernels *kernels, uint32_t *output) {
    rotation_batch batch = ((const deforming *)data)->rotations;
    unsigned done = kernels->deform ? kernels->deform->turn_rotations(&batch) : UINT_MAX;
    rig_point *axes = (rig_point *)output;
    for (size_t i = 0; i < batch.count; i++) {
        if (!kernels->deform) {
            rig_point up = {batch.direction_x[i], batch.direction_y[i]};
            float angle = batch.has_parent[i] ? inherit_angle(batch.angle[i], up) : batch.angle[i];
            axes[i] = rotation_map(up, batch.base_angle[i] + angle, 1, false, false).x_axis;
        } else if (done >> i & 1) {
            axes[i] = (rig_point){batch.cosine[i], batch.sine[i]};
        }
    }
}

static void run_list_changes(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const deforming *input = data;
    const float *before = (const float *)input->points[0];
    uint32_t count = 2 * input->point_count, step = input->map.grid.columns, found = 0;
    float after[2 * MOST_POINTS];
    memcpy(after, before, sizeof after);
    for (uint32_t i = step - 1; i < count; i += step * step) {
        after[i] = -after[i];
        if (!kernels->deform)
            output[++found] = i;
    }
    output[0] =
        kernels->deform ? kernels->deform->list_changes(before, after, count, output + 1) : found;
}

const kernel_trial deform_trials[] = {
    {"move_points", 256, prepare, run_move_points, g_free},
    {"add_keyforms", 32, prepare, run_add_keyforms, g_free},
    {"add_shape", 32, prepare, run_add_shape, g_free},
    {"warp_two_points", 64, prepare_warp, run_warp_two_points, g_free},
    {"turn_rotations", 128, prepare, run_turn_rotations, g_free},
    {"list_changes", 32, prepare, run_list_changes, g_free},
    {0},
};
