// The output folder. Reports, `accept`, `merge` and `--resume` all work from what is in it.
#ifndef REPORT_RESULTS_H
#define REPORT_RESULTS_H

#include "report/row.h"

#define RESULTS_FORMAT 1
#define RESULTS_DEFAULT_FOLDER "pegbar-out"
#define RESULTS_HEADING "run.json"     // what was asked for, and whether it is complete
#define RESULTS_ROWS "results.jsonl"   // a row per case
#define RESULTS_JOURNAL "models.jsonl" // a line when a model starts, and one when it ends
#define RESULTS_STAGED "staged"        // what `accept` would store, laid out like the goldens
#define RESULTS_PREVIEWS "previews"    // pictures for the report, laid out the same way
#define RESULTS_SHARDS "shards"        // the output folders and logs of Slurm tasks

typedef struct results {
    char *folder;
    int lock;
    FILE *rows, *journal;
} results;

// Takes a folder for this process alone. It must be new, empty, or one that pegbar made.
results *results_claim(const char *folder, peg_error *error);
void results_release(results *out);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(results, results_release)

// Removes the results of the last run, and nothing else.
void results_clear(results *out);

// Writes the heading, marked incomplete, and gets ready to add to the rows and the journal.
bool results_begin(results *out, json_object *heading, peg_error *error);

// Each line is on disk when these return. Thread-safe.
bool results_add_row(results *out, json_object *row, peg_error *error);
bool results_add_note(results *out, json_object *note, peg_error *error);

// Sorts the rows by model and case. Of rows for the same case, the last one stays.
bool results_end(results *out, peg_error *error);

char *results_path(const char *folder, const char *name);

// Where a model's staged files or previews lie; `tree` is RESULTS_STAGED or RESULTS_PREVIEWS.
char *results_model_folder(const char *folder, const char *tree, const char *key);

// The first few pictures that a case's checks recorded, in the form of a row's "previews": each
// links one from `folder` under `role`. NULL if there are none.
json_object *results_pictures(const json_object *checks, const char *folder, const char *role);

json_object *results_read_heading(const char *folder, peg_error *error);

// Reads RESULTS_ROWS or RESULTS_JOURNAL a line at a time.
typedef struct line_reader {
    FILE *stream;
    char *path, *text;
    size_t capacity, number;
    json_object *current;
    peg_error *error;
    bool failed;
} line_reader;

// Check `failed` at the end: `error` then says why.
line_reader line_reader_open(const char *folder, const char *name, peg_error *error);

// The next object, which lasts until the next call, or NULL. A last line that was cut off is left
// out: its writer was killed.
json_object *line_reader_next(line_reader *reader);
void line_reader_clear(line_reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(line_reader, line_reader_clear)

#endif
