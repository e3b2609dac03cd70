// The user's own copy of Live2D Cubism Core, versions 5 and 6, through its documented API.
// Core trusts its files and prints on standard output, so load models only in a child process.
#ifndef CUBISM_CORE_H
#define CUBISM_CORE_H

#include "common/failure.h"

typedef struct cubism_core cubism_core;
typedef struct core_moc core_moc;     // shared between threads
typedef struct core_model core_model; // belongs to one thread at a time

cubism_core *cubism_core_open(const char *path, peg_error *error);
void cubism_core_close(cubism_core *core);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cubism_core, cubism_core_close)

// Such as "6.0.1".
const char *cubism_core_version(const cubism_core *core);

// The family of the model at `path`, unless that is the one that Core reads.
const peg_family_info *cubism_core_other_family(const char *path);

// What to tell of a process that died with Core at work on a model.
char *cubism_core_crash_words(const cubism_core *core, const char *key, const char *cause);

// Reads the model's .moc3 again. One that is newer than this Core is PEG_ERROR_UNSUPPORTED.
core_moc *core_moc_load(const cubism_core *core, const peg_model *model, peg_error *error);
void core_moc_free(core_moc *moc);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(core_moc, core_moc_free)

// Fails unless Core and pegbar agree on the numbers of parameters, parts, meshes and vertices.
core_model *core_model_create(const core_moc *moc, peg_error *error);
void core_model_free(core_model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(core_model, core_model_free)

// Takes one of pegbar's poses.
void core_model_pose(core_model *model, const float *pose);

// Meshes are numbered as pegbar's drawables are. Core leaves a disabled one's vertices stale.
const float *core_model_vertices(const core_model *model, size_t mesh);
bool core_model_shows(const core_model *model, size_t mesh);

#endif
