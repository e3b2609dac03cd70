// Timing the stages of a pose and then, in a pass of its own, each item of them.
#include "jmx/family.h"
#include "util/error.h"

#include <time.h>

enum { CLOCK_ROUNDS = 9, CLOCK_READS = 200 };

static double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

// Time passed since the last lap, less what reading the clock costs.
typedef struct stopwatch {
    double last, overhead;
} stopwatch;

static double lap(stopwatch *watch) {
    double before = watch->last;
    watch->last = now_ns();
    return watch->last - before - watch->overhead;
}

static stopwatch start_stopwatch(void) {
    stopwatch watch = {now_ns(), 0};
    double least = HUGE_VAL;
    for (int round = 0; round < CLOCK_ROUNDS; round++) {
        double total = 0;
        for (int i = 0; i < CLOCK_READS; i++)
            total += lap(&watch);
        least = MIN(least, total / CLOCK_READS);
    }
    watch.overhead = least;
    return watch;
}

static bool time_stages(peg_instance *instance, const float *pose, stopwatch *watch,
                        peg_cost *stages, peg_error *error) {
    lap(watch);
    bool ok = jmx_begin_pose(instance, pose, error);
    stages[0].ns += lap(watch);
    for (size_t i = 0; ok && i < POSE_STAGE_COUNT; i++) {
        ok = jmx_run_stage(instance->work, &pose_stages[i], error);
        stages[1 + i].ns += lap(watch);
    }
    return ok;
}

static bool time_objects(peg_instance *instance, const float *pose, stopwatch *watch,
                         peg_cost *objects, peg_error *error) {
    jmx_instance *work = instance->work;
    bool ok = jmx_begin_pose(instance, pose, error);
    lap(watch);
    for (const pose_stage *stage = pose_stages; stage < pose_stages + POSE_STAGE_COUNT; stage++) {
        for (size_t item = 0; ok && item < stage->count(work->rig); item++) {
            ok = stage->run(work, item, error);
            objects[stage->object(work->rig, item)].ns += lap(watch);
        }
    }
    return ok;
}

static void count_particle(void *context, G_GNUC_UNUSED const particle_visit *at) {
    peg_cost *cost = context;
    cost->points++;
}

static void count_work(const jmx_instance *work, peg_cost *stages, peg_cost *objects) {
    const jmx_rig *rig = work->rig;
    for (size_t i = 0; i < rig->joint_count; i++) {
        const ban_track *track = work->chosen.tracks[i];
        double keys = track ? (double)MIN(track->key_count, 2) : 0;
        objects[rig->joints[i].object].keyforms += keys;
        stages[STAGE_BONES].keyforms += keys;
    }
    for (size_t i = 0; i < rig->mesh_count; i++) {
        const jmx_mesh *mesh = &rig->meshes[i];
        double count = (double)mesh->file->vertex_count;
        objects[mesh->object].points += count;
        stages[STAGE_SKINNING].points += count;
        stages[STAGE_CLOTH].points += work->chosen.cloth && bms_is_cloth(mesh->file) ? count : 0;
    }
    for (size_t i = 0; i < rig->source_count; i++) {
        peg_cost particles = {0};
        effect_player_visit(&work->effects, i, count_particle, &particles);
        objects[rig->effects[rig->sources[i].effect].object].points += particles.points;
        stages[STAGE_EFFECTS].points += particles.points;
    }
}

static void take_means(peg_cost *costs, size_t count, size_t pose_count) {
    for (size_t i = 0; i < count; i++) {
        costs[i].ns = MAX(costs[i].ns, 0) / (double)pose_count;
        costs[i].points /= (double)pose_count;
        costs[i].keyforms /= (double)pose_count;
    }
}

bool jmx_profile(peg_instance *instance, const float *poses, size_t count, arena *memory,
                 peg_profile *profile, peg_cost *objects, peg_error *error) {
    const peg_model_info *info = &instance->model->info;
    peg_cost *stages = ARENA_NEW(memory, peg_cost, 1 + POSE_STAGE_COUNT);
    if (!stages)
        return FAIL(error, PEG_ERROR_MEMORY, "not enough memory for a profile");
    stages[0].name = "selection";
    for (size_t i = 0; i < POSE_STAGE_COUNT; i++)
        stages[1 + i].name = pose_stages[i].name;

    stopwatch watch = start_stopwatch();
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = time_stages(instance, poses + i * info->control_count, &watch, stages, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = time_objects(instance, poses + i * info->control_count, &watch, objects, error);
        count_work(instance->work, stages + 1, objects);
    }
    take_means(stages, 1 + POSE_STAGE_COUNT, count);
    take_means(objects, info->object_count, count);
    profile->stages = stages;
    profile->stage_count = 1 + POSE_STAGE_COUNT;
    if (!ok)
        instance->pose = NULL;
    return ok;
}
