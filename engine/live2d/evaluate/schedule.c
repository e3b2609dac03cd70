#include "live2d/evaluate/schedule.h"

#include <stdlib.h>

typedef struct control_set {
    uint64_t words[SCHEDULE_ROWS / 64];
} control_set;

static void add_control(control_set *set, size_t control) {
    set->words[control % SCHEDULE_ROWS / 64] |= (uint64_t)1 << control % 64;
}

static void add_set(control_set *set, const control_set *other) {
    for (size_t i = 0; i < G_N_ELEMENTS(set->words); i++)
        set->words[i] |= other->words[i];
}

static void enter_step(schedule *plan, schedule_section section, uint32_t step,
                       const control_set *controls) {
    size_t word = plan->first_word[section] + step / 64;
    uint64_t bit = (uint64_t)1 << step % 64;
    plan->due[word] |= bit;
    for (size_t i = 0; i < G_N_ELEMENTS(controls->words); i++) {
        for (uint64_t left = controls->words[i]; left; left &= left - 1)
            plan->rows[(64 * i + (size_t)__builtin_ctzll(left)) * plan->word_count + word] |= bit;
    }
}

static void enter_axes(schedule *plan, schedule_section section, const rig_axis *axes,
                       uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        control_set controls = {0};
        add_control(&controls, axes[i].parameter);
        enter_step(plan, section, i, &controls);
    }
}

static control_set binding_controls(const live2d_rig *rig, const rig_binding *binding) {
    control_set controls = {0};
    for (uint32_t i = 0; i < binding->axis_count; i++)
        add_control(&controls, rig->axes[binding->axes[i]].parameter);
    return controls;
}

// What an object's own keyforms, and those of all above it, depend on.
static void find_keyform_controls(const live2d_rig *rig, control_set *sets) {
    for (uint32_t i = 0; i < rig->object_count; i++) {
        const rig_object *object = &rig->objects[i];
        sets[i] = binding_controls(rig, &rig->bindings[object->binding]);
        for (uint32_t s = 0; s < object->shape_count; s++) {
            const rig_shape *shape = &rig->shapes[object->first_shape + s];
            add_control(&sets[i], shape->axis->parameter);
            for (uint32_t k = 0; k < shape->limit_count; k++)
                add_control(&sets[i], rig->limits[shape->limits[k]].parameter);
        }
        if (object->part != RIG_NONE)
            add_set(&sets[i], &sets[object->part]);
        if (object->deformer != RIG_NONE)
            add_set(&sets[i], &sets[object->deformer]);
    }
}

// Afterwards, because a part's opacity does not pass through its deformers.
static void add_opacity_controls(const live2d_rig *rig, control_set *sets) {
    for (uint32_t i = 0; i < rig->object_count; i++) {
        const rig_object *object = &rig->objects[i];
        if (object->kind == RIG_PART)
            add_control(&sets[i], rig->parameter_count + i);
        if (object->part != RIG_NONE && object->kind != RIG_WARP && object->kind != RIG_ROTATION)
            add_set(&sets[i], &sets[object->part]);
    }
}

static uint32_t find_leader(uint32_t *leaders, uint32_t mesh) {
    while (leaders[mesh] != mesh)
        mesh = leaders[mesh] = leaders[leaders[mesh]];
    return mesh;
}

// This spoils the meshes' own sets.
static void enter_glues(schedule *plan, const live2d_rig *rig, control_set *sets) {
    g_autofree uint32_t *leaders = g_new0(uint32_t, rig->meshes.end + 1);
    for (uint32_t i = rig->meshes.first; i < rig->meshes.end; i++)
        leaders[i] = i;
    for (uint32_t i = rig->glues.first; i < rig->glues.end; i++) {
        uint32_t leader = find_leader(leaders, rig->objects[i].glue.meshes[0]);
        uint32_t other = find_leader(leaders, rig->objects[i].glue.meshes[1]);
        leaders[other] = leader;
        add_set(&sets[leader], &sets[other]);
        add_set(&sets[leader], &sets[i]);
    }
    for (uint32_t i = rig->glues.first; i < rig->glues.end; i++)
        enter_step(plan, DUE_GLUES, i - rig->glues.first,
                   &sets[find_leader(leaders, rig->objects[i].glue.meshes[0])]);
}

