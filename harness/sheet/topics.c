#include "sheet/topics.h"

#include "common/families.h"

#include <math.h>

// Odd numbers of steps have one in the middle of the range.
enum { STRIP_STEPS = 8, SWEEP_STEPS = 7, GRID_STEPS = 5, OVERVIEW_SWEEPS = 3 };

typedef struct chooser {
    const peg_model *model;
    size_t steps; // 0 unless given
    const GArray *assignments;
    chosen_cases *chosen;
} chooser;

bool sheet_topics_given(const sheet_topics *topics) {
    return topics->expressions || topics->motions || topics->turntable || topics->sweeps ||
           topics->grids || topics->cases;
}

static case_spec *add_spec(const chooser *state, case_kind kind) {
    case_spec *spec = case_spec_new(kind);
    for (guint i = 0; i < state->assignments->len; i++) {
        const assignment *item = &g_array_index(state->assignments, assignment, i);
        if (peg_model_find_control(state->model, item->id) != PEG_NONE)
            case_spec_assign(spec, "", item->id, item->value);
    }
    g_ptr_array_add(state->chosen->specs, spec);
    return spec;
}

static case_axis *add_axis(const chooser *state, case_spec *spec, const char *id, size_t steps) {
    case_axis *axis = case_spec_add_axis(spec, id);
    axis->steps = state->steps > 0 ? state->steps : steps;
    return axis;
}

static bool has_clips(const peg_model *model, peg_clip_kind kind) {
    const peg_clip *clip = NULL;
    for (size_t i = 0; (clip = peg_model_clip(model, i)); i++) {
        if (clip->kind == kind)
            return true;
    }
    return false;
}

static void add_still(const chooser *state) {
    add_spec(state, CASE_GRID)->name = g_strdup(REST_LABEL);
}

static void add_turntable(const chooser *state) {
    case_spec *spec = add_spec(state, CASE_GRID);
    const char *yaw = families_find_pose_option(PEG_OPTION_TURNTABLE)->controls[0];
    case_spec_assign(spec, "", yaw, 0);
    add_axis(state, spec, yaw, STRIP_STEPS)->turns = true;
}

static void add_motions(const chooser *state) {
    if (has_clips(state->model, PEG_CLIP_ACTION))
        add_spec(state, CASE_CLIPS);
    else
        add_spec(state, CASE_PLAY)->motion = "*";
}

static void add_sweep(const chooser *state, const char *glob) {
    case_spec *spec = add_spec(state, CASE_GRID);
    spec->is_sweep = true;
    state->chosen->strip_frames = add_axis(state, spec, glob, SWEEP_STEPS)->steps;
}

static void add_grid(const chooser *state, const char *pair) {
    case_spec *spec = add_spec(state, CASE_GRID);
    g_auto(GStrv) ids = g_strsplit(pair, ",", 2);
    for (size_t i = 0; ids[i]; i++)
        add_axis(state, spec, g_strstrip(ids[i]), GRID_STEPS);
}

typedef struct mover {
    const char *id;
    double travel; // of all vertices, from one end of its range to the other
} mover;

static double measure_travel(const peg_model *model, peg_instance *instance, size_t parameter) {
    const peg_model_info *info = peg_model_get_info(model);
    size_t count = info->vertex_count * info->dimensions;
    g_autofree float *pose = g_new(float, info->control_count);
    peg_model_rest_pose(model, pose);
    pose[parameter] = peg_model_control(model, parameter)->minimum;
    const peg_frame *frame = peg_instance_pose(instance, pose, NULL);
    g_autofree float *start = frame ? g_memdup2(frame->vertices, count * sizeof(float)) : NULL;
    pose[parameter] = peg_model_control(model, parameter)->maximum;
    frame = peg_instance_pose(instance, pose, NULL);
    double travel = 0;
    for (size_t i = 0; start && frame && i < count; i++)
        travel += fabsf(frame->vertices[i] - start[i]);
    return travel;
}

static int furthest_first(const void *first, const void *second) {
    double excess = ((const mover *)second)->travel - ((const mover *)first)->travel;
    return (excess > 0) - (excess < 0);
}

