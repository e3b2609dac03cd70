// Comparing a profile with an earlier one.
#ifndef PROFILE_BASELINE_H
#define PROFILE_BASELINE_H

#include "common/js.h"

// The earlier measurements, by what they measured.
GHashTable *baseline_read(const char *path, json_object **machine, peg_error *error);

// If the baseline measured the same thing, adds "baseline_ns", "change" and "slower". It is slower
// when both its fastest repeat and its CPU time exceed the earlier median by `threshold`, a
// fraction: noise only ever adds time.
void baseline_judge(GHashTable *baseline, double threshold, json_object *measurement);

#endif
