// What the parts of the speed benchmark share.
#ifndef BENCH_SPEED_H
#define BENCH_SPEED_H

#include "bench/speed/release.h"
#include "profile/samples.h"
#include "profile/workload.h"

// One row's result.
typedef struct finding {
    samples ratios;    // one for each round
    GString *details;  // absolute times, or each model's ratio
    double lowest;     // of the models' own ratios; 0 where there are none
    const char *worst; // the model that has it
} finding;

// What a race is run against.
typedef enum peer_kind { PEER_CORE = 1, PEER_OSMESA, PEER_RELEASE, PEER_PLAIN } peer_kind;

typedef struct peer_libraries {
    const cubism_core *core;
    const release_library *release;
} peer_libraries;

typedef enum race_field { LARGE_MODELS, OFFICIAL_MODELS, JMX_CHARACTER } race_field;

typedef struct race_work {
    workload poses;
    int side; // of a frame; 0 for deformation alone
    size_t rounds;
    size_t most_poses; // 0 for all
    race_field field;
} race_work;

extern const race_work random_poses_work, sweep_work, small_frames, large_frames, sweep_frames;
extern const race_work official_frames, jmx_frames;

typedef struct race {
    const race_work *work;
    peer_kind peer;
    peg_simd simd; // ours
} race;

// In this process, in CPU time on one thread.
void race_run(const race *rules, const peer_libraries *peers, finding *result);
void race_ren_and_mao(finding *result);

// Through the real program.
void check_heavy_rank(finding *result);
void check_stage_sum(finding *result);
void trace_serial_share(finding *result);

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
