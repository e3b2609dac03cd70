// What `pegbar list` says of a case, as text or as JSON.
#ifndef EXPORT_CASE_LISTING_H
#define EXPORT_CASE_LISTING_H

#include "common/failure.h"

typedef struct listed_case {
    const char *model;
    char *name;
    size_t frames;
    char *skipped, *error; // why, or NULL
    GPtrArray *checks;     // their names
} listed_case;

void listed_case_free(listed_case *entry);

void listed_case_print(const listed_case *entry);

// Each prints one item of a JSON array, on a line of its own.
void listed_case_print_json(const listed_case *entry, bool is_first);
void listed_path_print_json(const char *path, bool is_first);

#endif
