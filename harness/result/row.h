// A row: the verdict on one case. docs/formats/results.md lists the fields.
#ifndef RESULT_ROW_H
#define RESULT_ROW_H

#include "result/cause.h"
#include "result/preview.h"
#include "store/record.h"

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

static inline bool outcome_fails(outcome result) {
    return result <= OUTCOME_ORPHAN;
}

// What a row is about. Rows of different scopes never replace each other, whatever their names.
typedef enum row_scope {
    SCOPE_CASE,
    SCOPE_MODEL,    // named by one of the three below
    SCOPE_MANIFEST, // a case that applies to no model; `model` is the manifest's file name
} row_scope;

#define LOAD_CASE "load"
#define MOVE_CASE "move"
#define CONFLICT_CASE "conflict"

typedef struct row_warning {
    char *id, *message;
} row_warning;

// With OUTCOME_EXPECTED: what it would have been, by which entry of the manifest, counted from 1.
typedef struct expected_failure {
    outcome outcome;
    char *reason;
    size_t entry;
} expected_failure;

// Counted by reference. It owns all that it points to, and its arrays are never NULL.
typedef struct result_row {
    row_scope scope;
    char *model, *case_name;
    outcome outcome;
    size_t frames, failed_frames;
    char *message;     // never NULL
    GPtrArray *causes; // the likeliest first
    size_t causes_left_out;
    GPtrArray *previews;
    char *thumbnail;  // a picture of the model, in one of its rows that differ
    GArray *warnings; // row_warning
    bool within_tolerance;
    expected_failure expected;
    char *moved_from;      // the key that its goldens still have, or NULL
    char *golden_renderer; // the version that drew its golden, if that was another
    staged_edit staged;
} result_row;

// The rank of its plainest cause. Nothing says how plainly a case without causes shows, and a new
// one has not been looked at, so those count as visible.
visibility result_row_rank(const result_row *row);

// It differs from its golden, but less plainly than --fail-on names.
static inline bool result_row_passes_with_changes(const result_row *row) {
    return row->outcome == OUTCOME_PASS && row->causes->len > 0;
}

// `message` may be NULL.
result_row *result_row_new(row_scope scope, const char *model, const char *case_name,
                           outcome result, const char *message);
result_row *result_row_ref(const result_row *row);
void result_row_unref(result_row *row); // takes NULL too
G_DEFINE_AUTOPTR_CLEANUP_FUNC(result_row, result_row_unref)

// An array that holds a reference to each of its rows.
GPtrArray *result_row_list_new(void);

void result_row_warn(result_row *row, const char *id, const char *message);

// What `accept` does with a row. One that passes may still have changed within --fail-on, or hold
// goldens of a check that its case no longer has.
typedef enum accept_action { ACCEPT_NOTHING, ACCEPT_STORE, ACCEPT_PRUNE } accept_action;

accept_action result_row_accept_action(const result_row *row);

#endif
