// Where one model's previews go, and how their files are named.
#ifndef PREVIEW_FOLDER_H
#define PREVIEW_FOLDER_H

#include "common/failure.h"

typedef struct preview_folder {
    const char *path;
    const char *link; // the same, from the output folder
} preview_folder;

// Files that belong together, named STEM.ENDING.
typedef struct preview_files {
    const preview_folder *folder;
    char *stem;
} preview_files;

// `name` may be any text.
preview_files preview_files_named(const preview_folder *folder, const char *name, size_t number);
void preview_files_clear(preview_files *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(preview_files, preview_files_clear)

// These set `link` to the new file.
bool preview_write(const preview_files *files, const char *ending, const void *data, size_t size,
                   char **link, peg_error *error);
bool preview_write_picture(const preview_files *files, const char *ending, const peg_image *picture,
                           char **link, peg_error *error);

#endif
