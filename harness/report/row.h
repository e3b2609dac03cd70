// Result rows: one JSON object for each case. docs/reports.md lists their fields.
#ifndef REPORT_ROW_H
#define REPORT_ROW_H

#include "common/js.h"

// The failing ones first, the gravest of them first.
typedef enum outcome {
    OUTCOME_ERROR,
    OUTCOME_CHANGED,
    OUTCOME_NEW,
    OUTCOME_ORPHAN,
    OUTCOME_EXPECTED,
    OUTCOME_UPDATED,
    OUTCOME_SKIPPED,
    OUTCOME_PASS,
    OUTCOME_COUNT,
} outcome;

extern const char *const outcome_names[OUTCOME_COUNT + 1];

// The cases of rows that are about a whole model.
#define LOAD_CASE "load"
#define MOVE_CASE "move"

json_object *row_new(const char *key, const char *case_name, outcome result, const char *message);
void row_set_outcome(json_object *row, outcome result);

// One that this version does not know counts as an error.
outcome row_outcome(const json_object *row);

static inline bool outcome_fails(outcome result) {
    return result <= OUTCOME_ORPHAN;
}

#endif
