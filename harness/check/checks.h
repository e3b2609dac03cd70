// The table of all checks.
#ifndef CHECK_CHECKS_H
#define CHECK_CHECKS_H

#include "check/check.h"

// Counts through the checks of a case, and is NULL past the last.
const check_type *case_check_type(const test_case *test, size_t index);

// Adds those of its `kept_checks` whose goldens are stored, for this renderer.
void case_take_up_stored_checks(test_case *test, const golden_index *goldens,
                                peg_renderer_kind renderer);

// Whether the goldens of this name are of a check that it makes, or would if it had goldens for it.
bool case_owns_stored_check(const test_case *test, const char *stored_name);

// The check_needs of them all.
unsigned case_needs(const test_case *test);

#endif
