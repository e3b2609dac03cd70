// One real slip, to hide among routine edits. Each is planted only if it plainly shows.
#ifndef BENCH_FAULTS_SLIPS_H
#define BENCH_FAULTS_SLIPS_H

#include "fault.h"

// `original` is the model before the slip. They end with an empty entry.
typedef struct slip_kind {
    const char *name;
    bool (*plant)(const planting *job, const peg_model *original);
} slip_kind;

extern const slip_kind slip_kinds[];

#endif
