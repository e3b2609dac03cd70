// Joining the causes of a case's checks, and putting them in order. `weights` maps a cause to its
// weight, where it has one.
#ifndef EXPLAIN_RANKING_H
#define EXPLAIN_RANKING_H

#include "result/cause.h"

// One that is there already only gains what it lacked.
void causes_merge(GPtrArray *causes, const GPtrArray *more, GHashTable *weights);

// Puts the likeliest first, and drops the tail of a long list but for one of each kind and, if
// asked, those about ids. Returns how many it dropped.
size_t causes_rank(GPtrArray *causes, GHashTable *weights, bool with_every_id);

#endif
