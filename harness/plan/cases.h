// The cases of one model, and their frames.
#ifndef PLAN_CASES_H
#define PLAN_CASES_H

#include "common/poses.h"
#include "plan/plan.h"
#include "plan/skip_reason.h"

typedef struct test_case {
    char *name;
    const case_spec *spec;
    settings settings; // all set; `checks` holds those that apply
    int kept_checks;   // further ones, which it makes only if it has their goldens
    skip_reason skip;  // if the case does not apply to this model, why not
    size_t clip;       // the motion, physics or action to play, or PEG_NONE
    size_t expression; // the same
    size_t choice;     // the control of a sweep, or the index of an alternative
} test_case;

typedef struct case_frames {
    peg_poses poses;
    peg_trace *trace; // if something was played
    // pegbar derived the poses from the rig, so an edited rig is compared in the stored ones.
    bool from_rig;
    size_t extra_count; // of the last poses, which the stored ones need not include
} case_frames;

// Of test_case, with unique names. Where suites or specs give the same name, the last one counts.
// The number of each spec that applies is appended to `applied`, of size_t, if there is one.
GPtrArray *cases_list(const run_plan *plan, const planned_model *planned, const peg_model *model,
                      GArray *applied, peg_error *error);

// Appends the cases of one spec, with `inherited` under its own settings and `overrides` over.
bool cases_expand(const case_spec *spec, const peg_model *model, const settings *inherited,
                  const settings *overrides, GPtrArray *cases, peg_error *error);
GPtrArray *cases_new_list(void);

// Whether it plays for a while and is gone, as an effect does. Such a model is mostly light.
bool model_has_lifetime(const peg_model *model);

// Whether a glob matches a clip's id, its name in the model, or the name of its file.
bool clip_matches(const peg_clip *clip, const char *glob);

// Why the model cannot take the spec's assignments and axes, if it cannot.
skip_reason case_find_skip_reason(const case_spec *spec, const peg_model *model);

// Sets the controls that the spec assigns. The model must have them.
void case_apply_assignments(const case_spec *spec, const peg_model *model, float *pose);

bool case_frames_make(const test_case *test, const peg_model *model, case_frames *frames,
                      peg_error *error);
// The frames that are checked: those of the trace, where nothing else is.
size_t case_frame_count(const test_case *test, const case_frames *frames);
void case_frames_clear(case_frames *frames);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(case_frames, case_frames_clear)

size_t case_axis_length(const case_axis *axis);

// Every combination of the spec's axes over `base`, with the last axis changing fastest.
// `sweep_control` stands in for the first axis of a sweep.
bool case_grid_poses(const case_spec *spec, size_t sweep_control, const peg_model *model,
                     const float *base, peg_poses *poses, peg_error *error);

// The size, background and camera for these poses.
bool case_shot(const case_spec *spec, const settings *chosen, const peg_model *model,
               const peg_poses *poses, peg_shot *shot, peg_error *error);

// The same, and whether it holds the content because the model lacks what was to be framed.
bool case_aim(const case_spec *spec, const settings *chosen, const peg_model *model,
              const peg_poses *poses, peg_shot *shot, bool *fell_back, peg_error *error);

#endif
