// The kernels that run along a row of texels, bytes or vertices.
#include "jmx/evaluate/skin.h"
#include "unit/kernels/kernels.h"

enum { LONGEST = 1000, JOINTS = 20, MOST_WEIGHTS = 4 };

typedef struct rows {
    int count;
    uint32_t upper[2 * LONGEST], lower[2 * LONGEST];
} rows;

// Every short length comes up. Stretches are opaque or empty, which kernels may treat apart.
static void *prepare_rows(GRand *random, guint32 seed) {
    rows *input = g_new(rows, 1);
    input->count = seed < 4 * MAX_LANES ? (int)seed : g_rand_int_range(random, 0, LONGEST);
    for (int i = 0; i < 2 * LONGEST; i++) {
        int stretch = (i / 40 + (int)seed) % 4;
        input->upper[i] = stretch == 0 ? 0 : g_rand_int(random) | (stretch == 1 ? 0xFF000000 : 0);
        input->lower[i] = g_rand_int(random);
    }
    return input;
}

static void run_premultiply(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const rows *input = data;
    kernels->premultiply(memcpy(output + 1, input->upper, 4 * (size_t)input->count), input->count);
}

static void run_halve(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const rows *input = data;
    kernels->halve(input->upper, input->lower, output + 1, input->count);
}

static void run_unpremultiply(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const rows *input = data;
    kernels->unpremultiply(input->upper, output + 1, input->count);
}

static void run_digest(const void *data, const simd_kernels *kernels, uint32_t *output) {
    const rows *input = data;
    uint64_t digest = kernels->digest(input->lower, 7 * (size_t)input->count, input->upper[40]);
    memcpy(output, &digest, sizeof digest);
}

typedef struct skinning {
    skin_job job;
    skin_matrix matrices[JOINTS];
    skin_weight weights[MOST_WEIGHTS * LONGEST];
    float vectors[3 * LONGEST];
} skinning;

static void *prepare_skinning(GRand *random, guint32 seed) {
    skinning *input = g_new(skinning, 1);
    input->job = (skin_job){.matrices = input->matrices,
                            .weights = input->weights,
                            .weight_count = 1 + seed % MOST_WEIGHTS,
                            .vertex_count = (size_t)g_rand_int_range(random, 0, LONGEST),
                            .vectors = input->vectors,
                            .translates = g_rand_boolean(random)};
    for (size_t i = 0; i < JOINTS * 16; i++)
        input->matrices[i / 16].columns[i / 4 % 4][i % 4] = random_between(random, -2, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(input->weights); i++) {
        input->weights[i].joint = (uint32_t)g_rand_int_range(random, 0, JOINTS);
        input->weights[i].weight = random_between(random, 0, 1);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(input->vectors); i++)
        input->vectors[i] = random_between(random, -50, 50);
    return input;
}

static void run_skin(const void *data, const simd_kernels *kernels, uint32_t *output) {
    kernels->skin(&((const skinning *)data)->job, (float *)output + 1);
}

const kernel_trial row_trials[] = {
    {"premultiply", 100, prepare_rows, run_premultiply, g_free},
    {"halve", 100, prepare_rows, run_halve, g_free},
    {"unpremultiply", 100, prepare_rows, run_unpremultiply, g_free},
    {"digest", 100, prepare_rows, run_digest, g_free},
    {"skin", 24, prepare_skinning, run_skin, g_free},
    {0},
};
