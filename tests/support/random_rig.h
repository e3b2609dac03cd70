// Seeded rigs and poses that use every feature of the format, and its corners far more often than
// real models do.
#ifndef SUPPORT_RANDOM_RIG_H
#define SUPPORT_RANDOM_RIG_H

#include "support/moc_writer.h"
#include "support/testing.h"

// A `wild` one also holds numbers that overflow, collapse or turn through millions of degrees.
moc_rig *random_rig(GRand *random, int version, bool wild);

// Poses of several sorts in turn: all controls new, one changed, on and near keys, repeated, and
// earlier ones again. Free with g_free.
float *random_poses(GRand *random, const peg_model *model, size_t count);

// Fails unless every instruction set, carrying its state along, gives the bits of the plain
// path. Any NaN stands for any other.
void assert_paths_agree(const peg_model *model, const float *poses, size_t count);

#endif
