// The phrases that several reports share. Those that are not const are the caller's.
#ifndef REPORT_WORDING_H
#define REPORT_WORDING_H

#include "report/summary.h"

// "OK", "FAILED" or "STOPPED"; for a comparison of two exports, "SAME" or "DIFFERENT" too.
const char *word_verdict(const run_summary *summary);

// "2 changed, 1 error, 140 passed".
char *word_outcomes(const run_summary *summary);

// "geometry, visible", for a group with a cause.
char *word_kind_and_rank(const cause_group *group);

// "a.model3.json:rest, keys and 3 more".
char *word_examples(const cause_group *group);

// The `pegbar accept` command for this run, without globs; NULL if it has no goldens.
char *word_accept_command(const run_summary *summary);

// Whether that command would take a case.
bool summary_has_acceptable(const run_summary *summary);

#endif