static void add_main_sweeps(const chooser *state) {
    const peg_model *model = state->model;
    g_autoptr(peg_instance) instance = peg_instance_create(model, PEG_SIMD_AUTO, NULL);
    g_autoptr(GArray) movers = g_array_new(FALSE, FALSE, sizeof(mover));
    const peg_control *control = NULL;
    for (size_t i = 0; instance && (control = peg_model_control(model, i)); i++) {
        if (control->kind == PEG_CONTROL_PARAMETER && control->key_count > 1)
            g_array_append_vals(movers,
                                (mover[]){{control->id, measure_travel(model, instance, i)}}, 1);
    }
    g_array_sort(movers, furthest_first);
    for (guint i = 0; i < MIN(movers->len, OVERVIEW_SWEEPS); i++)
        add_sweep(state, g_array_index(movers, mover, i).id);
}

static void add_overview(const chooser *state) {
    const peg_model *model = state->model;
    if (peg_model_find_role(model, PEG_ROLE_YAW) != PEG_NONE)
        add_turntable(state);
    else
        add_still(state);
    // Each alternative is a whole pose, which has no room for what the user sets.
    if (state->assignments->len == 0)
        add_spec(state, CASE_ALTERNATIVES);
    add_spec(state, CASE_PLAY)->expression = "*";
    if (has_clips(model, PEG_CLIP_MOTION) || has_clips(model, PEG_CLIP_ACTION))
        add_motions(state);
    else
        add_main_sweeps(state);
}

static void add_asked(const chooser *state, const sheet_topics *topics) {
    if (topics->turntable)
        add_turntable(state);
    if (topics->expressions && has_clips(state->model, PEG_CLIP_EXPRESSION))
        add_still(state);
    if (topics->expressions)
        add_spec(state, CASE_PLAY)->expression = "*";
    if (topics->motions)
        add_motions(state);
    for (size_t i = 0; topics->sweeps && topics->sweeps[i]; i++)
        add_sweep(state, topics->sweeps[i]);
    for (size_t i = 0; topics->grids && topics->grids[i]; i++)
        add_grid(state, topics->grids[i]);
}

static bool add_matching_cases(char *const *globs, const run_plan *plan,
                               const planned_model *planned, const peg_model *model,
                               GPtrArray *cases, peg_error *error) {
    g_autoptr(GPtrArray) all = cases_list(plan, planned, model, NULL, error);
    for (size_t g = 0; all && globs[g]; g++) {
        for (guint i = 0; i < all->len;) {
            const test_case *test = all->pdata[i];
            g_autofree char *full_name = g_strconcat(planned->key, ":", test->name, NULL);
            bool has_frames = test->spec->kind != CASE_INTERFACE &&
                              test->spec->kind != CASE_VALUES && test->spec->kind != CASE_TEXTURES;
            if (has_frames &&
                text_matches(globs[g], strchr(globs[g], ':') ? full_name : test->name))
                g_ptr_array_add(cases, g_ptr_array_steal_index(all, i));
            else
                i++;
        }
    }
    return all != NULL;
}

bool topics_choose(const sheet_topics *topics, const run_plan *plan, const planned_model *planned,
                   const peg_model *model, chosen_cases *chosen, peg_error *error) {
    *chosen = (chosen_cases){cases_new_list(),
                             g_ptr_array_new_with_free_func((GDestroyNotify)case_spec_free),
                             topics->steps > 0 ? topics->steps : STRIP_STEPS};
    chooser state = {model, topics->steps, topics->assignments, chosen};
    if (sheet_topics_given(topics))
        add_asked(&state, topics);
    else
        add_overview(&state);
    for (guint i = 0; i < chosen->specs->len; i++) {
        if (!cases_expand(chosen->specs->pdata[i], model, &settings_unset, &settings_unset,
                          chosen->cases, error))
            return false;
    }
    return !topics->cases ||
           add_matching_cases(topics->cases, plan, planned, model, chosen->cases, error);
}

void chosen_cases_clear(chosen_cases *chosen) {
    g_clear_pointer(&chosen->cases, g_ptr_array_unref);
    g_clear_pointer(&chosen->specs, g_ptr_array_unref);
}
