// A run as a Slurm job array, with a shard for each task, on a shared file system.
#ifndef CLUSTER_SLURM_H
#define CLUSTER_SLURM_H

#include "run/run.h"

// The names of the options that a task does not repeat, since it gets values of its own.
extern const char *const slurm_own_options[];

typedef struct slurm_request {
    size_t tasks;
    char *const *options; // those of this command that each task repeats
    char *const *targets;
    char *const *sbatch_options;
} slurm_request;

// Submits, waits and merges, and ends as the same run on this machine would.
exit_status slurm_run(const run_plan *plan, const run_options *options,
                      const slurm_request *request);

#endif
