// Whether each visible cause of a run has a pair of pictures, made for it, in which at least 100
// pixels differ by over 16/255. It reads the PNG files, and trusts no figure in the rows.
#ifndef BENCH_FAULTS_PAIRS_H
#define BENCH_FAULTS_PAIRS_H

// A cause counts once for each model.
typedef struct pair_tally {
    int plain, exaggerated, unseen;
} pair_tally;

// Prints those that have no true pair, after `label`.
void pair_tally_add(pair_tally *self, const char *out, const char *label);

#endif
