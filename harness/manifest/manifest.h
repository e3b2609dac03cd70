// pegbar.yaml, checked and ready to use.
#ifndef MANIFEST_MANIFEST_H
#define MANIFEST_MANIFEST_H

#include "manifest/case_spec.h"
#include "manifest/lint_rules.h"

#define MANIFEST_NAME "pegbar.yaml"

typedef struct suite {
    GPtrArray *models, *excluded; // patterns from the manifest's folder
    settings settings;            // with the manifest's defaults under them
    GPtrArray *cases;             // case_spec
    char *root;                   // absolute, or NULL
    GPtrArray *patches;           // absolute
    lint_rules lint;              // its own
    size_t line;
} suite;

// A failure that does not fail the run.
typedef struct expectation {
    const char *match;
    const char *outcome; // NULL for any
    const char *reason, *until;
    bool expired;
    size_t line;
} expectation;

typedef struct manifest {
    char *name;    // as messages show it; NULL if there is no file
    char *folder;  // absolute
    char *goldens; // absolute
    GPtrArray *suites;
    GArray *expectations;
    settings defaults;
    lint_rules lint; // of the defaults
    size_t spec_count;
    yaml_tree tree;
} manifest;

manifest *manifest_read(const char *path, peg_error *error);
manifest *manifest_parse(const peg_bytes *text, const char *path, peg_error *error);

// One suite, with the default cases and no patterns, for models that no file covers.
manifest *manifest_implied(void);

void manifest_free(manifest *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(manifest, manifest_free)

// The path of the nearest manifest at or above a path, or NULL.
char *manifest_find(const char *start);

#endif
