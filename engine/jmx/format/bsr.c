#include "jmx/format/bsr.h"

enum { ATTACHMENT_HEAD_BYTES = 12 };

static void parse_collision(jmx_parser *parser, bsr_file *file) {
    bsr_collision *collision = &file->collision;
    collision->mesh = parse_text_field(parser, "collision mesh", FIELD_DATA_PATH);
    collision->box_count = file->version >= 109 ? 2 : 1;
    parse_field(parser, "collision boxes", FIELD_F32);
    reader_copy(&parser->in, collision->boxes, collision->box_count * sizeof(float[6]));
    parse_field(parser, "collision matrix", FIELD_BYTES);
    collision->has_matrix = reader_u32(&parser->in);
    if (collision->has_matrix)
        reader_copy(&parser->in, collision->matrix, sizeof collision->matrix);
}

static void parse_materials(jmx_parser *parser, bsr_file *file) {
    bool is_list = file->version >= 109;
    parse_field(parser, "material sets", FIELD_DATA_PATH);
    file->material_set_count = is_list ? reader_count(&parser->in, 8) : 1;
    file->material_sets = parse_allocate(parser, &file->material_set_count, sizeof(bsr_reference));
    for (size_t i = 0; i < file->material_set_count; i++) {
        file->material_sets[i].number = is_list ? reader_u32(&parser->in) : 0;
        file->material_sets[i].path = parse_text(parser);
    }
}

static void parse_meshes(jmx_parser *parser, bsr_file *file) {
    parse_field(parser, "meshes", FIELD_DATA_PATH);
    file->meshes = PARSE_LIST(parser, bsr_reference, &file->mesh_count, LEAST_TEXT_BYTES);
    for (size_t i = 0; i < file->mesh_count; i++) {
        file->meshes[i].path = parse_text_field(parser, "meshes", FIELD_DATA_PATH);
        if (file->flags & BSR_PICKABLE_MESHES)
            file->meshes[i].number = parse_u32(parser, "pickable");
    }
}

static void parse_timeline(jmx_parser *parser, bsr_timeline *timeline) {
    timeline->present = true;
    parse_field(parser, "timeline", FIELD_BYTES);
    timeline->events = PARSE_PLAIN_LIST(parser, bsr_event, &timeline->event_count);
    timeline->curve = parse_list(parser, &timeline->point_count, sizeof(vec2), sizeof(vec2));
    timeline->distance = reader_f32(&parser->in);
    reader_copy(&parser->in, timeline->curve, timeline->point_count * sizeof(vec2));
}

static void parse_clips(jmx_parser *parser, bsr_file *file) {
    parse_unused_field(parser, "clips header", FIELD_U32);
    reader_take(&parser->in, sizeof(uint32_t[2]));
    parse_field(parser, "clips", FIELD_DATA_PATH);
    file->clips = PARSE_LIST(parser, bsr_clip, &file->clip_count, LEAST_TEXT_BYTES);
    for (size_t i = 0; i < file->clip_count; i++) {
        file->clips[i].path = parse_text_field(parser, "clips", FIELD_DATA_PATH);
        if (file->version == 107)
            parse_timeline(parser, &file->clips[i].timeline);
    }
}

static void parse_skeleton(jmx_parser *parser, bsr_file *file) {
    parse_field(parser, "skeleton", FIELD_DATA_PATH);
    if (reader_u32(&parser->in) == 0)
        return;
    file->skeleton = parse_text(parser);
    file->attach_bone = parse_text_field(parser, "attachBone", FIELD_WEARER_BONE);
}

static void parse_mesh_groups(jmx_parser *parser, bsr_file *file) {
    parse_field(parser, "mesh groups", FIELD_BYTES);
    file->mesh_groups = PARSE_LIST(parser, bsr_mesh_group, &file->mesh_group_count, 8);
    for (size_t i = 0; i < file->mesh_group_count; i++) {
        bsr_mesh_group *group = &file->mesh_groups[i];
        group->name = parse_text(parser);
        group->meshes = PARSE_PLAIN_LIST(parser, uint32_t, &group->mesh_count);
    }
}

static void parse_groups(jmx_parser *parser, bsr_file *file) {
    parse_field(parser, "", FIELD_STRUCTURE);
    file->groups = PARSE_LIST(parser, bsr_group, &file->group_count, 8);
    for (size_t i = 0; i < file->group_count; i++) {
        bsr_group *group = &file->groups[i];
        parse_scope(parser, "group %zu", i);
        group->name = parse_text_field(parser, "name", FIELD_TEXT);
        parse_field(parser, "", FIELD_STRUCTURE);
        group->actions = PARSE_LIST(parser, bsr_action, &group->action_count, 8);
        for (size_t k = 0; k < group->action_count; k++) {
            parse_field(parser, "", FIELD_STRUCTURE);
            group->actions[k].action = reader_u32(&parser->in);
            parse_scope(parser, "%s/%u", group->name, group->actions[k].action);
            group->actions[k].clip = parse_i32(parser, "clip");
            if (file->version > 107)
                parse_timeline(parser, &group->actions[k].timeline);
        }
    }
}

// These two stop at an unknown mod, keep what came before it and return false.
static bool parse_set(jmx_parser *parser, int version, bsr_set *set) {
    parse_end_record(parser);
    parse_field(parser, "set", FIELD_BYTES);
    if (version > 107) {
        set->type = reader_u32(&parser->in);
        set->action = reader_i32(&parser->in);
        set->name = parse_text(parser);
    } else {
        set->name = parse_text(parser);
        set->type = g_str_equal(set->name, "ambient") ? SET_AMBIENT : SET_NAMED;
        set->action = -1;
    }
    if (parser->log)
        parse_rename_field(parser,
                           arena_printf(parser->memory, "set %s/%d", set->name, set->action));
    size_t stored = 0;
    parse_field(parser, "", FIELD_STRUCTURE);
    set->mods = PARSE_LIST(parser, mod_data, &stored, LEAST_MOD_BYTES);
    while (set->mod_count < stored && mod_data_parse(parser, &set->mods[set->mod_count]))
        set->mod_count++;
    return set->mod_count == stored;
}

