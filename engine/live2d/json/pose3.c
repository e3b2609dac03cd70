#include "live2d/json/pose3.h"

#include "live2d/json/fields.h"
#include "live2d/json/syntax.h"
#include "util/error.h"

#define DEFAULT_FADE_SECONDS 0.5F

enum { MAX_PARTS = 65536 };

static const warning_kind UNKNOWN_PART = {"pose-unknown-part", PEG_NOTE,
                                          "remove it from the pose3.json, or correct its id"};

typedef struct reader {
    json_fields fields;
    peg_model *model;
    size_t part_count;
} reader;

static void *allocate(reader *in, size_t count, size_t size) {
    in->part_count += count;
    if (in->fields.failed)
        return NULL;
    void *block = NULL;
    if (in->part_count > MAX_PARTS)
        error_set(in->fields.error, PEG_ERROR_LIMIT, "%s: has more than the limit of %d entries",
                  in->fields.path, MAX_PARTS);
    else if (!(block = arena_alloc(&in->model->memory, count, size)))
        error_set(in->fields.error, PEG_ERROR_MEMORY, "%s: not enough memory to read it",
                  in->fields.path);
    in->fields.failed = !block;
    return block;
}

static size_t find_control(const peg_model *model, const char *id, peg_control_kind kind) {
    size_t control = peg_model_find_control(model, id);
    return control != PEG_NONE && model->controls[control].kind == kind ? control : PEG_NONE;
}

static pose3_part find_part(peg_model *model, const char *id) {
    g_autofree char *control_id = g_strconcat("part/", id, NULL);
    pose3_part part = {.id = arena_text(&model->memory, id),
                       .opacity = find_control(model, control_id, PEG_CONTROL_PART),
                       .parameter = find_control(model, id, PEG_CONTROL_PARAMETER)};
    if (part.opacity == PEG_NONE)
        warnings_add(&model->warnings, &UNKNOWN_PART,
                     "the pose file names \"%s\", which is no part", id);
    return part;
}

static pose3_group read_group(reader *in, json_object *list) {
    pose3_group group = {.members = allocate(in, fields_length(list), sizeof(pose3_member))};
    for (size_t i = 0; group.members && i < fields_length(list); i++) {
        json_object *entry = fields_item(&in->fields, list, i, json_type_object, "Groups[]");
        const char *id = fields_text(&in->fields, entry, "Id");
        json_object *links = fields_member(&in->fields, entry, "Link", json_type_array);
        if (!id)
            continue;
        pose3_member member = {.part = find_part(in->model, id),
                               .links = allocate(in, fields_length(links), sizeof(pose3_part))};
        for (size_t k = 0; member.links && k < fields_length(links); k++) {
            json_object *link = fields_item(&in->fields, links, k, json_type_string, "Link");
            if (link)
                member.links[member.link_count++] =
                    find_part(in->model, json_object_get_string(link));
        }
        group.members[group.member_count++] = member;
    }
    return group;
}

bool pose3_read(peg_model *model, const char *path, pose3 *alternatives, peg_error *error) {
    g_autoptr(json_object) root = syntax_read_file(path, &model->warnings, error);
    if (!root)
        return false;
    reader in = {.fields = {.path = path, .error = error}, .model = model};
    float fade = fields_number(&in.fields, root, "FadeInTime", -1);
    json_object *groups = fields_member(&in.fields, root, "Groups", json_type_array);
    *alternatives = (pose3){.groups = allocate(&in, fields_length(groups), sizeof(pose3_group)),
                            .fade_seconds = fade < 0 ? DEFAULT_FADE_SECONDS : fade};
    for (size_t i = 0; alternatives->groups && i < fields_length(groups); i++) {
        pose3_group group =
            read_group(&in, fields_item(&in.fields, groups, i, json_type_array, "Groups"));
        if (group.member_count > 0)
            alternatives->groups[alternatives->group_count++] = group;
    }
    return !in.fields.failed;
}

static void set_control(float *pose, size_t control, float value) {
    if (control != PEG_NONE)
        pose[control] = value;
}

void pose3_choose(const pose3_group *group, size_t chosen, float *pose) {
    for (size_t i = 0; i < group->member_count; i++) {
        const pose3_member *member = &group->members[i];
        float shown = i == chosen ? 1 : 0;
        set_control(pose, member->part.opacity, shown);
        set_control(pose, member->part.parameter, shown);
        for (size_t k = 0; k < member->link_count; k++)
            set_control(pose, member->links[k].opacity, shown);
    }
}
