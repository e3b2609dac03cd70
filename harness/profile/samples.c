#include "profile/samples.h"

#include <glib.h>

// They are kept in ascending order.
void samples_add(samples *taken, double value) {
    g_assert(taken->count < MAX_SAMPLES);
    size_t place = taken->count++;
    for (; place > 0 && taken->values[place - 1] > value; place--)
        taken->values[place] = taken->values[place - 1];
    taken->values[place] = value;
}

double samples_quantile(const samples *taken, double fraction) {
    double place = fraction * (double)(taken->count - 1);
    size_t below = (size_t)place;
    double step = taken->values[MIN(below + 1, taken->count - 1)] - taken->values[below];
    return taken->values[below] + (place - (double)below) * step;
}

double samples_median(const samples *taken) {
    return samples_quantile(taken, 0.5);
}

double samples_spread(const samples *taken) {
    return (samples_quantile(taken, 0.75) - samples_quantile(taken, 0.25)) / samples_median(taken);
}

double clock_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}
