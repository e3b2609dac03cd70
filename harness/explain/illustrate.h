#ifndef EXPLAIN_ILLUSTRATE_H
#define EXPLAIN_ILLUSTRATE_H

#include "explain/revision.h"

// Gives a case what it takes to draw a visible cause before and after, from the edit that stands
// for it.
void revision_illustrate(revision *self, revised_case *owner, const result_cause *cause,
                         const edit *one);

#endif
