// Slurm's own commands: submitting an array, asking after its tasks, and cancelling it.
#ifndef CLUSTER_JOBS_H
#define CLUSTER_JOBS_H

#include "common/failure.h"

typedef struct slurm_job {
    char *id;
    char *cluster; // NULL for the default one
} slurm_job;

// Each task's log is `log_folder`/TASK.log. `options` are the user's, for sbatch.
bool slurm_job_submit(slurm_job *job, size_t tasks, const char *script_path, const char *log_folder,
                      char *const *options, peg_error *error);

typedef enum slurm_progress {
    SLURM_ACTIVE, // some task runs, or may yet
    SLURM_ENDED,
    SLURM_SILENT, // the controller does not answer, and may be restarting
} slurm_progress;

slurm_progress slurm_job_progress(const slurm_job *job, peg_error *error);
bool slurm_job_cancel(const slurm_job *job, peg_error *error);

void slurm_job_clear(slurm_job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(slurm_job, slurm_job_clear)

#endif
