// What a table says about its rows, and the JSON in which that is stored.
#ifndef STORE_TABLE_HEADER_H
#define STORE_TABLE_HEADER_H

#include "store/snapshot.h"

typedef struct trace_event {
    size_t frame;
    float seconds;
    char *value;
} trace_event;

// For writing, any member may be NULL. After reading, none is.
typedef struct table_header {
    GPtrArray *ids; // of its columns
    GArray *events; // trace_event
    snapshot *snapshot;
} table_header;

char *table_header_spell(const table_header *header, size_t width, size_t rows);
bool table_header_parse(const char *text, table_header *header, size_t *width, size_t *rows);
void table_header_clear(table_header *header);

GArray *trace_events_list(const peg_trace *trace);

// Of their stored form.
uint64_t trace_events_digest(const GArray *events);

#endif
