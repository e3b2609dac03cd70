// Times an instance's own evaluator twice: by stage, then by object.
#include "base/error.h"
#include "live2d/puppet.h"

#include <math.h>

// Times are the least of several rounds, which leaves out what other processes took.
enum { ROUNDS = 5, CLOCK_SAMPLES = 200 };

static const char *const STAGE_NAMES[STAGE_COUNT] = {"weights", "parts", "deformers",
                                                     "meshes",  "glue",  "order"};
static const evaluation_stage STAGE_OF_KIND[] = {
    [RIG_PART] = STAGE_PARTS,  [RIG_WARP] = STAGE_DEFORMERS, [RIG_ROTATION] = STAGE_DEFORMERS,
    [RIG_MESH] = STAGE_MESHES, [RIG_GLUE] = STAGE_GLUE,      [RIG_OFFSCREEN] = STAGE_ORDER};

static double lap_cost(void) {
    double least = HUGE_VAL;
    for (int round = 0; round < ROUNDS; round++) {
        stopwatch watch = {.last_ns = stopwatch_now()};
        for (int i = 0; i < CLOCK_SAMPLES; i++)
            stopwatch_lap(&watch, watch.stages);
        least = MIN(least, (double)watch.stages[0].ns / CLOCK_SAMPLES);
    }
    return least;
}

static void keep_least(peg_cost *costs, const stopwatch_total *totals, size_t count,
                       size_t pose_count, double lap_ns, bool is_first) {
    for (size_t i = 0; i < count; i++) {
        double ns =
            MAX((double)totals[i].ns - (double)totals[i].laps * lap_ns, 0) / (double)pose_count;
        costs[i].ns = is_first ? ns : MIN(costs[i].ns, ns);
    }
}

static void time_poses(const live2d_instance *work, const live2d_rig *rig, const float *poses,
                       size_t count, peg_cost *stages, peg_cost *objects) {
    double lap_ns = lap_cost();
    for (int round = 0; round < ROUNDS; round++) {
        stopwatch watch = {.last_ns = stopwatch_now()};
        work->evaluator->run_timed(work->evaluator_work, poses, count, &watch);
        keep_least(stages, watch.stages, STAGE_COUNT, count, lap_ns, round == 0);
    }
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree stopwatch_total *totals = g_new0(stopwatch_total, rig->object_count + 1);
        stopwatch watch = {.last_ns = stopwatch_now(), .objects = totals};
        work->evaluator->run_timed(work->evaluator_work, poses, count, &watch);
        keep_least(objects, totals, rig->object_count, count, lap_ns, round == 0);
    }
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
    time_poses(instance->work, &live2d_of(model)->rig, poses, count, stages, objects);
    count_work(model, poses, count, stages, objects);
    return peg_instance_pose(instance, poses + (count - 1) * model->info.control_count, error);
}
