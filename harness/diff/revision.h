// The sides of `diff --base`: a revision, and the working tree.
#ifndef DIFF_REVISION_H
#define DIFF_REVISION_H

#include "diff/sides.h"

// Both sides go by the working tree's manifest, so that they have the same cases and settings.
// Models whose files Git finds unchanged are left out.
bool diff_sides_open_revision(const char *revision, char *const *targets, const settings *overrides,
                              peg_simd simd, diff_sides *sides, peg_error *error);

#endif
