#include "jmx/format/bmt.h"

enum { LEAST_MATERIAL_BYTES = 87 };

#define AT(member) offsetof(bmt_material, member)

const jmx_field material_fields[] = {
    {"name", FIELD_OWN_NAME, AT(name), 1},
    {"ambient", FIELD_F32, AT(ambient), 4},
    {"diffuse", FIELD_F32, AT(diffuse), 4},
    {"specular", FIELD_F32, AT(specular), 4},
    {"emissive", FIELD_F32, AT(emissive), 4},
    {"power", FIELD_F32, AT(power), 1},
    {"flags", FIELD_U32, AT(flags), 1},
    {"texture", FIELD_NEARBY_PATH, AT(texture), 1},
    {"unknownFloat", FIELD_F32, AT(unknown_float), 1},
    {"unknownBytes", FIELD_U8, AT(unknown_bytes), 2},
    {"rooted", FIELD_U8, AT(rooted), 1},
    {0},
};

static void root_last_path(jmx_parser *parser) {
    if (parser->mentions)
        g_array_index(parser->mentions, mention, parser->mentions->len - 1).type = FIELD_DATA_PATH;
}

void bmt_parse(jmx_parser *parser, bmt_file *file) {
    parse_signature(parser, "BMT", 102, 102);
    parser->in.section = "materials";
    parser->concern = PEG_CONCERN_APPEARANCE;
    parse_field(parser, "", FIELD_STRUCTURE);
    file->materials = PARSE_LIST(parser, bmt_material, &file->material_count, LEAST_MATERIAL_BYTES);
    for (size_t i = 0; i < file->material_count; i++) {
        bmt_material *material = &file->materials[i];
        parse_begin_record(parser);
        parse_fields(parser, material_fields, material);
        if (material->rooted && *material->texture)
            root_last_path(parser);
        if (material->flags & BMT_NORMAL_MAP) {
            parse_unused_field(parser, "normalMap", FIELD_NEARBY_PATH);
            material->normal_map = parse_text(parser);
            // No source says where this path starts.
            if (strpbrk(material->normal_map, "\\/"))
                root_last_path(parser);
            parse_unused_field(parser, "normalMap word", FIELD_U32);
            reader_u32(&parser->in);
        }
    }
}
