// A run as a Slurm job array, with a shard for each task, on a shared file system.
#ifndef CLUSTER_SLURM_H
#define CLUSTER_SLURM_H

#include "run/run.h"

typedef struct slurm_request {
    size_t tasks;
    char *const *arguments; // of this command, from "run" on; each task repeats them
    char *const *sbatch_options;
} slurm_request;

// Submits, waits and merges, and ends as the same run on this machine would.
exit_status slurm_run(const plan *whole, const run_options *options, const slurm_request *request);

#endif
