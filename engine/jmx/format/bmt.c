#include "jmx/format/bmt.h"

enum { LEAST_MATERIAL_BYTES = 87 };

#define AT(member) offsetof(bmt_material, member)

const jmx_field material_fields[] = {
    {"name", FIELD_TEXT, AT(name), 1},
    {"ambient", FIELD_F32, AT(ambient), 4},
    {"diffuse", FIELD_F32, AT(diffuse), 4},
    {"specular", FIELD_F32, AT(specular), 4},
    {"emissive", FIELD_F32, AT(emissive), 4},
    {"power", FIELD_F32, AT(power), 1},
    {"flags", FIELD_U32, AT(flags), 1},
    {"texture", FIELD_TEXT, AT(texture), 1},
    {"unknownFloat", FIELD_F32, AT(unknown_float), 1},
    {"unknownBytes", FIELD_U8, AT(unknown_bytes), 2},
    {"rooted", FIELD_U8, AT(rooted), 1},
    {0},
};

void bmt_parse(jmx_parser *parser, bmt_file *file) {
    parse_signature(parser, "BMT", 102, 102);
    parser->in.section = "materials";
    file->materials = PARSE_LIST(parser, bmt_material, &file->material_count, LEAST_MATERIAL_BYTES);
    for (size_t i = 0; i < file->material_count; i++) {
        bmt_material *material = &file->materials[i];
        parse_fields(parser, material_fields, material);
        if (material->flags & BMT_NORMAL_MAP) {
            material->normal_map = parse_text(parser);
            reader_u32(&parser->in);
        }
    }
}
