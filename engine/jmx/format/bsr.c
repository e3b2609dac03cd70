#include "jmx/format/bsr.h"

enum { ATTACHMENT_HEAD_BYTES = 12 };

static void parse_collision(jmx_parser *parser, bsr_file *file) {
    bsr_collision *collision = &file->collision;
    collision->mesh = parse_text(parser);
    collision->box_count = file->version >= 109 ? 2 : 1;
    reader_copy(&parser->in, collision->boxes, collision->box_count * sizeof(float[6]));
    collision->has_matrix = reader_u32(&parser->in);
    if (collision->has_matrix)
        reader_copy(&parser->in, collision->matrix, sizeof collision->matrix);
}

static void parse_materials(jmx_parser *parser, bsr_file *file) {
    bool is_list = file->version >= 109;
    file->material_set_count = is_list ? reader_count(&parser->in, 8) : 1;
    file->material_sets = parse_allocate(parser, &file->material_set_count, sizeof(bsr_reference));
    for (size_t i = 0; i < file->material_set_count; i++) {
        file->material_sets[i].number = is_list ? reader_u32(&parser->in) : 0;
        file->material_sets[i].path = parse_text(parser);
    }
}

static void parse_meshes(jmx_parser *parser, bsr_file *file) {
    file->meshes = PARSE_LIST(parser, bsr_reference, &file->mesh_count, LEAST_TEXT_BYTES);
    for (size_t i = 0; i < file->mesh_count; i++) {
        file->meshes[i].path = parse_text(parser);
        if (file->flags & BSR_PICKABLE_MESHES)
            file->meshes[i].number = reader_u32(&parser->in);
    }
}

static void parse_timeline(jmx_parser *parser, bsr_timeline *timeline) {
    timeline->present = true;
    timeline->events = PARSE_PLAIN_LIST(parser, bsr_event, &timeline->event_count);
    timeline->curve = parse_list(parser, &timeline->point_count, sizeof(vec2), sizeof(vec2));
    timeline->distance = reader_f32(&parser->in);
    reader_copy(&parser->in, timeline->curve, timeline->point_count * sizeof(vec2));
}

static void parse_clips(jmx_parser *parser, bsr_file *file) {
    reader_take(&parser->in, sizeof(uint32_t[2]));
    file->clips = PARSE_LIST(parser, bsr_clip, &file->clip_count, LEAST_TEXT_BYTES);
    for (size_t i = 0; i < file->clip_count; i++) {
        file->clips[i].path = parse_text(parser);
        if (file->version == 107)
            parse_timeline(parser, &file->clips[i].timeline);
    }
}

static void parse_skeleton(jmx_parser *parser, bsr_file *file) {
    if (reader_u32(&parser->in) == 0)
        return;
    file->skeleton = parse_text(parser);
    file->attach_bone = parse_text(parser);
}

static void parse_mesh_groups(jmx_parser *parser, bsr_file *file) {
    file->mesh_groups = PARSE_LIST(parser, bsr_mesh_group, &file->mesh_group_count, 8);
    for (size_t i = 0; i < file->mesh_group_count; i++) {
        bsr_mesh_group *group = &file->mesh_groups[i];
        group->name = parse_text(parser);
        group->meshes = PARSE_PLAIN_LIST(parser, uint32_t, &group->mesh_count);
    }
}

static void parse_groups(jmx_parser *parser, bsr_file *file) {
    file->groups = PARSE_LIST(parser, bsr_group, &file->group_count, 8);
    for (size_t i = 0; i < file->group_count; i++) {
        bsr_group *group = &file->groups[i];
        group->name = parse_text(parser);
        group->actions = PARSE_LIST(parser, bsr_action, &group->action_count, 8);
        for (size_t k = 0; k < group->action_count; k++) {
            group->actions[k].action = reader_u32(&parser->in);
            group->actions[k].clip = reader_i32(&parser->in);
            if (file->version > 107)
                parse_timeline(parser, &group->actions[k].timeline);
        }
    }
}

// These two stop at an unknown mod, keep what came before it and return false.
static bool parse_set(jmx_parser *parser, int version, bsr_set *set) {
    if (version > 107) {
        set->type = reader_u32(&parser->in);
        set->action = reader_i32(&parser->in);
        set->name = parse_text(parser);
    } else {
        set->name = parse_text(parser);
        set->type = g_str_equal(set->name, "ambient") ? SET_AMBIENT : SET_NAMED;
        set->action = -1;
    }
    size_t stored = 0;
    set->mods = PARSE_LIST(parser, mod_data, &stored, LEAST_MOD_BYTES);
    while (set->mod_count < stored && mod_data_parse(parser, &set->mods[set->mod_count]))
        set->mod_count++;
    return set->mod_count == stored;
}

static bool parse_set_list(jmx_parser *parser, bsr_file *file, size_t list) {
    size_t stored = 0;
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
    bsr_attachment *attachment = &file->attachment;
    attachment->present =
        file->type == BSR_CHARACTER || file->type == BSR_ITEM || attachment_fits(in);
    if (attachment->present) {
        attachment->kind = reader_i32(in);
        attachment->point = reader_i32(in);
        attachment->method = reader_u32(in);
        attachment->slots = PARSE_PLAIN_LIST(parser, bsr_slot, &attachment->slot_count);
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

void bsr_parse(jmx_parser *parser, bsr_file *file) {
    // In the order of the file, each with its place in the table of offsets.
    static const struct {
        const char *name;
        size_t entry;
        void (*parse)(jmx_parser *parser, bsr_file *file);
    } sections[] = {
        {"collision", 7, parse_collision},     {"materials", 0, parse_materials},
        {"meshes", 1, parse_meshes},           {"animations", 3, parse_clips},
        {"skeleton", 2, parse_skeleton},       {"mesh groups", 4, parse_mesh_groups},
        {"animation groups", 5, parse_groups}, {"palette", 6, parse_palette},
    };
    reader *in = &parser->in;
    file->version = parse_signature(parser, "RES", 107, 109);
    uint32_t offsets[G_N_ELEMENTS(sections)];
    reader_copy(in, offsets, sizeof offsets);
    file->flags = reader_u32(in);
    reader_take(in, sizeof(uint32_t[4]));
    file->type = reader_u16(in);
    file->category = reader_u16(in);
    file->name = parse_text(parser);
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        in->section = sections[i].name;
        reader_seek(in, offsets[sections[i].entry]);
        sections[i].parse(parser, file);
    }
}

void cpd_parse(jmx_parser *parser, cpd_file *file) {
    reader *in = &parser->in;
    parse_signature(parser, "CPD", 101, 101);
    uint32_t collision_offset = reader_u32(in);
    uint32_t list_offset = reader_u32(in);
    reader_take(in, sizeof(uint32_t[5]));
    file->type = reader_u16(in);
    file->category = reader_u16(in);
    file->name = parse_text(parser);

    in->section = "collision";
    reader_seek(in, collision_offset);
    file->collision = parse_text(parser);
    in->section = "resources";
    reader_seek(in, list_offset);
    file->resources = parse_texts(parser, &file->resource_count);
}
