// Routine edits to the corpus: alone, combined, and with one slip hidden among them.
#ifndef BENCH_FAULTS_ROUTINE_TRIALS_H
#define BENCH_FAULTS_ROUTINE_TRIALS_H

#include <stdbool.h>

// `only` is a glob for LIBRARY:KIND, or NULL. It prints a table, and fails the test below the
// marks.
void measure_routine_edits(int seed, const char *only, int slips_per_model, bool verbose);

#endif
