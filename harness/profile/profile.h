// Profiling a library, from its plan to the reports and the exit status.
#ifndef PROFILE_PROFILE_H
#define PROFILE_PROFILE_H

#include "profile/measure.h"

typedef struct profile_reports {
    bool json;                         // on standard output, in place of the tables
    size_t top;                        // objects in a table
    const char *csv, *html, *baseline; // paths, or NULL
    double threshold;                  // the slowdown that fails, as a fraction
} profile_reports;

exit_status profile_execute(const run_plan *plan, const profile_options *options,
                            const profile_reports *reports);

#endif
