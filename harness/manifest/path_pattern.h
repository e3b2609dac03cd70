// The patterns of a manifest's `models` and `exclude`. `*` and `?` stay within one name and `**`
// crosses folders; a pattern that matches a folder matches all that is in it.
#ifndef MANIFEST_PATH_PATTERN_H
#define MANIFEST_PATH_PATTERN_H

#include "common/failure.h"

typedef struct path_pattern {
    char *start;     // the absolute path before the first wildcard, where a search begins
    char *canonical; // the same in the form of path_identity
    char **rest;     // the names from the first wildcard on
} path_pattern;

// The one spelling of a path by which models are told apart: absolute, canonical and in NFC.
char *path_identity(peg_loader *loader, const char *path);

path_pattern *path_pattern_new(peg_loader *loader, const char *folder, const char *text);
void path_pattern_free(path_pattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(path_pattern, path_pattern_free)

bool path_pattern_matches(const path_pattern *pattern, const char *identity);

#endif
