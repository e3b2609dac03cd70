// What can be posed and played.
#include "jmx/effect/lifetime.h"
#include "jmx/family.h"
#include "util/error.h"

// Late enough for effects to have grown and textures to have moved, and off the round times at
// which a looping animation is back where it began.
#define REST_TIME_MS 730.0F
// A three-quarter view from slightly above, in which no axis-aligned card is edge-on.
#define REST_YAW 25.0F
#define REST_PITCH 10.0F

// Up to here a float holds every whole number.
enum { MAX_WHOLE = 1 << 24, MAX_STATES = 1024 };

static int compare_floats(const void *first, const void *second) {
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

static void add_key(GArray *keys, uint32_t value) {
    float key = (float)value;
    if (value <= MAX_WHOLE)
        g_array_append_val(keys, key);
}

// Empties `keys`.
static void set_keys(peg_model *model, peg_control *control, GArray *keys) {
    g_array_sort(keys, compare_floats);
    float *unique = RIG_TABLE(model, float, keys->len);
    for (guint i = 0; i < keys->len; i++) {
        float key = g_array_index(keys, float, i);
        if (control->key_count == 0 || unique[control->key_count - 1] != key)
            unique[control->key_count++] = key;
    }
    control->keys = unique;
    g_array_set_size(keys, 0);
}

static void publish_keys(peg_model *model, const jmx_rig *rig) {
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(float));
    for (size_t i = 0; i < rig->part_count; i++) {
        for (size_t k = 0; k < rig->parts[i].file->material_set_count; k++)
            add_key(keys, rig->parts[i].skins[k].id);
    }
    peg_control *skin = &model->controls[CONTROL_SKIN];
    skin->rest = skin->rig_default = keys->len > 0 ? g_array_index(keys, float, 0) : 0;
    set_keys(model, skin, keys);

    for (size_t i = 0; i < rig->group_count; i++) {
        const bsr_group *group = &rig->parts[0].file->groups[i];
        for (size_t k = 0; k < group->action_count; k++)
            add_key(keys, group->actions[k].action);
    }
    set_keys(model, &model->controls[CONTROL_ACTION], keys);

    for (size_t i = 0; rig->glow.table && i < rig->glow.table->row_count; i++)
        add_key(keys, rig->glow.table->rows[i].type);
    set_keys(model, &model->controls[CONTROL_GLOW_TYPE], keys);
}

// A lone effect is at rest when it shows, and its keys are spread over the time for which it does.
static void publish_lifetime(peg_model *model, jmx_rig *rig) {
    enum { KEYS = 8 };
    peg_control *time = &model->controls[CONTROL_TIME];
    effect_lifetime life = effect_measure(rig->effects, (uint32_t)REST_TIME_MS / JMX_STEP_MS);
    rig->lifetime_ms = life.last * JMX_STEP_MS;
    rig->dies_out = !life.is_endless;
    if (!life.shows_when_asked)
        time->rest = (float)(life.fullest * JMX_STEP_MS);
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(float));
    for (uint32_t i = 0; i < KEYS; i++)
        add_key(keys, (life.first + (life.last - life.first) * i / (KEYS - 1)) * JMX_STEP_MS);
    set_keys(model, time, keys);
}

static peg_control make_control(const char *id, peg_control_kind kind, float minimum, float maximum,
                                float rest) {
    return (peg_control){.id = id,
                         .kind = kind,
                         .minimum = minimum,
                         .maximum = maximum,
                         .rest = rest,
                         .rig_default = rest};
}

static size_t add_switch(peg_model *model, GHashTable *taken, const char *prefix,
                         const char *name) {
    g_autofree char *id = g_strconcat(prefix, name, NULL);
    model->controls[model->info.control_count] =
        make_control(model_unique_id(model, taken, id), PEG_CONTROL_OPTION, 0, 1, 0);
    return model->info.control_count++;
}

static int compare_set_names(const void *first, const void *second) {
    return strcmp((*(const jmx_mod *const *)first)->set->name,
                  (*(const jmx_mod *const *)second)->set->name);
}

