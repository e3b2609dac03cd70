// What parameters, hit areas and motions mean, by Cubism's standard ids and the model3.json's
// names.
#include "live2d/puppet.h"

#include <string.h>

typedef struct role_rule {
    peg_control_role role;
    const char *group;       // of the model3.json, or NULL
    const char *standard[3]; // ids in capitals, without "Param" and underscores
    // For a model that has neither: a pattern of its own ids, or of their display names.
    const char *likeness;
} role_rule;

static const role_rule rules[] = {
    {PEG_ROLE_EYE_OPEN,
     "EyeBlink",
     {"EYELOPEN", "EYEROPEN", "EYEOPEN"},
     "eye.*open|open.*eye|(目|眼).*(開閉|开闭|开合)"},
    {PEG_ROLE_MOUTH_OPEN, "LipSync", {"MOUTHOPENY", "MOUTHOPEN"}, "mouth.*open"},
    {PEG_ROLE_GAZE, .standard = {"EYEBALLX", "EYEBALLY"}},
    {PEG_ROLE_HEAD_TURN, .standard = {"ANGLEX"}},
    {PEG_ROLE_HEAD_NOD, .standard = {"ANGLEY"}},
    {PEG_ROLE_HEAD_TILT, .standard = {"ANGLEZ"}},
    {PEG_ROLE_BODY_TURN, .standard = {"BODYANGLEX"}},
    {PEG_ROLE_BREATH, .standard = {"BREATH"}},
};

// Cubism 2 wrote PARAM_EYE_L_OPEN for ParamEyeLOpen, and converted models still do.
static bool has_standard_id(const char *id, const role_rule *rule) {
    char plain[32] = "";
    for (size_t length = 0; *id && length + 1 < sizeof plain; id++) {
        if (*id != '_')
            plain[length++] = g_ascii_toupper(*id);
    }
    const char *name = g_str_has_prefix(plain, "PARAM") ? plain + strlen("PARAM") : plain;
    for (size_t i = 0; i < G_N_ELEMENTS(rule->standard) && rule->standard[i]; i++) {
        if (g_str_equal(name, rule->standard[i]))
            return true;
    }
    return false;
}

static void give_role(peg_model *model, size_t control, peg_control_role role) {
    if (control < live2d_of(model)->rig.parameter_count &&
        model->controls[control].role == PEG_ROLE_NONE)
        model->controls[control].role = role;
}

static void give_to_group(peg_model *model, const role_rule *rule) {
    const model3 *settings = &live2d_of(model)->settings;
    for (size_t g = 0; g < settings->group_count; g++) {
        const model3_group *group = &settings->groups[g];
        for (size_t i = 0; g_str_equal(group->name, rule->group) && i < group->id_count; i++)
            give_role(model, peg_model_find_control(model, group->ids[i]), rule->role);
    }
}

static void give_by_likeness(peg_model *model, const role_rule *rule) {
    g_autoptr(GRegex) likeness = g_regex_new(rule->likeness, G_REGEX_CASELESS, 0, NULL);
    for (size_t i = 0; i < live2d_of(model)->rig.parameter_count; i++) {
        const peg_control *control = &model->controls[i];
        if (g_regex_match(likeness, control->id, 0, NULL) ||
            (control->name && g_regex_match(likeness, control->name, 0, NULL)))
            give_role(model, i, rule->role);
    }
}

static bool names_a_head(const char *text) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    return strstr(lower, "head") || strstr(lower, "face") || strstr(text, "頭") ||
           strstr(text, "头") || strstr(text, "顔");
}

static void mark_heads(peg_model *model) {
    const model3 *settings = &live2d_of(model)->settings;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < settings->hit_area_count; i++) {
        const model3_hit_area *area = &settings->hit_areas[i];
        if (names_a_head(area->name) || names_a_head(area->id))
            g_hash_table_add(ids, (char *)area->id);
    }
    for (size_t i = 0; i < model->info.drawable_count; i++) {
        const peg_drawable *drawable = &model->drawables[i];
        model->objects[drawable->object].is_head = g_hash_table_contains(ids, drawable->id);
    }
}

// The group that a model lists a motion in says more than the name of its file.
static void mark_idle_clips(peg_model *model) {
    bool any = false;
    for (int by_alias = 1; by_alias >= 0 && !any; by_alias--) {
        for (size_t i = 0; i < model->info.clip_count; i++) {
            peg_clip *clip = &model->clips[i];
            const char *name = by_alias ? clip->alias : clip->id;
            g_autofree char *lower = g_ascii_strdown(name ? name : "", -1);
            clip->is_idle = clip->kind == PEG_CLIP_MOTION && strstr(lower, "idle");
            any |= clip->is_idle;
        }
    }
}

void live2d_assign_roles(peg_model *model) {
    // Standard ids come first, since real groups sometimes list the wrong parameters.
    for (size_t i = 0; i < live2d_of(model)->rig.parameter_count; i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(rules); k++) {
            if (has_standard_id(model->controls[i].id, &rules[k]))
                give_role(model, i, rules[k].role);
        }
    }
    for (size_t k = 0; k < G_N_ELEMENTS(rules) && rules[k].group; k++) {
        give_to_group(model, &rules[k]);
        if (peg_model_find_role(model, rules[k].role) == PEG_NONE)
            give_by_likeness(model, &rules[k]);
    }
    mark_heads(model);
    mark_idle_clips(model);
}
