// model3.json: the files of a model, and what an application binds to.
#ifndef LIVE2D_JSON_MODEL3_H
#define LIVE2D_JSON_MODEL3_H

#include "base/arena.h"
#include "base/warnings.h"

typedef struct model3_file {
    const char *written;      // as in the JSON; NULL if it names no file
    const char *path;         // absolute: where it is, or should be
    const peg_error *failure; // NULL if it was found
} model3_file;

typedef struct model3_motion {
    const char *group;
    size_t index; // within the group
    model3_file file, sound;
    float fade_in, fade_out; // negative if not given
} model3_motion;

typedef struct model3_expression {
    const char *name; // or NULL
    model3_file file;
} model3_expression;

typedef struct model3_group {
    const char *name;
    const char **ids;
    size_t id_count;
} model3_group;

typedef struct model3_hit_area {
    const char *id, *name; // the name may be ""
} model3_hit_area;

// Zeroed, it stands for a bare .moc3.
typedef struct model3 {
    const char *path;
    model3_file moc, physics, pose, display_info, user_data, motion_sync;
    model3_file *textures;
    model3_motion *motions;
    model3_expression *expressions;
    model3_group *groups;
    model3_hit_area *hit_areas;
    size_t texture_count, motion_count, expression_count, group_count, hit_area_count;
    const char *layout; // as JSON, or NULL
} model3;

// Reads the file and looks for all that it names; a missing file is noted, but is no error. After
// a failure `settings` holds what could be read. `warnings` may be NULL.
bool model3_read(const char *path, arena *memory, warning_list *warnings, model3 *settings,
                 peg_error *error);

// Adds a copy of the path of each file that it names.
void model3_list_files(const model3 *settings, GPtrArray *paths);

#endif
