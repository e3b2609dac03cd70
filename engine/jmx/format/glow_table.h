// resinfo\itemtypenumber.txt, which says how enhanced weapons glow.
#ifndef JMX_FORMAT_GLOW_TABLE_H
#define JMX_FORMAT_GLOW_TABLE_H

#include "jmx/format/parser.h"

typedef struct glow_row {
    uint32_t type, level;
    float scroll[2];
    const char *texture;
    uint32_t operations[2];
    vec3s colours[2];
    uint32_t period, cuts_out;
    const char *rest; // of the line, in columns that nothing reads
} glow_row;

typedef struct glow_table {
    glow_row *rows;
    size_t row_count;
} glow_table;

void glow_table_parse(jmx_parser *parser, glow_table *table);

// The row of that type with the highest level not above `level`, or PEG_NONE.
size_t glow_table_find(const glow_table *table, uint32_t type, uint32_t level);

#endif
