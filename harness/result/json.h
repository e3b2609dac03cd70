// Results as JSON. Reading never fails: a field that is missing or of another type is taken as 0 or
// empty, an unknown outcome as an error, and unknown fields are left out.
#ifndef RESULT_JSON_H
#define RESULT_JSON_H

#include "common/js.h"
#include "result/header.h"
#include "result/journal.h"
#include "result/row.h"

json_object *named_pose_to_json(const named_pose *pose);
named_pose *named_pose_from_json(const json_object *value); // NULL for NULL

json_object *cause_to_json(const result_cause *cause);
result_cause *cause_from_json(const json_object *value);

// `causes` are the row's.
json_object *preview_to_json(const result_preview *preview, const GPtrArray *causes);
void preview_list_add_json(GPtrArray *previews, const json_object *value, const GPtrArray *causes);

json_object *result_row_to_json(const result_row *row);
result_row *result_row_from_json(const json_object *value);
// Only the model, case and scope of a row's line; NULL if it takes all of the line to tell them.
result_row *result_row_head_from_line(const char *line);

json_object *model_coverage_to_json(const char *model, const model_coverage *coverage);
void coverage_counts_write(json_object *value, const coverage_counts *counts);

json_object *journal_entry_to_json(const journal_entry *entry);
journal_entry *journal_entry_from_json(const json_object *value);

json_object *run_header_to_json(const run_header *header);
run_header *run_header_from_json(const json_object *value);

#endif