static int compare_waves(const void *first, const void *second, void *waves) {
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    const uint64_t *wave_of = waves;
    return wave_of[a] != wave_of[b] ? (wave_of[a] < wave_of[b] ? -1 : 1) : (a > b) - (a < b);
}

// The upper half of a wave's number is odd for rotations and even for warps. The lower half counts
// warps within warps.
static void arrange_deformers(schedule *plan, const live2d_rig *rig) {
    uint32_t count = rig_range_size(rig->deformers);
    g_autofree uint64_t *wave_of = g_new0(uint64_t, rig->deformers.end + 1);
    for (uint32_t i = rig->deformers.first; i < rig->deformers.end; i++) {
        const rig_object *object = &rig->objects[i];
        uint64_t after = object->deformer == RIG_NONE ? 0 : wave_of[object->deformer];
        uint64_t round = after >> 32;
        if (object->kind == RIG_ROTATION)
            wave_of[i] = ((round + 1) | 1) << 32;
        else
            wave_of[i] = round % 2 ? (round + 1) << 32 : after + 1;
        plan->deformers[i - rig->deformers.first] = i;
    }
    qsort_r(plan->deformers, count, sizeof *plan->deformers, compare_waves, wave_of);
}

static void enter_objects(schedule *plan, schedule_section section, rig_range range,
                          const control_set *sets) {
    for (uint32_t i = range.first; i < range.end; i++)
        enter_step(plan, section, i - range.first, &sets[i]);
}

bool schedule_init(schedule *plan, const live2d_rig *rig, arena *memory) {
    uint32_t deformer_count = rig_range_size(rig->deformers);
    const uint32_t sizes[DUE_SECTION_COUNT] = {rig->axis_count,
                                               rig->shape_axis_count,
                                               rig->limit_count,
                                               rig->binding_count,
                                               rig->parts.end,
                                               deformer_count,
                                               rig_range_size(rig->meshes),
                                               rig_range_size(rig->glues),
                                               rig_range_size(rig->offscreens)};
    *plan = (schedule){.deformers = ARENA_NEW(memory, uint32_t, deformer_count)};
    for (size_t i = 0; i < DUE_SECTION_COUNT; i++)
        plan->first_word[i + 1] = plan->first_word[i] + (sizes[i] + 63) / 64;
    plan->word_count = (plan->first_word[DUE_SECTION_COUNT] + SCHEDULE_WORD_GROUP - 1) /
                       SCHEDULE_WORD_GROUP * SCHEDULE_WORD_GROUP;
    plan->due = ARENA_NEW(memory, uint64_t, plan->word_count);
    plan->rows =
        ARENA_NEW(memory, uint64_t, MIN(rig_control_count(rig), SCHEDULE_ROWS) * plan->word_count);
    g_autofree control_set *sets = g_try_new0(control_set, rig->object_count + 1);
    if (!plan->deformers || !plan->due || !plan->rows || !sets)
        return false;

    arrange_deformers(plan, rig);
    enter_axes(plan, DUE_AXES, rig->axes, rig->axis_count);
    enter_axes(plan, DUE_SHAPE_AXES, rig->shape_axes, rig->shape_axis_count);
    enter_axes(plan, DUE_LIMITS, rig->limits, rig->limit_count);
    for (uint32_t i = 0; i < rig->binding_count; i++) {
        control_set controls = binding_controls(rig, &rig->bindings[i]);
        enter_step(plan, DUE_BINDINGS, i, &controls);
    }
    find_keyform_controls(rig, sets);
    add_opacity_controls(rig, sets);
    enter_objects(plan, DUE_PARTS, rig->parts, sets);
    for (uint32_t i = 0; i < deformer_count; i++)
        enter_step(plan, DUE_DEFORMERS, i, &sets[plan->deformers[i]]);
    enter_objects(plan, DUE_MESHES, rig->meshes, sets);
    enter_objects(plan, DUE_OFFSCREENS, rig->offscreens, sets);
    enter_glues(plan, rig, sets);
    return true;
}
