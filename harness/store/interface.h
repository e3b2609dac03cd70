// A model's interface, stored as {section: {id: value}} in a file that people can read. The values
// are the family's own, so they are compared as JSON, and only their differences have a type.
#ifndef STORE_INTERFACE_H
#define STORE_INTERFACE_H

#include "common/failure.h"

// It counts each warning of the model's loading.
#define INTERFACE_WARNINGS "warnings"

typedef enum interface_event {
    INTERFACE_ADDED,
    INTERFACE_REMOVED,
    INTERFACE_CHANGED
} interface_event;

typedef struct interface_change {
    interface_event event;
    char *section, *id;
    char *renamed_to; // of what was removed, or NULL
    // Of what changed: the way to the first value that differs, and that value as it is stored.
    // A side that lacks it is NULL.
    char **fields;
    char *before, *after;
} interface_change;

// Returns the name of the file.
char *interface_save(const peg_model *model, const char *folder, peg_error *error);

// The interface_changes since that file.
GArray *interface_compare(const peg_model *model, const char *folder, const char *name,
                          peg_error *error);

#endif
