// The journal: an entry when a model starts, and one when it ends. --resume, --failed and
// --skip-unchanged learn from it how far the run before came.
#ifndef RESULT_JOURNAL_H
#define RESULT_JOURNAL_H

#include "common/failure.h"

typedef struct unexercised_object {
    char *object;
    size_t keyforms, exercised;
} unexercised_object;

typedef struct coverage_counts {
    size_t keyforms, keyforms_exercised, drawables, drawables_seen;
} coverage_counts;

// What a model's pass is worth.
typedef struct model_coverage {
    coverage_counts counts;
    GArray *unexercised;   // unexercised_object; it owns their texts
    GPtrArray *never_seen; // ids of drawables, likewise
} model_coverage;

model_coverage *model_coverage_new(void);
void model_coverage_free(model_coverage *coverage); // takes NULL too

// The time that threads spent on a case, added up.
typedef struct case_time {
    char *name;
    size_t milliseconds;
} case_time;

typedef enum model_state {
    MODEL_STARTED,
    MODEL_FINISHED,
    MODEL_STOPPED,
    // An earlier run's failure, which this one does not reach. The model "" stands for the
    // manifest.
    MODEL_FAILED_EARLIER,
} model_state;

// It owns all that it points to.
typedef struct journal_entry {
    char *model;
    model_state state;
    bool lacks_values;        // its goldens are of the first format
    GArray *applied;          // size_t: the numbers of the manifest's cases; never NULL
    uint64_t inputs, goldens; // digests, if the whole model passed; else 0
    GArray *applied_places;   // size_t: with those, `applied` as places among its own suites' cases
    uint64_t stamp,
        checked; // what its rows rest on, by the files' times and by their content; or 0
    GPtrArray *failed_cases;  // names, for MODEL_FAILED_EARLIER; none stands for all
    GArray *times;            // case_time; never NULL
    model_coverage *coverage; // or NULL
} journal_entry;

journal_entry *journal_entry_new(const char *model, model_state state);
void journal_entry_add_time(journal_entry *entry, const char *case_name, size_t milliseconds);
void journal_entry_free(journal_entry *entry); // takes NULL too
G_DEFINE_AUTOPTR_CLEANUP_FUNC(journal_entry, journal_entry_free)

#endif
