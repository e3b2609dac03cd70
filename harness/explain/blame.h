// From what differs to what was edited. An object is blamed when its own data changed since the
// golden and it reaches a drawable that differs. docs/blame.md says more.
#ifndef EXPLAIN_BLAME_H
#define EXPLAIN_BLAME_H

#include "check/check.h"
#include "explain/cause.h"

// Adds the causes of a check that differs. Causes carry a "weight" until they are ranked.
// `traced` is the case's trace check, or NULL unless it has one with a golden.
bool blame_check(check *failed, const check *traced, json_object *causes, peg_error *error);

#endif
