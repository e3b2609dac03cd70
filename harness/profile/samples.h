// Clocks, and what a handful of timings say.
#ifndef PROFILE_SAMPLES_H
#define PROFILE_SAMPLES_H

#include <stddef.h>
#include <time.h>

enum { MAX_SAMPLES = 101 };

typedef struct samples {
    size_t count;
    double values[MAX_SAMPLES];
} samples;

void samples_add(samples *taken, double value);

// 0 for the least, 0.5 for the median, 1 for the greatest. There must be a sample.
double samples_quantile(const samples *taken, double fraction);
double samples_median(const samples *taken);

// The distance between the quartiles, as a fraction of the median.
double samples_spread(const samples *taken);

double clock_ns(clockid_t clock);

#endif
