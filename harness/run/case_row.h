// The rows that runs and comparisons have in common.
#ifndef RUN_CASE_ROW_H
#define RUN_CASE_ROW_H

#include "check/checked_case.h"

// A row with that outcome, and the case's frames and warnings.
result_row *case_row_begin(const checked_case *done, outcome result);

// Gives a row the causes that the case has, their previews, and the first one's words.
void case_row_take_causes(result_row *row, const checked_case *done);

// For VERDICT_SAME or VERDICT_DIFFERS.
result_row *compared_case_row(const checked_case *done);

// For a case that has goldens, but no longer applies because the model lacks what it names.
result_row *lost_case_row(const checked_case *done);

result_row *moved_model_row(const run_plan *plan, const planned_model *planned,
                            const char *moved_from);

#endif
