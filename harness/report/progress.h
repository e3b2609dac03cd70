// Progress on standard error: a bar on a terminal, else a plain line now and then. Thread-safe.
#ifndef REPORT_PROGRESS_H
#define REPORT_PROGRESS_H

#include <glib.h>
#include <stdbool.h>

typedef struct progress {
    GMutex lock;
    const char *noun;
    size_t total, failures;
    double done;
    gint64 started, last_shown;
    bool redraws, silent;
} progress;

// `noun` is what `total` counts, in the singular.
void progress_begin(progress *bar, size_t total, const char *noun, bool silent);

// `amount` may be a part of one.
void progress_advance(progress *bar, double amount, size_t failures);
void progress_end(progress *bar);

#endif
