// Lending a manifest's tolerances to a comparison that does not otherwise follow it.
#ifndef DIFF_TOLERANCES_H
#define DIFF_TOLERANCES_H

#include "diff/sides.h"

// Each model gets the tolerances and the `fail_on` of the suites that cover its new side, or else
// its old side, or else those of the defaults.
bool diff_sides_take_tolerances(diff_sides *sides, const char *manifest_path, peg_error *error);

#endif
