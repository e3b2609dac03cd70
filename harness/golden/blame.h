// From what differs to what was edited. An object is blamed when its own data changed since the
// golden and it reaches a drawable that differs. docs/blame.md says more.
#ifndef GOLDEN_BLAME_H
#define GOLDEN_BLAME_H

#include "golden/cause.h"
#include "golden/check.h"

// Adds the causes of a check that differs. Causes carry a "weight" until they are ranked.
// `traced` is the case's trace check, or NULL unless it has one with a golden.
bool blame_check(check *failed, const check *traced, json_object *causes, peg_error *error);

#endif
