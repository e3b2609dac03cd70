// One model on its way through a run: load, wait for memory, decode textures and run cases, commit.
#ifndef RUN_MODEL_RUN_H
#define RUN_MODEL_RUN_H

#include "check/subject.h"
#include "run/state.h"

#include <stdatomic.h>

// Within a model, finishing what is begun comes before beginning more.
typedef enum task_urgency { URGENCY_JOB, URGENCY_NEW_CASE, URGENCY_LEVELS } task_urgency;

struct model_run {
    run_state *run;
    size_t serial;
    subject subject;
    const char *moved_from; // "" unless its goldens are under another key
    GPtrArray *cases;       // the test_cases to run
    json_object *note;      // for the journal, once it has finished
    toolkit *toolkits;      // one for each thread
    watched_files files;
    uint64_t bytes, inputs;
    gint64 deadline;
    atomic_size_t unfinished; // its loading, digest, textures and cases

    GMutex lock; // guards the rest
    size_t textures_left;
    GArray *awaiting_textures; // task
    json_object *held_rows;    // with --update, until the goldens are written
    bool all_well, was_cut_short;
};

// `draws` asks for a renderer too.
toolkit *model_run_toolkit(model_run *self, int thread, bool draws, peg_error *error);

// Fills in the task's rank and model.
void model_run_push(model_run *self, task added, task_urgency urgency, bool needs_textures);

// Takes a row of this model. A NULL row is a case that a stop cut short.
void model_run_add_row(model_run *self, json_object *row);
json_object *model_run_error_row(const model_run *self, const char *case_name,
                                 const peg_error *error);

// Ends one piece of its work. The last one ends the model, and frees it.
void model_run_release(model_run *self);

// The task that runs cases[index].
void case_run_start(void *model, size_t index, int thread);

// What the frames of a model exercised, from the marks in its toolkits.
json_object *coverage_describe(const subject *owner, const toolkit *toolkits, size_t count);

#endif
