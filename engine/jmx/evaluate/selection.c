#include "jmx/evaluate/selection.h"

#include "util/error.h"

void selection_init(selection *chosen, const peg_model *model) {
    const jmx_rig *rig = model->rig;
    // One more where a resource takes a slice, since an empty array would be NULL.
    *chosen = (selection){.model = model,
                          .rig = rig,
                          .pose = g_new0(float, model->info.control_count),
                          .clips = g_new0(clip_choice, rig->part_count),
                          .tracks = g_new0(const ban_track *, rig->joint_count),
                          .active = g_new0(bool, rig->mod_count + 1),
                          .surfaces = g_new0(surface, rig->mesh_count + 1)};
}

void selection_clear(selection *chosen) {
    g_free(chosen->surfaces);
    g_free(chosen->active);
    g_free(chosen->tracks);
    g_free(chosen->clips);
    g_free(chosen->pose);
    *chosen = (selection){0};
}

int32_t pose_whole(const peg_model *model, const float *pose, size_t control) {
    const peg_control *range = &model->controls[control];
    return (int32_t)roundf(CLAMP(pose[control], range->minimum, range->maximum));
}

bool selection_matches(const selection *chosen, const float *pose) {
    for (size_t i = 0; i < chosen->model->info.control_count; i++) {
        if (chosen->model->controls[i].kind == PEG_CONTROL_OPTION && pose[i] != chosen->pose[i])
            return false;
    }
    return chosen->made;
}

static const bsr_action *find_action(const bsr_file *file, const char *group, uint32_t action) {
    const bsr_action *last = NULL;
    for (size_t i = 0; i < file->group_count; i++) {
        if (!g_str_equal(file->groups[i].name, group))
            continue;
        for (size_t k = 0; k < file->groups[i].action_count; k++) {
            if (file->groups[i].actions[k].action == action)
                last = &file->groups[i].actions[k];
        }
    }
    return last;
}

clip_choice choose_clip(const jmx_part *part, const char *group, uint32_t action) {
    clip_choice choice = {.group = group, .action = action};
    const bsr_action *entry = find_action(part->file, group, action);
    if (!entry) {
        choice.group = DEFAULT_GROUP;
        entry = find_action(part->file, DEFAULT_GROUP, action);
    }
    if (!entry || (size_t)entry->clip >= part->file->clip_count)
        return choice;
    const jmx_clip *named = &part->clips[entry->clip];
    choice.clip = named->file ? named : NULL;
    choice.damaged = named->origin.damage ? named : NULL;
    return choice;
}

clip_choice choose_first_clip(const peg_model *model, const float *pose) {
    const jmx_rig *rig = model->rig;
    if (rig->part_count == 0 || pose_whole(model, pose, CONTROL_BIND))
        return (clip_choice){.group = DEFAULT_GROUP};
    size_t group = 0;
    while (group < rig->group_count && !pose_whole(model, pose, CONTROL_FIRST_GROUP + group))
        group++;
    return choose_clip(
        rig->parts, group < rig->group_count ? rig->parts->file->groups[group].name : DEFAULT_GROUP,
        (uint32_t)pose_whole(model, pose, CONTROL_ACTION));
}

static void match_tracks(selection *chosen, size_t index) {
    const jmx_part *part = &chosen->rig->parts[index];
    const jmx_clip *clip = chosen->clips[index].clip;
    for (size_t i = 0; clip && part->skeleton && i < clip->file->track_count; i++) {
        const ban_track *track = &clip->file->tracks[i];
        size_t bone = bsk_find_bone(part->skeleton, track->bone);
        if (bone != PEG_NONE && track->key_count > 0)
            chosen->tracks[part->bone_joints[bone]] = track;
    }
}

static void activate_mods(selection *chosen, size_t index) {
    const jmx_part *part = &chosen->rig->parts[index];
    const jmx_mod *mods = chosen->rig->mods + part->first_mod;
    bool *active = chosen->active + part->first_mod;
    const clip_choice *playing = &chosen->clips[index];
    bool exclusive = false;
    for (size_t i = 0; i < part->mod_count; i++) {
        const bsr_set *set = mods[i].set;
        bool plays = set->type == SET_ANIMATION && playing->clip &&
                     (uint32_t)set->action == playing->action &&
                     g_str_equal(set->name, playing->group);
        exclusive |= plays && mods[i].data->exclusive;
        active[i] = plays || (mods[i].control != PEG_NONE &&
                              pose_whole(chosen->model, chosen->pose, mods[i].control));
    }
    for (size_t i = 0; i < part->mod_count; i++)
        active[i] |= mods[i].set->type == SET_AMBIENT && !exclusive;
}

static void apply_mod(const jmx_mod *mod, surface *target) {
    mod_kind kind = mod->data->kind;
    if (kind == MOD_ENV_MAP)
        target->cutting_env_map = mod;
    if (mod->data->material != -1 && (uint32_t)mod->data->material != target->material_index)
        return;
    if (kind == MOD_MTRL)
        target->mtrl = mod;
    else if (kind == MOD_TEX_ANI)
        target->tex_ani = mod;
    else if (kind == MOD_MULTI_TEX || kind == MOD_MULTI_TEX_REV)
        target->multi_tex = mod;
    else if (kind == MOD_ENV_MAP)
        target->env_map = mod;
    else if (kind == MOD_BUMP_ENV)
        target->bump_env = mod;
}

