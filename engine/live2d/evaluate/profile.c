// Times an instance's own evaluator twice: by stage, then by object.
#include "live2d/puppet.h"
#include "util/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 5, CLOCK_SAMPLES = 200 };
// Only the wall clock is cheap enough to read this often. So poses are timed in stretches that are
// too short to be interrupted as a rule, and one that was is timed again.
enum { STRETCH_POSES = 8, STRETCH_ATTEMPTS = 6 };
#define UNINTERRUPTED_SHARE 0.97

static const char *const STAGE_NAMES[STAGE_COUNT] = {"weights", "parts", "deformers",
                                                     "meshes",  "glue",  "order"};
static const evaluation_stage STAGE_OF_KIND[] = {
    [RIG_PART] = STAGE_PARTS,  [RIG_WARP] = STAGE_DEFORMERS, [RIG_ROTATION] = STAGE_DEFORMERS,
    [RIG_MESH] = STAGE_MESHES, [RIG_GLUE] = STAGE_GLUE,      [RIG_OFFSCREEN] = STAGE_ORDER};

static int compare_times(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double median(double times[ROUNDS]) {
    qsort(times, ROUNDS, sizeof *times, compare_times);
    return times[ROUNDS / 2];
}

static double lap_cost(void) {
    double times[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        stopwatch watch = {.last_ns = stopwatch_now()};
        for (size_t i = 0; i < CLOCK_SAMPLES; i++)
            stopwatch_lap(&watch, watch.stages);
        times[round] = (double)watch.stages[0].ns / CLOCK_SAMPLES;
    }
    return median(times);
}

typedef struct timing {
    const live2d_instance *work;
    const float *poses;
    size_t pose_count, pose_width;
    bool by_object;
    size_t cost_count; // objects, or else stages
    stopwatch_total *totals;
    double lap_ns;
} timing;

static int64_t thread_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static bool keep_going(G_GNUC_UNUSED void *context, G_GNUC_UNUSED size_t index) {
    return true;
}

// Fills the totals, and returns the share of their time in which this thread ran.
static double time_stretch(const timing *run, size_t first) {
    const evaluator *engine = run->work->evaluator;
    size_t before = (first + run->pose_count - 1) % run->pose_count;
    memset(run->totals, 0, run->cost_count * sizeof *run->totals);
    engine->run(run->work->evaluator_work, run->poses + before * run->pose_width, 1, keep_going,
                NULL);

    int64_t thread_start = thread_ns();
    int64_t start = stopwatch_now();
    stopwatch watch = {.last_ns = start, .objects = run->by_object ? run->totals : NULL};
    engine->run_timed(run->work->evaluator_work, run->poses + first * run->pose_width,
                      MIN(run->pose_count - first, STRETCH_POSES), &watch);
    double share = (double)(thread_ns() - thread_start) / (double)MAX(watch.last_ns - start, 1);
    if (!run->by_object)
        memcpy(run->totals, watch.stages, sizeof watch.stages);
    return MIN(share, 1);
}

// Adds to every ROUNDS-th entry of `times`.
static void time_round(const timing *run, double *times) {
    for (size_t first = 0; first < run->pose_count; first += STRETCH_POSES) {
        double share = 0;
        for (int attempt = 0; attempt < STRETCH_ATTEMPTS && share < UNINTERRUPTED_SHARE; attempt++)
            share = time_stretch(run, first);
        for (size_t i = 0; i < run->cost_count; i++)
            times[i * ROUNDS] +=
                share * (double)run->totals[i].ns - run->lap_ns * (double)run->totals[i].laps;
    }
}

static void time_poses(const peg_instance *instance, const float *poses, size_t count,
                       bool by_object, peg_cost *costs) {
    const peg_model_info *info = &instance->model->info;
    size_t cost_count = by_object ? info->object_count : STAGE_COUNT;
    g_autofree stopwatch_total *totals = g_new0(stopwatch_total, cost_count + 1);
    g_autofree double *times = g_new0(double, (cost_count * ROUNDS) + 1);
    timing run = {instance->work, poses,      count,  info->control_count,
                  by_object,      cost_count, totals, lap_cost()};
    for (size_t round = 0; round < ROUNDS; round++)
        time_round(&run, times + round);
    for (size_t i = 0; i < cost_count; i++)
        costs[i].ns = fmax(median(times + i * ROUNDS), 0) / (double)count;
}

static uint32_t points_moved(const rig_object *object) {
    if (object->kind == RIG_GLUE)
        return 2 * object->glue.pair_count;
    return object->kind == RIG_ROTATION ? 1 : object->point_count;
}

// What each pose calls for, whatever an evaluator could keep from the pose before.
static void count_work(const peg_model *model, const float *poses, size_t count, peg_cost *stages,
                       peg_cost *objects) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    for (size_t p = 0; p < count; p++) {
        g_autofree bool *used = g_new0(bool, rig->keyform_count + 1);
        live2d_mark_keyforms(model, poses + p * model->info.control_count, used);
        for (uint32_t i = 0; i < rig->object_count; i++) {
            uint32_t mixed = 0;
            for (size_t k = 0; k < model->objects[i].keyform_count; k++)
                mixed += used[model->objects[i].first_keyform + k];
            objects[i].keyforms += mixed;
            objects[i].points += mixed > 0 ? points_moved(&rig->objects[i]) : 0;
        }
    }
    for (uint32_t i = 0; i < rig->object_count; i++) {
        peg_cost *stage = &stages[STAGE_OF_KIND[rig->objects[i].kind]];
        stage->keyforms += objects[i].keyforms /= (double)count;
        stage->points += objects[i].points /= (double)count;
    }
}

bool live2d_profile(peg_instance *instance, const float *poses, size_t count, arena *memory,
                    peg_profile *profile, peg_cost *objects, peg_error *error) {
    const peg_model *model = instance->model;
    peg_cost *stages = ARENA_NEW(memory, peg_cost, STAGE_COUNT);
    if (!stages)
        return FAIL(error, PEG_ERROR_MEMORY, "not enough memory for a profile");
    for (size_t i = 0; i < STAGE_COUNT; i++)
        stages[i].name = STAGE_NAMES[i];
    profile->stages = stages;
    profile->stage_count = STAGE_COUNT;
    time_poses(instance, poses, count, false, stages);
    time_poses(instance, poses, count, true, objects);
    count_work(model, poses, count, stages, objects);
    return peg_instance_pose(instance, poses + (count - 1) * model->info.control_count, error);
}
