// .bmt, a set of materials.
#ifndef JMX_FORMAT_BMT_H
#define JMX_FORMAT_BMT_H

#include "jmx/format/parser.h"

enum {
    BMT_TWO_SIDED = 0x1,
    BMT_SELF_LIT = 0x8,
    BMT_TEXTURED = 0x100,
    BMT_ALPHA_TEST = 0x200,
    BMT_NORMAL_MAP = 0x2000,
};

typedef struct bmt_material {
    const char *name;
    float ambient[4], diffuse[4], specular[4], emissive[4];
    float power;
    uint32_t flags;
    const char *texture;
    float unknown_float;
    uint8_t unknown_bytes[2];
    uint8_t rooted;         // the texture's path starts at Data, not beside this file
    const char *normal_map; // or NULL
} bmt_material;

extern const jmx_field material_fields[];

typedef struct bmt_file {
    bmt_material *materials;
    size_t material_count;
} bmt_file;

void bmt_parse(jmx_parser *parser, bmt_file *file);

#endif
