// .bsk, a skeleton.
#ifndef JMX_FORMAT_BSK_H
#define JMX_FORMAT_BSK_H

#include "jmx/format/parser.h"

typedef struct bsk_bone {
    transform to_parent, inverse_bind;
    const char *name, *parent_name;
    size_t parent; // PEG_NONE for a root
    size_t offset; // in the file
    uint8_t kind;
    uint64_t digest;
} bsk_bone;

typedef struct bsk_file {
    bsk_bone *bones;
    size_t *order; // parents before their children
    size_t bone_count;
} bsk_file;

void bsk_parse(jmx_parser *parser, bsk_file *file);

// The first bone of that name, or PEG_NONE.
size_t bsk_find_bone(const bsk_file *file, const char *name);

#endif
