// The output folder. Reports, `accept`, `merge` and `--resume` all work from what is in it.
#ifndef RESULT_FOLDER_H
#define RESULT_FOLDER_H

#include "result/header.h"
#include "result/journal.h"
#include "result/row.h"

#include <stdio.h>

#define RESULTS_DEFAULT_FOLDER "pegbar-out"
#define RESULTS_HEADER "run.json"
#define RESULTS_ROWS "results.jsonl"
#define RESULTS_JOURNAL "models.jsonl"
#define RESULTS_STAGED "staged"     // what `accept` would store, laid out like the goldens
#define RESULTS_PREVIEWS "previews" // pictures for the report, laid out the same way
#define RESULTS_SHARDS "shards"     // the output folders and logs of Slurm tasks

typedef struct results {
    char *folder;
    int lock;
    FILE *rows, *journal;
} results;

// Takes a folder for this process alone. It must be new, empty, or one that pegbar made.
results *results_claim(const char *folder, peg_error *error);
void results_release(results *out);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(results, results_release)

// For a command that is about to write there, before anything can stop it: the last run's verdict
// must not pass for its own. The reports go, and the header no longer says that it is complete. The
// rows stay, for --failed and `accept`.
void results_supersede(const results *out);

// The same, unless the folder is in use or holds no results.
void results_supersede_folder(const char *folder);

// Removes the results of the last run, and nothing else.
void results_clear(results *out);

// Marks the header incomplete and writes it, and gets ready to add to the rows and the journal.
bool results_start(results *out, run_header *header, peg_error *error);

// Each line is in its file when these return. Thread-safe.
bool results_write_row(results *out, const result_row *row, peg_error *error);
bool results_write_entry(results *out, const journal_entry *entry, peg_error *error);

bool results_write_header(const results *out, const run_header *header, peg_error *error);
run_header *results_read_header(const char *folder, peg_error *error);

static inline char *results_path(const char *folder, const char *name) {
    return g_build_filename(folder, name, NULL);
}

// Where a model's staged files or previews lie; `tree` is RESULTS_STAGED or RESULTS_PREVIEWS.
char *results_model_folder(const char *folder, const char *tree, const char *key);

#endif
