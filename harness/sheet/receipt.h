// Telling what was written: paths or JSON on standard output, problems on standard error.
#ifndef SHEET_RECEIPT_H
#define SHEET_RECEIPT_H

#include "common/js.h"
#include "sheet/layout.h"

json_object *receipt_new(const char *path, int width, int height);

// `section` and `problem` may be NULL. The options must give the size of a cell.
void receipt_add_cell(json_object *receipt, const placed_cell *place, const char *section,
                      const char *problem, const sheet_options *options);

// Prints and counts the file and its problems.
void receipt_print(json_object *receipt, const sheet_options *options, sheet_tally *tally);
void receipt_print_problem(const char *key, const char *problem, sheet_tally *tally);

// Ends the JSON array.
void receipts_end(const sheet_options *options, const sheet_tally *tally);

#endif
