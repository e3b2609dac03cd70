// What a pose selects, apart from the time and the camera: clips, skins and active mods.
#ifndef JMX_EVALUATE_SELECTION_H
#define JMX_EVALUATE_SELECTION_H

#include "jmx/rig/rig.h"

#define NEVER UINT64_MAX

// The clip that an action plays, and the group in which it was found.
typedef struct clip_choice {
    const jmx_clip *clip; // NULL for the bind pose
    const char *group;
    uint32_t action;
    const jmx_clip *damaged; // what it would have played, or NULL
} clip_choice;

// A mesh's material, and the mods that win on it. Any of them may be NULL.
typedef struct surface {
    const jmx_material *material;
    size_t material_index;
    const jmx_mod *mtrl, *tex_ani, *multi_tex, *env_map, *bump_env;
    const jmx_mod *cutting_env_map; // the last in the resource, whichever material it names
} surface;

typedef struct selection {
    const peg_model *model;
    const jmx_rig *rig;
    float *pose; // the one that this was made from
    bool made;
    bool night, cloth;
    size_t glow_row;
    clip_choice *clips;       // per part
    const ban_track **tracks; // per joint
    bool *active;             // per mod
    surface *surfaces;        // per mesh
} selection;

void selection_init(selection *chosen, const peg_model *model);
void selection_clear(selection *chosen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(selection, selection_clear)

// Whether a pose selects the same as the one before.
bool selection_matches(const selection *chosen, const float *pose);
bool selection_make(selection *chosen, const float *pose, peg_error *error);

// Fails if the clip that was asked for is damaged.
bool selection_check_clip(const selection *chosen, peg_error *error);

// A control's value as a whole number within its range.
int32_t pose_whole(const peg_model *model, const float *pose, size_t control);

clip_choice choose_clip(const jmx_part *part, const char *group, uint32_t action);

// The clip that a pose asks of the first resource.
clip_choice choose_first_clip(const peg_model *model, const float *pose);

// When something at `at_ms` in an active mod happens for the `nth` time, counted from 0; or NEVER.
uint64_t selection_trigger(const selection *chosen, const jmx_mod *mod, uint32_t at_ms, size_t nth);

#endif
