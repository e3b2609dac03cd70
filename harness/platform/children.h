// Work done in child processes, so that a crash in someone else's code costs only that work.
#ifndef PLATFORM_CHILDREN_H
#define PLATFORM_CHILDREN_H

#include "common/failure.h"

typedef struct child_jobs {
    size_t count;
    int at_once;
    // Runs in a copy of this process, whose standard output goes nowhere. Its answer may be
    // floating.
    GVariant *(*work)(void *context, size_t index);
    // Runs here, as each ends. Without an answer, `cause` says how the child died.
    void (*done)(void *context, size_t index, GVariant *answer, const char *cause);
    void *context;
} child_jobs;

// Call it while no other thread is at work. It fails only if a child cannot be started.
bool children_run(const child_jobs *jobs, peg_error *error);

#endif
