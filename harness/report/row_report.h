// A report that lists every row. They all share one reading of the rows.
#ifndef REPORT_ROW_REPORT_H
#define REPORT_ROW_REPORT_H

#include "report/summary.h"

#include <stdio.h>

typedef struct row_report {
    const char *name; // of its file
    // Writes what comes before the rows, and returns its state; NULL on failure.
    void *(*begin)(FILE *stream, const run_summary *summary, peg_error *error);
    void (*add_model)(void *state, const GPtrArray *rows);
    // Writes the rest, and frees the state.
    bool (*end)(void *state, peg_error *error);
} row_report;

extern const row_report junit_report, page_report;

// `reports` ends with NULL. After a failure none of their files is left.
bool row_reports_write(const row_report *const *reports, const run_summary *summary,
                       peg_error *error);

#endif
