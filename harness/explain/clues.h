// The clues by which a record of one side of a revision is recognised on the other.
#ifndef EXPLAIN_CLUES_H
#define EXPLAIN_CLUES_H

#include "explain/match.h"

typedef struct clue {
    uint64_t hash;
    uint32_t holder; // an item of the old side, or after those of the new
    float weight;
} clue;

typedef struct matching {
    const side *before, *after;
    GArray *clues;
    GHashTable *trust; // a kind of record to its id_count; NULL while ids count for nothing
    // An item's clues come in runs, and share what they are compared within.
    const item *last_holder;
    uint64_t last_realm;
} matching;

// Of the pairs whose old id is still in use, how many kept it. An export that deals the same ids
// out anew makes them worthless.
typedef struct id_count {
    float pairs, kept;
} id_count;

static inline bool is_old(const matching *work, const item *one) {
    return one >= work->before->items && one < work->before->items + work->before->count;
}

static inline uint32_t number_of(const matching *work, const item *one) {
    return (uint32_t)(is_old(work, one) ? (size_t)(one - work->before->items)
                                        : work->before->count + (size_t)(one - work->after->items));
}

static inline item *item_at(const matching *work, uint32_t number) {
    return number < work->before->count ? &work->before->items[number]
                                        : &work->after->items[number - work->before->count];
}

static inline bool may_pair(const item *one) {
    return !one->record->subject.kind && (item_is_file(one) || one->owner->partner);
}

// Appends those of both sides to `work->clues`, given the pairs made so far.
void clues_gather(matching *work);

// All of an object but its UVs and the last digits of its keyforms; 0 if it has no keyforms.
uint64_t looks_of(const matching *work, const side *own, const item *one);

// A digest of what it names, in today's ids.
uint64_t links_of(const matching *work, const side *own, const item *one);

#endif
