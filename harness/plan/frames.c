// The frames of a case.
#include "picture/framing.h"
#include "plan/cases.h"
#include "plan/cover.h"
#include "plan/settle.h"

#include <math.h>
#include <string.h>

enum { REST_SIDES = 4 };

static skip_reason missing_control(const peg_model *model, const char *id) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    const peg_control *control = NULL;
    for (size_t i = 0; (control = peg_model_control(model, i)); i++)
        g_ptr_array_add(ids, (char *)control->id);
    g_ptr_array_add(ids, NULL);
    return (skip_reason){SKIP_NO_CONTROL, id,
                         .nearest = text_nearest(id, (const char *const *)ids->pdata)};
}

static bool takes_value(const peg_control *control, float value) {
    if (control->role != PEG_ROLE_CHOICE || value == control->rest)
        return true;
    for (size_t i = 0; i < control->key_count; i++) {
        if (control->keys[i] == value)
            return true;
    }
    return false;
}

skip_reason case_find_skip_reason(const case_spec *spec, const peg_model *model) {
    for (guint i = 0; i < spec->assignments->len; i++) {
        const assignment *item = &g_array_index(spec->assignments, assignment, i);
        const peg_control *control =
            peg_model_control(model, peg_model_find_control(model, item->id));
        if (!control)
            return missing_control(model, item->id);
        if (!takes_value(control, item->value))
            return (skip_reason){SKIP_NO_VALUE, item->id, .value = item->value};
    }
    for (guint i = spec->is_sweep; i < spec->axes->len; i++) {
        const char *id = g_array_index(spec->axes, case_axis, i).id;
        if (peg_model_find_control(model, id) == PEG_NONE)
            return missing_control(model, id);
    }
    return (skip_reason){0};
}

void case_apply_assignments(const case_spec *spec, const peg_model *model, float *pose) {
    for (guint i = 0; i < spec->assignments->len; i++) {
        const assignment *item = &g_array_index(spec->assignments, assignment, i);
        pose[peg_model_find_control(model, item->id)] = item->value;
    }
}

size_t case_axis_length(const case_axis *axis) {
    return axis->values->len > 0 ? axis->values->len : axis->steps;
}

static float turned(float start, size_t step, size_t steps) {
    return (float)fmod(start + 360.0 * (double)step / (double)steps, 360);
}

static float axis_value(const case_axis *axis, const peg_control *control, float base,
                        size_t step) {
    if (axis->values->len > 0)
        return g_array_index(axis->values, float, step);
    if (axis->turns)
        return turned(base, step, axis->steps);
    double from = isnan(axis->from) ? control->minimum : axis->from;
    double to = isnan(axis->to) ? control->maximum : axis->to;
    double fraction = axis->steps > 1 ? (double)step / (double)(axis->steps - 1) : 0;
    return (float)(from + (to - from) * fraction);
}

// Unlike a parameter, a clock that was held at its end would show a time that nobody asked for.
static bool check_times(const case_axis *axis, const peg_control *control, peg_error *error) {
    for (guint i = 0; control->role == PEG_ROLE_TIME && i < axis->values->len; i++) {
        float time = g_array_index(axis->values, float, i);
        if (time < control->minimum || time > control->maximum)
            return FAIL(error, PEG_ERROR_LIMIT, "the time %s is outside the limits of %s to %s",
                        format_float(time).text, format_float(control->minimum).text,
                        format_float(control->maximum).text);
    }
    return true;
}

bool case_grid_poses(const case_spec *spec, size_t sweep_control, const peg_model *model,
                     const float *base, peg_poses *poses, peg_error *error) {
    size_t count = 1;
    for (guint i = 0; i < spec->axes->len; i++)
        count *= case_axis_length(&g_array_index(spec->axes, case_axis, i));
    if (!peg_model_create_poses(model, count, base, poses, error))
        return false;
    size_t stride = count;
    for (guint i = 0; i < spec->axes->len; i++) {
        const case_axis *axis = &g_array_index(spec->axes, case_axis, i);
        size_t control =
            spec->is_sweep && i == 0 ? sweep_control : peg_model_find_control(model, axis->id);
        if (!check_times(axis, peg_model_control(model, control), error))
            return false;
        stride /= case_axis_length(axis);
        for (size_t row = 0; row < count; row++)
            pose_at(poses, row)[control] =
                axis_value(axis, peg_model_control(model, control), base[control],
                           row / stride % case_axis_length(axis));
    }
    return true;
}

// A model that can be turned is shown from each side.
static bool rest_poses(const peg_model *model, const float *base, peg_poses *poses,
                       peg_error *error) {
    size_t yaw = peg_model_find_role(model, PEG_ROLE_YAW);
    if (!peg_model_create_poses(model, yaw != PEG_NONE ? REST_SIDES : 1, base, poses, error))
        return false;
    for (size_t side = 1; side < poses->count; side++)
        pose_at(poses, side)[yaw] = turned(base[yaw], side, REST_SIDES);
    return true;
}

static bool extreme_poses(const peg_model *model, const float *base, peg_poses *poses,
                          peg_error *error) {
    if (!peg_model_create_poses(model, 2, base, poses, error))
        return false;
    for (size_t i = 0; i < poses->width; i++) {
        const peg_control *control = peg_model_control(model, i);
        if (control->kind == PEG_CONTROL_PARAMETER) {
            pose_at(poses, 0)[i] = control->minimum;
            pose_at(poses, 1)[i] = control->maximum;
        }
    }
    return true;
}

