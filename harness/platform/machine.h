// The machine, and how much of it this process may use.
#ifndef PLATFORM_MACHINE_H
#define PLATFORM_MACHINE_H

#include <stdint.h>

// By affinity and cgroup quota.
int machine_cores(void);

// Bytes: the least of the physical memory, the cgroup's limit and the address-space limit.
uint64_t machine_memory(void);

// The CPU's model, or its architecture where Linux names none, as on Arm. The caller frees it.
char *machine_cpu_name(void);

#endif
