#ifndef PLAN_COVER_H
#define PLAN_COVER_H

#include "common/poses.h"

// A few poses that between them show every drawable that any key pose or alternative shows, each
// about as opaque as it ever gets.
// The last `from_motions` of them come from motions, and show what no key or alternative does.
bool cover_poses(const peg_model *model, peg_poses *poses, size_t *from_motions, peg_error *error);

#endif
