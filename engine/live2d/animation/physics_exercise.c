#include "live2d/animation/physics.h"

#include "base/sort.h"

#include <math.h>
#include <string.h>

// Goldens hold traces made with these.
#define PHASE_SECONDS 0.2
enum { PHASE_MAXIMUM, PHASE_MINIMUM, PHASE_RELEASED, PHASE_COUNT };
enum { CLOSING_PHASES = 4 };

static int compare_ids(const void *a, const void *b, void *controls) {
    const peg_control *all = controls;
    return strcmp(all[*(const size_t *)a].id, all[*(const size_t *)b].id);
}

static bool list_inputs(const physics *world, animation_stage *on, physics_exercise *plan) {
    size_t *slots = ARENA_NEW(&on->memory, size_t, on->parameter_count);
    bool *taken = ARENA_NEW(&on->memory, bool, on->parameter_count);
    if (!slots || !taken)
        return false;
    for (size_t c = 0; c < world->chain_count; c++) {
        for (size_t i = 0; i < world->chains[c].input_count; i++) {
            size_t slot = world->chains[c].inputs[i].slot;
            if (!taken[slot])
                slots[plan->slot_count++] = slot;
            taken[slot] = true;
        }
    }
    sort_stably(slots, plan->slot_count, sizeof(size_t), compare_ids, on->model->controls);
    plan->slots = slots;
    return true;
}

bool physics_plan_exercise(const physics *world, animation_stage *on, float fps,
                           const peg_play_options *options, physics_exercise *plan) {
    *plan = (physics_exercise){.slots = options->stepped, .slot_count = options->stepped_count};
    if (plan->slot_count == 0 && !list_inputs(world, on, plan))
        return false;
    plan->phase_frames = (size_t)fmin(fmax(round(PHASE_SECONDS * fps), 1), PEG_MAX_FRAMES);
    plan->frame_count = 1 + (plan->slot_count * PHASE_COUNT + CLOSING_PHASES) * plan->phase_frames;
    return true;
}

void physics_exercise_step(const physics_exercise *plan, animation_stage *on, size_t frame) {
    // Frame 0 is left at rest, so that the first input takes a step like the others.
    if (frame == 0)
        return;
    size_t phase = (frame - 1) / plan->phase_frames;
    if (phase / PHASE_COUNT >= plan->slot_count || phase % PHASE_COUNT == PHASE_RELEASED)
        return;
    size_t slot = plan->slots[phase / PHASE_COUNT];
    if (slot == PEG_NONE)
        return;
    const peg_control *control = &on->model->controls[slot];
    on->values[slot] = phase % PHASE_COUNT == PHASE_MAXIMUM ? control->maximum : control->minimum;
}