bool publish_controls(peg_model *model, jmx_rig *rig, peg_error *error) {
    const peg_control fixed[CONTROL_FIRST_GROUP] = {
        [CONTROL_TIME] =
            make_control("time", PEG_CONTROL_PARAMETER, 0, JMX_MAX_TIME_MS, REST_TIME_MS),
        [CONTROL_ACTION] = make_control("action", PEG_CONTROL_OPTION, 0, MAX_WHOLE, 0),
        [CONTROL_SKIN] = make_control("skin", PEG_CONTROL_OPTION, 0, MAX_WHOLE, 0),
        [CONTROL_NIGHT] = make_control("night", PEG_CONTROL_OPTION, 0, 1, 0),
        [CONTROL_CLOTH] = make_control("cloth", PEG_CONTROL_OPTION, 0, 1, 1),
        [CONTROL_GLOW_TYPE] = make_control("glow/type", PEG_CONTROL_OPTION, -1, MAX_WHOLE, -1),
        [CONTROL_GLOW_LEVEL] = make_control("glow/level", PEG_CONTROL_OPTION, 0, MAX_WHOLE, 0),
        [CONTROL_YAW] = make_control("yaw", PEG_CONTROL_CAMERA, -360, 360, REST_YAW),
        [CONTROL_PITCH] = make_control("pitch", PEG_CONTROL_CAMERA, -90, 90, REST_PITCH),
        [CONTROL_BIND] = make_control("bind", PEG_CONTROL_OPTION, 0, 1, 0),
    };
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    for (size_t i = 0; i < rig->mod_count; i++) {
        if (rig->mods[i].set->type == SET_NAMED)
            g_ptr_array_add(named, &rig->mods[i]);
    }
    g_ptr_array_sort(named, compare_set_names);
    rig->group_count = rig->part_count > 0 ? rig->parts[0].file->group_count : 0;
    model->controls =
        RIG_TABLE(model, peg_control, CONTROL_FIRST_GROUP + rig->group_count + named->len);
    memcpy(model->controls, fixed, sizeof fixed);
    model->controls[CONTROL_TIME].rig_default = 0;
    model->controls[CONTROL_TIME].role = PEG_ROLE_TIME;
    model->controls[CONTROL_ACTION].role = model->controls[CONTROL_SKIN].role = PEG_ROLE_CHOICE;
    model->controls[CONTROL_YAW].role = PEG_ROLE_YAW;
    model->controls[CONTROL_PITCH].role = PEG_ROLE_PITCH;
    model->info.control_count = CONTROL_FIRST_GROUP;
    publish_keys(model, rig);
    if (rig->kind == RIG_EFFECT && rig->effect_count > 0)
        publish_lifetime(model, rig);

    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < rig->group_count; i++)
        add_switch(model, taken, "group/", rig->parts[0].file->groups[i].name);
    const jmx_mod *before = NULL;
    for (guint i = 0; i < named->len; i++) {
        jmx_mod *mod = g_ptr_array_index(named, i);
        mod->control = before && g_str_equal(before->set->name, mod->set->name)
                           ? before->control
                           : add_switch(model, taken, "state/", mod->set->name);
        before = mod;
    }
    size_t states = model->info.control_count - CONTROL_FIRST_GROUP - rig->group_count;
    return states <= MAX_STATES ||
           FAIL(error, PEG_ERROR_LIMIT, "%s: %zu named states is over the limit of %d in a model",
                rig->origin.path, states, MAX_STATES);
}

static void add_clip(peg_model *model, jmx_rig *rig, GHashTable *taken, const char *group,
                     jmx_action action, const char *path) {
    const char *id = arena_printf(&model->memory, "%s/%u", group, action.action);
    if (!g_hash_table_add(taken, (char *)id))
        return;
    rig->actions[model->info.clip_count] = action;
    model->clips[model->info.clip_count++] =
        (peg_clip){.kind = PEG_CLIP_ACTION,
                   .id = id,
                   .path = path,
                   .is_idle = action.group_control == PEG_NONE && action.action == 0};
}

static bool moves_without_a_clip(const jmx_rig *rig) {
    if (rig->kind == RIG_EFFECT)
        return rig->effect_count > 0;
    for (size_t i = 0; i < rig->mod_count; i++) {
        mod_kind kind = rig->mods[i].data->kind;
        if (kind == MOD_MTRL || kind == MOD_TEX_ANI || kind == MOD_PARTICLE || kind == MOD_SOUND)
            return true;
    }
    for (size_t i = 1; i < rig->part_count; i++) {
        if (choose_clip(&rig->parts[i], DEFAULT_GROUP, 0).clip)
            return true;
    }
    return false;
}

void publish_clips(peg_model *model, jmx_rig *rig) {
    size_t most = 1;
    for (size_t i = 0; i < rig->group_count; i++)
        most += rig->parts[0].file->groups[i].action_count;
    model->clips = RIG_TABLE(model, peg_clip, most);
    rig->actions = RIG_TABLE(model, jmx_action, most);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < rig->group_count; i++) {
        const bsr_group *group = &rig->parts[0].file->groups[i];
        size_t control =
            g_str_equal(group->name, DEFAULT_GROUP) ? PEG_NONE : CONTROL_FIRST_GROUP + i;
        for (size_t k = 0; k < group->action_count; k++) {
            uint32_t action = group->actions[k].action;
            clip_choice choice = choose_clip(rig->parts, group->name, action);
            const jmx_clip *clip = choice.clip ? choice.clip : choice.damaged;
            if (clip && action <= MAX_WHOLE)
                add_clip(model, rig, taken, group->name, (jmx_action){control, action},
                         clip->origin.path);
        }
    }
    // Scenery has no clip, but its mods run all the same, and a trace should hold them.
    if (moves_without_a_clip(rig))
        add_clip(model, rig, taken, DEFAULT_GROUP, (jmx_action){PEG_NONE, 0}, rig->origin.path);
}

void select_clip(const peg_model *model, size_t clip, float *pose) {
    const jmx_rig *rig = model->rig;
    for (size_t i = CONTROL_FIRST_GROUP; i < CONTROL_FIRST_GROUP + rig->group_count; i++)
        pose[i] = i == rig->actions[clip].group_control ? 1 : 0;
    pose[CONTROL_ACTION] = (float)rig->actions[clip].action;
}