static bool parse_set_list(jmx_parser *parser, bsr_file *file, size_t list) {
    size_t stored = 0;
    parse_field(parser, "", FIELD_STRUCTURE);
    file->sets[list] = PARSE_LIST(parser, bsr_set, &stored, 8);
    while (file->set_counts[list] < stored) {
        if (!parse_set(parser, file->version, &file->sets[list][file->set_counts[list]++]))
            return false;
    }
    return true;
}

static bool attachment_fits(const reader *in) {
    reader trial = *in;
    trial.error = NULL;
    reader_take(&trial, ATTACHMENT_HEAD_BYTES);
    reader_count(&trial, sizeof(bsr_slot));
    return !trial.failed;
}

static void parse_attachment(jmx_parser *parser, bsr_file *file) {
    reader *in = &parser->in;
    in->section = "attachment";
    parse_end_record(parser);
    parser->concern = PEG_CONCERN_INTERFACE;
    bsr_attachment *attachment = &file->attachment;
    attachment->present =
        file->type == BSR_CHARACTER || file->type == BSR_ITEM || attachment_fits(in);
    if (attachment->present) {
        attachment->kind = parse_i32(parser, "attachment kind");
        attachment->point = parse_i32(parser, "attach point");
        attachment->method = parse_u32(parser, "attachment method");
        parse_field(parser, "slots", FIELD_BYTES);
        attachment->slots = PARSE_PLAIN_LIST(parser, bsr_slot, &attachment->slot_count);
        parse_unused_field(parser, "attachment end", FIELD_U32);
        if (file->type == BSR_CHARACTER || (file->type != BSR_ITEM && reader_left(in) >= 4))
            reader_u32(in);
    }
    parse_spare_bytes(parser);
}

static void parse_palette(jmx_parser *parser, bsr_file *file) {
    if (parse_set_list(parser, file, SYSTEM_SETS) &&
        (file->version == 107 || parse_set_list(parser, file, ANIMATION_SETS)))
        parse_attachment(parser, file);
}

static void parse_type(jmx_parser *parser, uint16_t *type, uint16_t *category, const char **name) {
    parser->concern = PEG_CONCERN_INTERFACE;
    parse_field(parser, "type", FIELD_U16);
    *type = reader_u16(&parser->in);
    parse_field(parser, "category", FIELD_U16);
    *category = reader_u16(&parser->in);
    parse_unused_field(parser, "name", FIELD_TEXT);
    *name = parse_text(parser);
}

void bsr_parse(jmx_parser *parser, bsr_file *file) {
    // In the order of the file, each with its place in the table of offsets.
    static const struct {
        const char *name;
        size_t entry;
        void (*parse)(jmx_parser *parser, bsr_file *file);
        peg_concern concern;
    } sections[] = {
        {"collision", 7, parse_collision, PEG_CONCERN_INTERFACE},
        {"materials", 0, parse_materials, PEG_CONCERN_APPEARANCE},
        {"meshes", 1, parse_meshes, PEG_CONCERN_ORDER},
        {"animations", 3, parse_clips, PEG_CONCERN_ANIMATION},
        {"skeleton", 2, parse_skeleton, PEG_CONCERN_GEOMETRY},
        {"mesh groups", 4, parse_mesh_groups, PEG_CONCERN_INTERFACE},
        {"animation groups", 5, parse_groups, PEG_CONCERN_ANIMATION},
        {"palette", 6, parse_palette, PEG_CONCERN_APPEARANCE},
    };
    reader *in = &parser->in;
    file->version = parse_signature(parser, "RES", 107, 109);
    parse_check_version(parser, file->version, 109);
    uint32_t offsets[G_N_ELEMENTS(sections)];
    parse_field(parser, "", FIELD_LAYOUT);
    reader_copy(in, offsets, sizeof offsets);
    parser->concern = PEG_CONCERN_APPEARANCE;
    file->flags = parse_u32(parser, "flags");
    parse_unused_field(parser, "header", FIELD_U32);
    reader_take(in, sizeof(uint32_t[4]));
    parse_type(parser, &file->type, &file->category, &file->name);
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        in->section = sections[i].name;
        parser->concern = sections[i].concern;
        parse_seek(parser, offsets[sections[i].entry]);
        sections[i].parse(parser, file);
    }
}

void cpd_parse(jmx_parser *parser, cpd_file *file) {
    reader *in = &parser->in;
    parse_signature(parser, "CPD", 101, 101);
    parse_field(parser, "", FIELD_LAYOUT);
    uint32_t collision_offset = reader_u32(in);
    uint32_t list_offset = reader_u32(in);
    parse_unused_field(parser, "header", FIELD_U32);
    reader_take(in, sizeof(uint32_t[5]));
    parse_type(parser, &file->type, &file->category, &file->name);

    in->section = "collision";
    parse_seek(parser, collision_offset);
    file->collision = parse_text_field(parser, "collision", FIELD_DATA_PATH);
    in->section = "resources";
    parse_seek(parser, list_offset);
    parser->concern = PEG_CONCERN_ORDER;
    parse_field(parser, "resources", FIELD_DATA_PATH);
    file->resources = parse_texts(parser, &file->resource_count);
}
