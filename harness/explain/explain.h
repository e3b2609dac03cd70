// From what differs to what was edited, for one model at a time, once all its cases are checked.
// docs/blame.md says more.
#ifndef EXPLAIN_EXPLAIN_H
#define EXPLAIN_EXPLAIN_H

#include "check/checked_case.h"

typedef struct explanation explanation;

// `cases` are those that differ, in the order of their names; the array outlives the explanation.
// It says how many jobs there are, which is at least 1.
explanation *explanation_begin(const model_under_test *model, checked_case *const *cases,
                               size_t count, size_t *jobs);

// Call it once for each job, on any threads. `tools` has no renderer.
void explanation_work(explanation *self, size_t job, worker *tools);

// Leaves each case with its ranked `causes`, or a `failure`, and frees the explanation. After a
// stop, some jobs have not been done, and the cases are not used.
void explanation_end(explanation *self);

#endif
