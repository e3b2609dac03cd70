// Which cases a model sheet shows.
#ifndef SHEET_TOPICS_H
#define SHEET_TOPICS_H

#include "plan/cases.h"
#include "sheet/sheet.h"

#define REST_LABEL "Rest"

typedef struct chosen_cases {
    GPtrArray *cases; // test_case, in the sheet's order; what the model lacks is among them
    GPtrArray *specs;
    size_t strip_frames; // how many frames stand for a motion
} chosen_cases;

bool topics_choose(const sheet_topics *topics, const run_plan *plan, const planned_model *planned,
                   const peg_model *model, chosen_cases *chosen, peg_error *error);
void chosen_cases_clear(chosen_cases *chosen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(chosen_cases, chosen_cases_clear)

#endif
