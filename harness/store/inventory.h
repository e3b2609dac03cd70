// The values of some of a model's files, and the warnings about them: today's, or as the goldens
// keep them. docs/formats/goldens.md describes the stored form.
#ifndef STORE_INVENTORY_H
#define STORE_INVENTORY_H

#include "common/failure.h"

typedef struct inventory_file {
    const char *id, *format;
    uint64_t bytes; // their digest; 0 if it is missing, or only listed
    // None if the file is only listed. Otherwise the first is the file's own.
    const peg_record *records;
    size_t record_count;
    const peg_file *source; // of one of today's files
    const char *case_name;  // whose golden it was read from
} inventory_file;

typedef struct inventory_warning {
    const char *id, *subject;
    const char *file; // the id of the file that it is about
    const char *message;
} inventory_warning;

typedef struct inventory {
    GArray *files;    // inventory_file
    GArray *warnings; // inventory_warning
    GStringChunk *texts;
    GPtrArray *blocks, *values, *variants; // what those point into
} inventory;

inventory *inventory_new(void);
void inventory_free(inventory *content);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inventory, inventory_free)

// Zeroed memory, and a copy of a text, which live as long as the inventory.
void *inventory_alloc(inventory *content, size_t count, size_t size);
const char *inventory_text(inventory *content, const char *text);

static inline inventory_file *inventory_file_at(const inventory *content, size_t index) {
    return index < content->files->len ? &g_array_index(content->files, inventory_file, index)
                                       : NULL;
}

// Adds one of the model's files, with or without its values.
bool inventory_add_file(inventory *content, const peg_model *model, size_t file, bool with_values,
                        peg_error *error);

// Equal for files with the same values, whatever their bytes.
uint64_t inventory_file_digest(const inventory_file *file);

// Returns the blob's name.
char *inventory_save(const inventory *content, const char *folder, peg_error *error);

// Adds what a blob holds.
bool inventory_read(inventory *content, const char *folder, const char *name, peg_error *error);

#endif
