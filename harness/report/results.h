// The output folder as JSON trees, for callers that do not have the types of result/ yet.
#ifndef REPORT_RESULTS_H
#define REPORT_RESULTS_H

#include "report/report.h"
#include "report/row.h"
#include "result/folder.h"
#include "result/sort.h"

#define RESULTS_HEADING RESULTS_HEADER
#define results_end results_sort

exit_status report_finish(results *out, json_object *heading, bool complete, report_style style);
bool results_begin(results *out, json_object *heading, peg_error *error);
bool results_add_row(results *out, json_object *row, peg_error *error);
bool results_add_note(results *out, json_object *note, peg_error *error);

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
