// Comparing a profile with an earlier one.
#ifndef PROFILE_BASELINE_H
#define PROFILE_BASELINE_H

#include "profile/results.h"

// Zeroed means none.
typedef struct baseline {
    host_info machine;
    GHashTable *medians; // of double, by what was measured
} baseline;

void baseline_clear(baseline *earlier);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(baseline, baseline_clear)

// `size` is empty unless it drew.
void baseline_add(baseline *earlier, const char *model, const char *work, const char *engine,
                  size_t threads, const char *size, double median_ns);

// Sets `baseline_ns` and `slower` wherever the baseline measured the same thing. It is slower when
// both its fastest repeat and its CPU time exceed the earlier median by `threshold`, a fraction:
// noise only ever adds time.
void baseline_judge(const baseline *earlier, double threshold, model_profile *profile);

#endif
