// The run header: what was asked for, and whether it was finished. docs/formats/results.md lists
// the fields.
#ifndef RESULT_HEADER_H
#define RESULT_HEADER_H

#include "common/failure.h"

#define RESULTS_FORMAT 1

// Names a run by a digest of its rows, so that `accept` can tell that it takes what was reviewed.
// Repeating a run on the same files gives the same id.
typedef struct run_id {
    char text[11];
} run_id;

// A case that the manifest spells out. `place` is "pegbar.yaml: line 5".
typedef struct header_case {
    size_t number;
    char *name, *place;
} header_case;

// An expected failure of the manifest. `until` may be NULL.
typedef struct header_expectation {
    char *place, *match, *until;
    bool expired;
} header_expectation;

// It owns all that it points to, its arrays' texts included. Its arrays are never NULL.
typedef struct run_header {
    bool complete;
    bool superseded; // it was complete, but a later command began there, and has no result yet
    char *command;   // without a password; NULL after a merge
    uint64_t plan;   // equal for the shards of one run, and for a run and its resumption
    size_t shard, shards;
    char *renderer, *renderer_version;
    char *goldens; // NULL for a comparison of two exports
    bool goldens_named;
    uint64_t goldens_digest; // of all their indexes, in a shard that does not write them; else 0
    GPtrArray *bases;        // the folders that keys start from, as paths from the goldens
    bool may_be_empty;       // selecting no case is well
    bool whole;              // it takes every case of the manifest, between all shards
    GPtrArray *notices;

    char *manifest;   // its file name, or NULL
    GArray *cases;    // header_case
    GArray *expected; // header_expectation

    // A comparison of two exports names them.
    char *old_side, *new_side;
    bool nothing_compared;
} run_header;

run_header *run_header_new(void);
void run_header_free(run_header *header); // takes NULL too
G_DEFINE_AUTOPTR_CLEANUP_FUNC(run_header, run_header_free)

static inline bool run_header_is_diff(const run_header *header) {
    return header->old_side != NULL;
}

#endif
