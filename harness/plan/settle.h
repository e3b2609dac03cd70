// Still poses in which the physics has come to rest, and sweeps that show nothing without that.
#ifndef PLAN_SETTLE_H
#define PLAN_SETTLE_H

#include "plan/cases.h"

// Gives each parameter that a pose leaves at rest the value at which the physics would hold it.
bool poses_settle(const peg_model *model, peg_poses *poses, peg_error *error);

typedef enum axis_effect {
    AXIS_MOVES,
    AXIS_NEEDS_PHYSICS, // it moves something, but only where the physics settles
    AXIS_MOVES_NOTHING,
} axis_effect;

// Of one axis of a sweep or a grid, over the case's own frames. What is no parameter always moves.
axis_effect case_axis_effect(const test_case *test, guint axis, const peg_model *model);

// A sentence for each axis that moves nothing as the case stands.
GPtrArray *case_idle_axes(const test_case *test, const peg_model *model);

#endif
