// Times an instance's own evaluator twice: by stage, then by object.
#include "base/error.h"
#include "live2d/puppet.h"

#include <math.h>
#include <stdlib.h>

// Times are medians of several rounds, which leaves out what other processes took.
enum { ROUNDS = 5, CLOCK_SAMPLES = 200 };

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

// Times either the stages or the objects, which are `cost_count`.
static void time_poses(const live2d_instance *work, const float *poses, size_t count,
                       bool by_object, peg_cost *costs, size_t cost_count) {
    double lap_ns = lap_cost();
    g_autofree double *times = g_new(double, (cost_count * ROUNDS) + 1);
    for (size_t round = 0; round < ROUNDS; round++) {
        g_autofree stopwatch_total *objects =
            by_object ? g_new0(stopwatch_total, cost_count + 1) : NULL;
        stopwatch watch = {.last_ns = stopwatch_now(), .objects = objects};
        work->evaluator->run_timed(work->evaluator_work, poses, count, &watch);
        const stopwatch_total *totals = by_object ? objects : watch.stages;
        for (size_t i = 0; i < cost_count; i++)
            times[i * ROUNDS + round] = (double)totals[i].ns - (double)totals[i].laps * lap_ns;
    }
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
    time_poses(instance->work, poses, count, false, stages, STAGE_COUNT);
    time_poses(instance->work, poses, count, true, objects, model->info.object_count);
    count_work(model, poses, count, stages, objects);
    return peg_instance_pose(instance, poses + (count - 1) * model->info.control_count, error);
}
