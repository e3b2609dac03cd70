// What the rows of a run add up to. docs/reports.md lists the fields.
#ifndef REPORT_SUMMARY_H
#define REPORT_SUMMARY_H

#include "report/results.h"

// Reads sorted rows.
json_object *summary_compute(const char *folder, const json_object *heading, peg_error *error);

// Writes summary.json, with each model's coverage at its end.
bool summary_write(const char *folder, json_object *summary, peg_error *error);

size_t summary_count(const json_object *summary, outcome result);

// "2 changed, 1 error, 140 passed".
char *summary_in_words(const json_object *summary);

// "OK", "FAILED" or "STOPPED"; for a comparison of two exports, "SAME" or "DIFFERENT" too.
const char *summary_verdict(const json_object *summary);

// "a.model3.json:rest, keys and 3 more", and "visible", "under a pixel" or "data only".
char *summary_group_examples(const json_object *group);
const char *summary_group_visibility(const json_object *group);

// Failures are grouped by cause. This is the "id" of the group for one cause of a row, or for a
// failing row with none if `cause` is NULL. Past a limit on groups, the summary has none of that
// id.
char *summary_group_id(const json_object *row, const json_object *cause);

#endif
