// A run: every case of a plan, compared with its goldens.
#ifndef RUN_RUN_H
#define RUN_RUN_H

#include "plan/plan.h"
#include "report/results.h"

typedef struct run_options {
    const char *goldens; // NULL for the manifest's
    const char *out;
    const char *previous; // what --failed and --skip-unchanged read, if not `out`

    char *const *filters;
    const char *changed_from; // a file of paths, or "-"
    const char *timeline;
    bool update, failed, resume, skip_unchanged;
    size_t shard, shards; // `shards` is 0 when the run is not split
    uint64_t memory;      // 0 for the default
    double timeout;       // seconds for each model; 0 for none
    int jobs;
    peg_simd simd;
    peg_renderer_kind renderer;
    report_style style;
    bool shows_progress;  // even with REPORT_SILENTLY
    json_object *heading; // fields to add to the heading, or NULL
} run_options;

exit_status run_execute(const plan *whole, const run_options *options);

// Which shard a key belongs to. It depends on nothing else, so nodes agree without talking.
size_t shard_of(const char *key, size_t shards);

#endif
