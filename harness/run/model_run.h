// One model on its way through a run or a comparison: it is loaded, waits for memory, decodes its
// textures and checks its cases. Then those that differ are explained together, and previewed.
#ifndef RUN_MODEL_RUN_H
#define RUN_MODEL_RUN_H

#include "preview/preview.h"
#include "result/journal.h"
#include "run/team.h"

// All that it points to must last until `end` is called. The handlers run on any threads.
typedef struct model_request {
    const run_plan *plan;
    const planned_model *planned;
    const golden_index *goldens;
    const char *golden_folder, *staged_folder;
    preview_folder previews;
    const planned_model *old_model; // that the goldens were made of, if it is at hand
    bool replaces_damaged;          // a golden that is damaged counts as missing
    bool ignores_file_names;
    bool upgrades;   // values are recorded although the goldens are of a format without them
    double progress; // how much of a model it counts for

    // Takes each case that has its verdict, several at once. The case is freed afterwards.
    void (*take_case)(void *context, const checked_case *done);
    // The model is gone by then. `coverage` is the handler's: NULL if no case ran, or if a stop cut
    // some short.
    void (*end)(void *context, model_coverage *coverage, bool was_cut_short);
    void *context;
} model_request;

typedef struct model_run model_run;

// Loads the model and lists its cases. `applied` is as for cases_list.
model_run *model_run_load(team *owner, const model_request *request, GArray *applied,
                          peg_error *error);

// All its test_cases.
const GPtrArray *model_run_cases(const model_run *self);

// Runs those in `chosen`, which it takes. It then owns itself; but if it fails, it is freed, and no
// handler is called.
bool model_run_start(model_run *self, GPtrArray *chosen, peg_error *error);

#endif
