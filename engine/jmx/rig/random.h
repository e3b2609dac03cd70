// The random numbers of cloth and effects: the game's generator, from a fixed start.
#ifndef JMX_RIG_RANDOM_H
#define JMX_RIG_RANDOM_H

#include <stdint.h>

enum { RANDOM_START = 1, RANDOM_MOST = 32767 };

static inline uint32_t random_whole(uint32_t *state) {
    *state = *state * 214013U + 2531011U;
    return *state >> 16 & RANDOM_MOST;
}

// From 0 to 1, both included.
static inline float random_fraction(uint32_t *state) {
    return (float)random_whole(state) / RANDOM_MOST;
}

#endif
