// The ids that groups, hit areas and user data name.
#include "live2d/audit/audit.h"

static const warning_kind GROUP_UNKNOWN = {
    "group-unknown-parameter", PEG_WARNING,
    "correct the id under Groups in the model3.json, or take it out"};
static const warning_kind GROUP_MISSING = {
    "group-missing", PEG_NOTE,
    "list it under Groups in the model3.json, or the SDK will not blink or move the lips"};
static const warning_kind HIT_AREA_UNKNOWN = {
    "hit-area-unknown-mesh", PEG_WARNING,
    "correct the id under HitAreas in the model3.json, or export the model with that mesh"};
static const warning_kind USER_DATA_UNKNOWN = {
    "user-data-unknown-id", PEG_WARNING, "correct the id in the userdata3.json, or take it out"};

// Players read only the first group of a name.
static const model3_group *find_group(const model3 *settings, const char *name) {
    for (size_t i = 0; i < settings->group_count; i++) {
        if (g_str_equal(settings->groups[i].name, name))
            return &settings->groups[i];
    }
    return NULL;
}

static void audit_group(const auditor *self, const char *name, const char *const *standard_ids) {
    const model3_group *group = find_group(&self->puppet->settings, name);
    bool works = false;
    for (size_t i = 0; group && i < group->id_count; i++) {
        size_t parameter = audit_find_parameter(self, group->ids[i]);
        works |= parameter != PEG_NONE && self->has_effect[parameter];
        if (parameter == PEG_NONE)
            warnings_add(self->warnings, &GROUP_UNKNOWN,
                         "the %s group names %s, which the model lacks", name, group->ids[i]);
    }
    for (size_t i = 0; !works && i < self->puppet->rig.parameter_count; i++) {
        const char *id = self->model->controls[i].id;
        for (size_t k = 0; standard_ids[k]; k++) {
            if (self->has_effect[i] && audit_is_standard_id(id, standard_ids[k]))
                warnings_add(self->warnings, &GROUP_MISSING, "%s is in no %s group", id, name);
        }
    }
}

void audit_ids(const auditor *self) {
    audit_group(self, "EyeBlink", (const char *[]){"ParamEyeLOpen", "ParamEyeROpen", NULL});
    audit_group(self, "LipSync", (const char *[]){"ParamMouthOpenY", NULL});

    const peg_model *model = self->model;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < model->info.drawable_count; i++)
        g_hash_table_add(ids, (char *)model->drawables[i].id);
    for (size_t i = 0; i < self->puppet->settings.hit_area_count; i++) {
        const model3_hit_area *area = &self->puppet->settings.hit_areas[i];
        if (!g_hash_table_contains(ids, area->id))
            warnings_add(self->warnings, &HIT_AREA_UNKNOWN,
                         "the hit area \"%s\" names %s, which is no mesh of the model", area->name,
                         area->id);
    }
    for (size_t i = 0; i < model->info.object_count; i++)
        g_hash_table_add(ids, (char *)model->objects[i].id);
    for (size_t i = 0; i < self->puppet->user_data_count; i++) {
        const char *id = self->puppet->user_data[i].id;
        if (!g_hash_table_contains(ids, id) && audit_find_parameter(self, id) == PEG_NONE)
            warnings_add(self->warnings, &USER_DATA_UNKNOWN,
                         "user data is attached to %s, which the model lacks", id);
    }
}
