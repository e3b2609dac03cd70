// The rows of goldens whose model or case is gone.
#ifndef RUN_ORPHAN_ROWS_H
#define RUN_ORPHAN_ROWS_H

#include "run/run_state.h"
#include "store/index.h"

// It is staged so that pruning it removes the case's goldens.
result_row *orphan_row(const char *key, const char *case_name, const golden_index *index,
                       const char *message);

// Writes those of all models that are gone.
void run_report_orphans(run_state *run);

#endif
