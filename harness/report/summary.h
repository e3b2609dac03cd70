// What the rows of a run add up to, for every report. docs/formats/results.md lists the fields.
#ifndef REPORT_SUMMARY_H
#define REPORT_SUMMARY_H

#include "report/group.h"
#include "result/header.h"
#include "result/journal.h"

typedef struct warning_total {
    char *id;
    char *first; // "key:case: message"
    size_t cases;
} warning_total;

typedef struct run_summary {
    const char *folder;
    const run_header *header;
    run_id id;
    exit_status status;
    size_t models, cases, frames, failed_frames, within_tolerance;
    size_t pictured_models; // with a row that has a picture, or would store one
    size_t outcomes[OUTCOME_COUNT];
    size_t below_fail_on; // of those that pass
    GPtrArray *notices;
    GArray *warnings;  // warning_total
    GPtrArray *groups; // cause_group, the gravest first
    size_t ungrouped;  // failures past the limit on groups
    coverage_counts coverage;
} run_summary;

// Reads sorted rows. `folder` and `header` must outlast the summary.
run_summary *summary_compute(const char *folder, const run_header *header, peg_error *error);
void summary_free(run_summary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(run_summary, summary_free)

#endif
