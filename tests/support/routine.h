// What an export does to a Live2D model without anybody meaning to change it. Each edit rewrites
// the files of the one model in a folder, and reads them by itself.
#ifndef SUPPORT_ROUTINE_H
#define SUPPORT_ROUTINE_H

#include "support/moc_writer_tables.h"
#include "support/program.h"

typedef struct reexport {
    const char *folder;
    GRand *random;
    GHashTable *new_ids; // an old id, or a file's old name, to the new one
} reexport;

typedef struct routine_edit {
    const char *name;
    void (*apply)(const reexport *job);
} routine_edit;

// In an order in which all can be combined. It ends with an empty entry.
extern const routine_edit routine_edits[];

void routine_repack(const reexport *job);
void routine_resize(const reexport *job);
void routine_recompress(const reexport *job);

// The paths below a folder that end so, sorted.
GPtrArray *files_ending(const char *folder, const char *ending);
const char *first_file_ending(const char *folder, const char *ending);

// The path of a model's texture, or NULL past the last.
const char *texture_path(const char *folder, size_t index);
peg_image atlas_load(const char *path);
void atlas_save(const peg_image *image, const char *path);

#endif
