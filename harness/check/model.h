// A loaded model with its goldens: what all its checks share. It owns nothing.
#ifndef CHECK_MODEL_H
#define CHECK_MODEL_H

#include "plan/plan.h"
#include "store/index.h"
#include "store/snapshot_cache.h"

typedef struct model_under_test {
    const planned_model *planned;
    const peg_model *model;
    const peg_model_info *info;
    const GPtrArray *cases; // all its test_cases, also those that the run leaves out
    const golden_index *goldens;
    const char *golden_folder;
    const char *staged_folder; // for what `accept` would store
    snapshot_cache *snapshots;
    peg_renderer_kind renderer;
    const char *renderer_version;
    bool ignores_file_names; // but those of clips, which name cases
    bool met_tolerated;      // some check let a difference pass; known once all cases are checked
} model_under_test;

// The file that holds an object, spelled like a key. A NULL `path` is the rig.
static inline char *model_file_name(const model_under_test *model, const char *path) {
    g_autofree char *file = plan_relative_path(model->planned, path ? path : model->info->rig_path);
    return peg_text_from_bytes(file);
}

#endif
