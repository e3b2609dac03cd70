// From the targets on a command line to models with keys and suites.
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "manifest/manifest.h"

typedef struct planned_model {
    const char *key;
    const char *path; // what peg_model_load takes
    peg_loader *loader;
    const char *base;       // the folder that its key starts from
    GSList *suites;         // those that cover it, in the manifest's order
    settings *own_settings; // over those of its suites; or NULL
    // A character in an outfit is a model of its own, with a loader of its own.
    char **outfit;                 // the paths of what it wears, or NULL
    const char *suffix;            // what its key has after the wearer's
    GSList *specs;                 // the cases that dress it; NULL if the command line does
    const peg_family_info *legacy; // if it is in that family's older format
    // Of all the legacy models that the targets name, only the first is among a plan's `models`.
    // This says why they do not load.
    const char *legacy_error;
} planned_model;

typedef struct run_plan {
    manifest *manifest;
    settings overrides;     // the command line's
    GPtrArray *models;      // the planned_models that the targets name, sorted by key
    GHashTable *library;    // key to planned_model, with the manifest's models outside the targets
    GPtrArray *scopes;      // the keys at or below which the targets lie; "" for everything
    GPtrArray *notices;     // texts about what goes unchecked
    size_t unmatched;       // how many of them, the first, are about patterns that matched nothing
    GPtrArray *unopened;    // the keys of the archives that the search met
    bool may_share_goldens; // with runs whose keys start from another folder
    GHashTable *loaders;
    GHashTable *checked; // the loaders whose patches have been checked
    GStringChunk *texts;
} run_plan;

// `targets` may be NULL, for the nearest manifest. Finding no model is not an error here.
run_plan *plan_create(char *const *targets, const settings *overrides, peg_simd simd,
                      peg_error *error);
void plan_free(run_plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(run_plan, plan_free)

// The models at or below the targets, with the default suite, whatever manifest lies above.
run_plan *plan_ignoring_manifests(char *const *targets, const settings *overrides, peg_simd simd,
                                  peg_error *error);

peg_model *plan_load_model(const planned_model *model, peg_error *error);

// Whether a case of one of the model's suites is for this model, or for another outfit.
bool plan_gives_spec(const planned_model *model, const case_spec *spec);

// Forgets the models whose keys are not in the set.
void plan_keep_only(run_plan *plan, GHashTable *keys);

// Gives another key to the model of a plan that has just one.
void plan_rename_only_model(run_plan *plan, const char *key);

// An error that says where models were looked for, unless there are some.
bool plan_check_has_models(const run_plan *plan, peg_error *error);

// The folders that keys start from: the manifest's, or else those of the targets' models.
GPtrArray *plan_folders(const run_plan *plan);

// The key that `path` has if keys start from `base`.
char *key_from(peg_loader *loader, const char *base, const char *path);

bool key_lies_in(const char *key, const char *scope);

// Whether a model with this key would be one of the targets', if it existed.
bool plan_covers(const run_plan *plan, const char *key);

// A model's settings for all its cases, in which everything is set.
settings plan_settings(const run_plan *plan, const planned_model *model);

// Covers all in the manifest and on the command line that can change this model's results.
uint64_t plan_model_digest(const run_plan *plan, const planned_model *model);

// As peg_loader_list_files, with what symbolic links lead to as well. Free it with g_strfreev.
char **plan_model_files(const planned_model *model);

// A path or a message with the model's base folder taken out, so that it holds on any machine.
char *plan_relative_path(const planned_model *model, const char *path);
char *plan_relative_message(const planned_model *model, const char *message);

#endif
