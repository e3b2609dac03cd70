// Each thread's tasks, written in the Chrome trace format. NULL is a timeline that records nothing.
#ifndef RUN_TIMELINE_H
#define RUN_TIMELINE_H

#include "common/failure.h"

typedef struct timeline timeline;

timeline *timeline_open(const char *path, peg_error *error);

// From a g_get_monotonic_time until now. `model` may be NULL. Thread-safe.
void timeline_add(timeline *self, const char *stage, const char *model, int thread, gint64 since);

// Frees it, and reports any failure since opening.
bool timeline_close(timeline *self, peg_error *error);

#endif
