// Searching folders and archives for files that may be models.
#ifndef FILES_DISCOVER_H
#define FILES_DISCOVER_H

#include "files/game_root.h"

// What a file is, going by its name.
typedef enum file_role {
    ROLE_NONE,
    ROLE_JMX,     // .bsr, .cpd
    ROLE_EFFECT,  // .efp; it is found, but may just belong to a .bsr
    ROLE_MESH,    // .bms; it is a model only when it is named
    ROLE_MODEL3,  // .model3.json
    ROLE_MOC3,    // this and the next three may just belong to a model3.json
    ROLE_PROJECT, // .cmo3
    ROLE_CUBISM2_MODEL,
    ROLE_CUBISM2_MOC,
    ROLE_ARCHIVE,
    ROLE_OTHER_ARCHIVE, // one that is not opened, such as a .zip
} file_role;

file_role discover_role(const char *path);

static inline bool role_is_jmx(file_role role) {
    return role == ROLE_JMX || role == ROLE_EFFECT || role == ROLE_MESH;
}

// Adds to `found` the allocated path of each file with a role in a folder, an archive or a folder
// of one, and of each folder or archive that cannot be read. They come in any order, with repeats.
bool discover_files(const game_roots *roots, const char *path, GPtrArray *found, peg_error *error);

// Adds the models at or below `path` that only patches hold, under the paths that they would have
// in the game. `found` has the game's own.
void discover_patched_files(const game_roots *roots, const char *path, GPtrArray *found);

#endif
