#include "jmx/format/bsk.h"

#include "base/digest.h"

enum { LEAST_BONE_BYTES = 13 + 3 * TRANSFORM_BYTES, MAX_BONES = 1024 };

static const warning_kind parent_missing = {"bone-parent-missing", PEG_WARNING,
                                            "export the skeleton again; the bone counts as a root"};

size_t bsk_find_bone(const bsk_file *file, const char *name) {
    for (size_t i = 0; i < file->bone_count; i++) {
        if (g_str_equal(file->bones[i].name, name))
            return i;
    }
    return PEG_NONE;
}

static transform parse_digested_transform(jmx_parser *parser, const char *rotation,
                                          const char *translation, uint64_t *digest) {
    size_t start = parser->in.offset;
    transform value = parse_transform(parser, rotation, translation);
    reader_digest(&parser->in, start, digest);
    return value;
}

static void parse_bone(jmx_parser *parser, bsk_bone *bone) {
    bone->offset = parser->in.offset;
    parse_begin_record(parser);
    parser->concern = PEG_CONCERN_INTERFACE;
    parse_field(parser, "kind", FIELD_U8);
    bone->kind = reader_u8(&parser->in);
    parser->concern = PEG_CONCERN_GEOMETRY;
    bone->name = parse_text_field(parser, "name", FIELD_OWN_NAME);
    bone->parent_name = parse_text_field(parser, "parent", FIELD_BONE);
    digest_text(&bone->digest, bone->parent_name);
    bone->to_parent = parse_digested_transform(parser, "rotation", "translation", &bone->digest);
    parse_unused_field(parser, "toModel", FIELD_F32);
    reader_take(&parser->in, TRANSFORM_BYTES); // it is stale in many real bones
    bone->inverse_bind = parse_digested_transform(parser, "inverseBind rotation",
                                                  "inverseBind translation", &bone->digest);
    size_t child_count = 0;
    parse_unused_field(parser, "children", FIELD_BONE);
    parse_texts(parser, &child_count);
}

static void find_parents(jmx_parser *parser, bsk_file *file) {
    for (size_t i = 0; i < file->bone_count; i++) {
        bsk_bone *bone = &file->bones[i];
        bone->parent = *bone->parent_name ? bsk_find_bone(file, bone->parent_name) : PEG_NONE;
        if (*bone->parent_name && bone->parent == PEG_NONE)
            warnings_add(parser->warnings, &parent_missing,
                         "%s: bone \"%s\" has the unknown parent \"%s\"", parser->reference,
                         bone->name, bone->parent_name);
    }
}

static void order_bones(jmx_parser *parser, bsk_file *file) {
    bool placed[MAX_BONES] = {false};
    size_t count = 0;
    for (size_t before = PEG_NONE; count != before;) {
        before = count;
        for (size_t i = 0; i < file->bone_count; i++) {
            size_t parent = file->bones[i].parent;
            if (!placed[i] && (parent == PEG_NONE || placed[parent])) {
                placed[i] = true;
                file->order[count++] = i;
            }
        }
    }
    for (size_t i = 0; i < file->bone_count; i++) {
        if (!placed[i])
            reader_fail(&parser->in, PEG_ERROR_FORMAT, file->bones[i].offset,
                        "the parents of bone \"%s\" form a loop; export the skeleton again",
                        file->bones[i].name);
    }
}

void bsk_parse(jmx_parser *parser, bsk_file *file) {
    reader *in = &parser->in;
    if (parse_early_signature(parser, "BSK"))
        parser->ending = TEXT_ENDED_UNLESS_EMPTY;
    else
        parse_signature(parser, "BSK", 101, 101);
    in->section = "bones";
    parse_field(parser, "", FIELD_STRUCTURE);
    file->bone_count = reader_count(in, LEAST_BONE_BYTES);
    parse_limit_count(parser, &file->bone_count, MAX_BONES, "bones");
    file->bones = parse_allocate(parser, &file->bone_count, sizeof(bsk_bone));
    file->order = parse_allocate(parser, &file->bone_count, sizeof(size_t));
    for (size_t i = 0; i < file->bone_count; i++)
        parse_bone(parser, &file->bones[i]);
    find_parents(parser, file);
    order_bones(parser, file);
}
