// The reports that are made from the summary, and from the journal in its folder.
#ifndef REPORT_WRITERS_H
#define REPORT_WRITERS_H

#include "report/summary.h"

bool summary_json_write(const run_summary *summary, peg_error *error);
bool markdown_write(const run_summary *summary, peg_error *error);

// To standard output: failures first, then one line of totals, then what to do next.
void summary_print(const run_summary *summary);

// To standard output: summary.json without each model's coverage.
void summary_json_print(const run_summary *summary);

#endif
