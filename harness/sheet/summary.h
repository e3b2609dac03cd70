// Telling what was written: paths or JSON on standard output, problems on standard error.
#ifndef SHEET_SUMMARY_H
#define SHEET_SUMMARY_H

#include "sheet/layout.h"

// Its texts are borrowed.
typedef struct summary_cell {
    const char *model;
    const char *section, *label, *problem; // any may be NULL
    int x, y;
} summary_cell;

typedef struct file_summary {
    const char *path;
    int width, height;
    const summary_cell *cells;
    size_t cell_count;
} file_summary;

// Prints and counts the file and its problems. The options must give the size of a cell.
void summary_print_file(const file_summary *file, const sheet_options *options, sheet_tally *tally);
void summary_print_problem(const char *key, const char *problem, sheet_tally *tally);
void summary_print_notice(const char *key, const char *notice);

// Ends the JSON array.
void summary_print_end(const sheet_options *options, const sheet_tally *tally);

#endif
