#ifndef RESULT_SORT_H
#define RESULT_SORT_H

#include "result/folder.h"

// Closes the rows and the journal, and sorts the rows by model and case. Of rows for the same case,
// the last one stays.
bool results_sort(results *out, peg_error *error);

#endif
