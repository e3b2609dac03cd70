// Result rows: one JSON object for each case. docs/reports.md lists their fields.
#ifndef REPORT_ROW_H
#define REPORT_ROW_H

#include "common/js.h"
#include "result/row.h"

json_object *row_new(const char *key, const char *case_name, outcome result, const char *message);
void row_set_outcome(json_object *row, outcome result);

// One that this version does not know counts as an error.
outcome row_outcome(const json_object *row);

#endif