static bool lifetime_poses(const peg_model *model, const float *base, peg_poses *poses,
                           peg_error *error) {
    size_t time = peg_model_find_role(model, PEG_ROLE_TIME);
    const peg_control *clock = peg_model_control(model, time);
    if (!peg_model_create_poses(model, clock->key_count, base, poses, error))
        return false;
    for (size_t i = 0; i < poses->count; i++)
        pose_at(poses, i)[time] = clock->keys[i];
    return true;
}

static bool alternative_pose(const peg_model *model, size_t index, peg_poses *poses,
                             peg_error *error) {
    g_auto(peg_poses) all = {0};
    return peg_model_poses(model, PEG_POSES_ALTERNATIVES, &all, error) &&
           poses_copy(model, pose_at(&all, index), 1, poses, error);
}

// The trace has every frame. Unless the case says how many it wants, one frame stands for the
// rest: the middle of a motion, or an expression at its full effect.
static bool play(const test_case *test, const peg_model *model, const float *base,
                 case_frames *frames, peg_error *error) {
    const case_spec *spec = test->spec;
    bool moves = test->clip != PEG_NONE;
    peg_cue cues[] = {{.clip = test->clip}, {.clip = test->expression}};
    peg_play_options options = {.cues = moves ? cues : cues + 1,
                                .cue_count = (size_t)moves + (test->expression != PEG_NONE),
                                .base_pose = base,
                                .fps = (float)spec->fps,
                                .frame_count = spec->frames,
                                .no_physics = spec->physics < 0 ? !moves : !spec->physics};
    const peg_trace *trace = frames->trace = peg_model_play(model, &options, error);
    if (!trace)
        return false;
    if (spec->fps > 0 || spec->frames > 0 || trace->frame_count == 0)
        return poses_copy(model, trace->poses, trace->frame_count, &frames->poses, error);
    size_t frame = moves ? trace->frame_count / 2 : trace->frame_count - 1;
    size_t width = peg_model_get_info(model)->control_count;
    return poses_copy(model, trace->poses + frame * width, 1, &frames->poses, error);
}

static bool make_from_base(const test_case *test, const peg_model *model, const float *base,
                           case_frames *frames, peg_error *error) {
    const case_spec *spec = test->spec;
    peg_poses *poses = &frames->poses;
    switch (spec->kind) {
    case CASE_REST:
        return rest_poses(model, base, poses, error);
    case CASE_EXTREMES:
        return extreme_poses(model, base, poses, error);
    case CASE_LIFETIME:
        return lifetime_poses(model, base, poses, error);
    case CASE_KEYS:
        return peg_model_poses(model, PEG_POSES_KEYS, poses, error);
    case CASE_COVER:
        return cover_poses(model, poses, &frames->extra_count, error);
    case CASE_ALTERNATIVES:
        return alternative_pose(model, test->choice, poses, error);
    case CASE_GRID:
        return case_grid_poses(spec, test->choice, model, base, poses, error);
    case CASE_RANDOM:
        if (!peg_model_create_poses(model, spec->count, base, poses, error))
            return false;
        poses_randomise(model, spec->seed, poses);
        return true;
    case CASE_PHYSICS:
    case CASE_CLIPS:
    case CASE_PLAY:
        return play(test, model, base, frames, error);
    default:
        return true;
    }
}

bool case_frames_make(const test_case *test, const peg_model *model, case_frames *frames,
                      peg_error *error) {
    const case_spec *spec = test->spec;
    case_kind kind = spec->kind;
    bool settles = kind == CASE_GRID && spec->physics > 0;
    *frames = (case_frames){.from_rig = kind == CASE_EXTREMES || kind == CASE_KEYS ||
                                        kind == CASE_COVER || kind == CASE_RANDOM ||
                                        kind == CASE_LIFETIME ||
                                        (kind == CASE_GRID && spec->axes->len > 0 && !settles)};
    g_auto(peg_poses) base = {0};
    if (!peg_model_create_poses(model, 1, NULL, &base, error))
        return false;
    case_apply_assignments(spec, model, base.values);
    if (!make_from_base(test, model, base.values, frames, error))
        return false;
    // What the case sets stays set while the other parameters vary.
    for (size_t i = 0; (kind == CASE_RANDOM || kind == CASE_EXTREMES) && i < frames->poses.count;
         i++)
        case_apply_assignments(spec, model, pose_at(&frames->poses, i));
    return !settles || poses_settle(model, &frames->poses, error);
}

size_t case_frame_count(const test_case *test, const case_frames *frames) {
    bool only_traced = frames->trace && (test->settings.checks & ~CHECK_VALUES) == CHECK_TRACE;
    return only_traced ? frames->trace->frame_count : frames->poses.count;
}

void case_frames_clear(case_frames *frames) {
    peg_poses_free(&frames->poses);
    g_clear_pointer(&frames->trace, peg_trace_free);
}

bool case_aim(const case_spec *spec, const settings *chosen, const peg_model *model,
              const peg_poses *poses, peg_shot *shot, bool *fell_back, peg_error *error) {
    *shot = settings_shot(chosen);
    shot->view = spec->view;
    *fell_back = false;
    return spec->has_view || framing_fit_view(model, poses, chosen, &shot->view, fell_back, error);
}

bool case_shot(const case_spec *spec, const settings *chosen, const peg_model *model,
               const peg_poses *poses, peg_shot *shot, peg_error *error) {
    return case_aim(spec, chosen, model, poses, shot, &(bool){false}, error);
}
