// The kernels of the incremental evaluator. Plain C has no table of these, so the reference
// evaluator's own steps stand in.
#include "live2d/evaluate/kernels.h"
#include "unit/kernels/kernels.h"

enum { MOST_POINTS = 128, MOST_CELLS = 9, ROOM = MOST_POINTS + POINT_PADDING };
enum {
    TASKS = 6,
    MOST_KEYFORMS = 16,
    MOST_SHAPES = 2,
    MOST_TERMS = MOST_KEYFORMS + 2 * MOST_SHAPES
};

typedef struct deforming {
    point_task tasks[TASKS]; // without their targets and spots
    keyform_mix mixes[TASKS];
    keyform_weight weights[TASKS][MOST_KEYFORMS];
    shape_points shapes[TASKS][MOST_SHAPES];
    const rig_point *keyforms[MOST_TERMS];
    bool is_final;
    deformer_map maps[MAP_KINDS];
    rig_point nodes[(MOST_CELLS + 1) * (MOST_CELLS + 1) + POINT_PADDING];
    rig_point points[MOST_TERMS][ROOM];
    rotation_batch rotations;
} deforming;

static rig_point random_point(GRand *random, double low, double high) {
    rig_point point = {.x = random_between(random, low, high)};
    point.y = random_between(random, low, high);
    return point;
}

static void prepare_maps(GRand *random, deforming *input) {
    for (size_t i = 0; i < G_N_ELEMENTS(input->nodes); i++)
        input->nodes[i] = random_point(random, -100, 100);
    input->maps[MAP_ROTATION].rotation =
        (affine_map){input->nodes[0], input->nodes[1], input->nodes[2]};
    for (map_kind kind = MAP_TRIANGLES; kind <= MAP_BILINEAR; kind++) {
        deformer_map *map = &input->maps[kind];
        map->nodes = input->nodes;
        map->grid.columns = (uint32_t)g_rand_int_range(random, 1, MOST_CELLS + 1);
        map->grid.rows = (uint32_t)g_rand_int_range(random, 1, MOST_CELLS + 1);
        map->grid.bilinear = kind == MAP_BILINEAR;
    }
}

static void prepare_task(GRand *random, deforming *input, size_t index) {
    point_task *task = &input->tasks[index];
    uint32_t count = 1U << g_rand_int_range(random, 0, 5);
    input->mixes[index] = (keyform_mix){input->weights[index], count};
    task->mix = &input->mixes[index];
    task->keyforms = input->keyforms;
    task->shapes = input->shapes[index];
    task->shape_count = g_rand_int_range(random, 0, 4) ? 0 : 1 + (uint32_t)index % MOST_SHAPES;
    task->point_count = (uint32_t)g_rand_int_range(random, 0, index % 2 ? MOST_POINTS + 1 : 20);
    task->kind = (map_kind)g_rand_int_range(random, 0, MAP_KINDS);
    task->map = &input->maps[task->kind];
    for (keyform_weight *term = task->mix->weights; term < task->mix->weights + count; term++) {
        term->keyform = (uint32_t)g_rand_int_range(random, 0, MOST_TERMS);
        term->weight = random_between(random, 0.5, 1) / (float)count;
    }
    for (size_t i = 0; i < 2 * MOST_SHAPES; i++) {
        shape_points *shape = &input->shapes[index][i / 2];
        shape->points[i % 2] = input->points[g_rand_int_range(random, 0, MOST_TERMS)];
        shape->weights[i % 2] = random_between(random, 0, 0.5);
        shape->factor = random_between(random, 0, 0.1);
    }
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

// In one batch of four, points lie around a warp's grid and far from it as well as within.
static void *prepare(GRand *random, guint32 seed) {
    deforming *input = g_new0(deforming, 1);
    double beyond = seed % 4 ? 0 : random_between(random, 0.1, 8);
    for (size_t i = 0; i < MOST_TERMS * ROOM; i++)
        input->points[i / ROOM][i % ROOM] = random_point(random, -beyond, 1 + beyond);
    for (size_t i = 0; i < MOST_TERMS; i++) {
        input->keyforms[i] = input->points[i];
        input->points[i][40] = (rig_point){-0.0F, -0.0F}; // which mixing makes 0
    }
    input->is_final = g_rand_boolean(random);
    for (size_t i = 0; i < TASKS; i++)
        prepare_task(random, input, i);
    prepare_maps(random, input);
    prepare_rotations(random, seed, &input->rotations);
    return input;
}

static rig_point add_scaled(rig_point sum, rig_point point, float weight) {
    return (rig_point){sum.x + weight * point.x, sum.y + weight * point.y};
}

static void move_plainly(const point_task *task, bool is_final) {
    for (size_t p = 0; p < task->point_count; p++) {
        const keyform_weight *weights = task->mix->weights;
        rig_point sum = {0, 0};
        for (size_t i = 0; i < task->mix->count; i++)
            sum = add_scaled(sum, task->keyforms[weights[i].keyform][p], weights[i].weight);
        for (size_t i = 0; i < task->shape_count; i++) {
            const shape_points *shape = &task->shapes[i];
            rig_point both = add_scaled((rig_point){0, 0}, shape->points[0][p], shape->weights[0]);
            both = add_scaled(both, shape->points[1][p], shape->weights[1]);
            sum = add_scaled(sum, both, shape->factor);
        }
        sum = task->kind == MAP_NONE ? sum : deform_point(task->map, sum);
        task->target[p] = is_final ? (rig_point){sum.x + 0, -sum.y + 0} : sum;
    }
}

// The targets lie end to end, as a model's meshes do.
static void run_move_points(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const deforming *input = data;
    point_task tasks[TASKS], *to_mix[TASKS], *to_warp[TASKS];
    memcpy(tasks, input->tasks, sizeof tasks);
    _Alignas(64) uint8_t spots[TASKS][ROOM * SPOT_BYTES_PER_POINT];
    _Alignas(64) uint8_t outliers[TASKS * ROOM * OUTLIER_BYTES_PER_POINT];
    point_batch batch = {
        {to_mix, to_mix}, {to_warp, to_warp}, input->is_final, {0, -0.0F}, outliers};
    rig_point *next = (rig_point *)output + 1;
    for (size_t i = 0; i < TASKS; next += tasks[i++].point_count) {
        tasks[i].target = next;
        tasks[i].spots = spots[i];
        *batch.to_mix.end++ = &tasks[i];
        if (tasks[i].kind >= MAP_TRIANGLES)
            *batch.to_warp.end++ = &tasks[i];
        if (!kernels->deform)
            move_plainly(&tasks[i], input->is_final);
    }
    if (kernels->deform)
        kernels->deform->move_points(&batch);
}

static void run_warp_two_points(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const deforming *input = data;
    rig_point *mapped = (rig_point *)output;
    for (const rig_point *at = input->points[0]; at < input->points[0] + 32; at += 2, mapped += 2) {
        const deformer_map *map = &input->maps[at->x < 0.5F ? MAP_TRIANGLES : MAP_BILINEAR];
        if (kernels->deform) {
            store_quad(mapped, kernels->deform->warp_two_points(map, load_quad(at)));
        } else {
            mapped[0] = deform_point(map, at[0]);
            mapped[1] = deform_point(map, at[1]);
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
    uint32_t count = 2 * input->tasks[1].point_count, step = input->maps[MAP_BILINEAR].grid.columns,
             found = 0;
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
    {"warp_two_points", 64, prepare, run_warp_two_points, g_free},
    {"turn_rotations", 128, prepare, run_turn_rotations, g_free},
    {"list_changes", 32, prepare, run_list_changes, g_free},
    {0},
};
