// One case with its checks, from its first comparison until it has a row.
#ifndef CHECK_CHECKED_CASE_H
#define CHECK_CHECKED_CASE_H

#include "check/check.h"

#include <stdatomic.h>

typedef struct checked_case {
    const model_under_test *model;
    const test_case *test;
    case_frames frames;
    check *checks; // in the order of their table; none if it is skipped, or has no frames
    size_t check_count;
    peg_error *failure;          // why it has no verdict, or NULL
    _Atomic gint64 microseconds; // that threads have spent on it

    // Of one that differs.
    GPtrArray *causes;        // the likeliest first
    GPtrArray *illustrations; // of those that it shows best
    GPtrArray *previews;
    char *thumbnail;        // of its model, in one of that model's cases
    GHashTable *lost_cases; // the name of a case that is gone to the one of `causes` that tells why
    peg_trace *repeated; // today's physics in the golden's exercise, once it is explained; or NULL
} checked_case;

// The playback to set beside the golden's.
static inline const peg_trace *checked_case_playback(const checked_case *self) {
    return self->repeated ? self->repeated : self->frames.trace;
}

// The first that holds.
typedef enum case_verdict {
    VERDICT_ERROR,
    VERDICT_SKIPPED,   // it does not apply to the model
    VERDICT_DIFFERS,   // some check does
    VERDICT_NO_GOLDEN, // some check has none
    VERDICT_SAME,
} case_verdict;

checked_case *checked_case_new(const model_under_test *model, const test_case *test);
void checked_case_free(checked_case *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(checked_case, checked_case_free)

// Makes its frames and its checks.
bool checked_case_prepare(checked_case *self, peg_error *error);

// The first failure is kept.
void checked_case_fail(checked_case *self, const peg_error *error);

case_verdict checked_case_verdict(const checked_case *self);

// Its check of that kind, if it has one with a golden.
const check *checked_case_find(const checked_case *self, finding_kind sees);

// Whether it differs only in checks that compare digests, and so know of no tolerance.
bool checked_case_differs_only_in_data(const checked_case *self);

// Lets it pass after all, since a tolerance covers what those checks found.
void checked_case_tolerate(checked_case *self);

// What upgrading its goldens would do: store the values that it has recorded.
staged_edit checked_case_stage_upgrade(const checked_case *self);

// What accepting it would do: store each record that it made, and drop the goldens of checks that
// it no longer has, but not another renderer's.
staged_edit checked_case_stage(const checked_case *self);

#endif