static const jmx_skin *choose_skin(const jmx_part *part, uint32_t id) {
    for (size_t i = 0; i < part->file->material_set_count; i++) {
        if (part->skins[i].id == id)
            return &part->skins[i];
    }
    return part->file->material_set_count > 0 ? part->skins : NULL;
}

static void choose_surfaces(selection *chosen, size_t index) {
    static const uint32_t order[] = {SET_AMBIENT, SET_NAMED, SET_ANIMATION};
    const jmx_part *part = &chosen->rig->parts[index];
    surface *surfaces = chosen->surfaces + part->first_mesh;
    const jmx_skin *skin =
        choose_skin(part, (uint32_t)pose_whole(chosen->model, chosen->pose, CONTROL_SKIN));
    for (size_t i = 0; i < part->mesh_count; i++) {
        size_t material = skin ? skin->mesh_materials[i] : PEG_NONE;
        surfaces[i] =
            (surface){.material = material == PEG_NONE ? NULL : &skin->materials[material],
                      .material_index = material};
    }
    for (size_t pass = 0; pass < G_N_ELEMENTS(order); pass++) {
        for (size_t m = part->first_mod; m < part->first_mod + part->mod_count; m++) {
            const jmx_mod *mod = &chosen->rig->mods[m];
            if (!chosen->active[m] || mod->set->type != order[pass])
                continue;
            for (size_t i = 0; i < part->mesh_count; i++)
                apply_mod(mod, &surfaces[i]);
        }
    }
}

static bool choose_glow(selection *chosen, peg_error *error) {
    const jmx_glow *glow = &chosen->rig->glow;
    int32_t type = pose_whole(chosen->model, chosen->pose, CONTROL_GLOW_TYPE);
    int32_t level = pose_whole(chosen->model, chosen->pose, CONTROL_GLOW_LEVEL);
    if (type >= 0 && !glow->table)
        return FAIL(error, glow->problem_code, "%s: cannot glow: %s", chosen->rig->origin.path,
                    glow->problem);
    chosen->glow_row =
        type < 0 ? PEG_NONE : glow_table_find(glow->table, (uint32_t)type, (uint32_t)level);
    if (chosen->glow_row != PEG_NONE && glow->styles[chosen->glow_row].texture == PEG_NONE)
        return FAIL(error, PEG_ERROR_MISSING, "%s: cannot glow: %s is not in Data; add it",
                    chosen->rig->origin.path, glow->table->rows[chosen->glow_row].texture);
    return true;
}

bool selection_check_clip(const selection *chosen, peg_error *error) {
    const jmx_clip *damaged = chosen->rig->part_count > 0 ? chosen->clips[0].damaged : NULL;
    return !damaged ||
           FAIL(error, damaged->origin.damage->code, "%s", damaged->origin.damage->message);
}

// Every still picture plays the default action, so there the bind pose stands in for a damaged
// clip.
static bool is_default_action(const selection *chosen) {
    return chosen->rig->part_count == 0 ||
           (chosen->clips[0].action == 0 && g_str_equal(chosen->clips[0].group, DEFAULT_GROUP));
}

bool selection_make(selection *chosen, const float *pose, peg_error *error) {
    const jmx_rig *rig = chosen->rig;
    memcpy(chosen->pose, pose, chosen->model->info.control_count * sizeof *pose);
    chosen->night = pose_whole(chosen->model, pose, CONTROL_NIGHT);
    chosen->cloth = pose_whole(chosen->model, pose, CONTROL_CLOTH);
    for (size_t i = 0; i < rig->joint_count; i++)
        chosen->tracks[i] = NULL;
    for (size_t i = 0; i < rig->part_count; i++) {
        chosen->clips[i] = i == 0 ? choose_first_clip(chosen->model, pose)
                                  : choose_clip(&rig->parts[i], DEFAULT_GROUP, 0);
        match_tracks(chosen, i);
        activate_mods(chosen, i);
        choose_surfaces(chosen, i);
    }
    chosen->made = (is_default_action(chosen) || selection_check_clip(chosen, error)) &&
                   choose_glow(chosen, error);
    return chosen->made;
}

uint64_t selection_trigger(const selection *chosen, const jmx_mod *mod, uint32_t at_ms,
                           size_t nth) {
    if (mod->set->type != SET_ANIMATION)
        return nth == 0 ? at_ms : NEVER;
    const ban_file *clip = chosen->clips[mod->part].clip->file;
    uint32_t duration = (uint32_t)MAX(clip->duration, 0);
    if (clip->cyclic && duration > 0)
        return at_ms < duration ? at_ms + (uint64_t)nth * duration : NEVER;
    return nth == 0 && at_ms <= duration ? at_ms : NEVER;
}
