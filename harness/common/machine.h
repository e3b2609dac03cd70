// What this process may use.
#ifndef COMMON_MACHINE_H
#define COMMON_MACHINE_H

#include <stdint.h>

// The threads worth starting, by affinity, cgroup quota and the OpenMP variables.
int machine_threads(void);

// Bytes: the least of the physical memory, the cgroup's limit and the address-space limit.
uint64_t machine_memory(void);

#endif
