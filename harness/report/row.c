#include "report/row.h"

json_object *row_new(const char *key, const char *case_name, outcome result, const char *message) {
    json_object *row = json_object_new_object();
    js_set_text(row, "model", key);
    js_set_text(row, "case", case_name);
    row_set_outcome(row, result);
    js_set_count(row, "frames", 0);
    js_set_count(row, "failed_frames", 0);
    js_set_text(row, "message", message ? message : "");
    js_array_in(row, "causes");
    return row;
}

void row_set_outcome(json_object *row, outcome result) {
    js_set_text(row, "outcome", outcome_names[result]);
}

outcome row_outcome(const json_object *row) {
    outcome result = OUTCOME_PASS;
    while (result > OUTCOME_ERROR && !js_is(row, "outcome", outcome_names[result]))
        result--;
    return result;
}
