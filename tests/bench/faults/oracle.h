// Whether a fault changes any output, judged through the engine's public interface alone and in
// poses that owe nothing to the default suite.
#ifndef BENCH_FAULTS_ORACLE_H
#define BENCH_FAULTS_ORACLE_H

#include "fault.h"

// What differs first: "a trace", "geometry or state", "pixels"; or NULL.
const char *oracle_compare(const peg_model *clean, const peg_model *faulty, const fault *planted,
                           GRand *random);

#endif
