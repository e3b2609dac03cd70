// What the parts of the speed benchmark share.
#ifndef BENCH_SPEED_H
#define BENCH_SPEED_H

#include "cubism/core.h"
#include "profile/samples.h"

// One row's result.
typedef struct finding {
    samples ratios;    // one for each round
    GString *details;  // absolute times, or each model's ratio
    double lowest;     // of the models' own ratios; 0 where there are none
    const char *worst; // the model that has it
} finding;

// In this process, in CPU time on one thread. `core` is for the first two.
void race_random_poses(const cubism_core *core, finding *result);
void race_sweep_poses(const cubism_core *core, finding *result);
void race_small_frames(const cubism_core *core, finding *result);
void race_large_frames(const cubism_core *core, finding *result);
void race_sweep_frames(const cubism_core *core, finding *result);
void race_official_frames(const cubism_core *core, finding *result);
void race_ren_and_mao(const cubism_core *core, finding *result);
void race_jmx_frames(const cubism_core *core, finding *result);

// Through the real program.
void check_heavy_rank(const cubism_core *core, finding *result);
void check_stage_sum(const cubism_core *core, finding *result);
void trace_serial_share(const cubism_core *core, finding *result);

// Whole runs of the default suite, and what they are held against.
typedef enum job {
    JOB_NONE,
    JOB_LIBPNG,
    JOB_PASS,
    JOB_PASS_TWO_THREADS,
    JOB_UPDATE,
    JOB_ARIU,
    JOB_ARIU_TWO_THREADS,
    JOB_OSMESA,
    JOB_OSMESA_TWO_THREADS,
    JOB_COUNT,
} job;

// Times the wanted jobs in turn, round after round. Then any two can be compared.
void jobs_run(const bool wanted[JOB_COUNT]);
void jobs_compare(job above, job below, bool by_wall_time, finding *result);

// Runs the passing suite over the corpus on two threads with `--trace`. Returns the seconds taken.
double jobs_trace(const char *timeline);

#endif
