// The table of all checks.
#ifndef CHECK_CHECKS_H
#define CHECK_CHECKS_H

#include "check/check.h"

// Counts through the checks of a case, and is NULL past the last.
const check_type *case_check_type(const test_case *test, size_t index);

// The check_needs of them all.
unsigned case_needs(const test_case *test);

#endif
