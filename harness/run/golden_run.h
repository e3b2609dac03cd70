// One model against its stored goldens: reading them, turning verdicts into rows, writing them anew
// for --update, and its entries in the journal.
#ifndef RUN_GOLDEN_RUN_H
#define RUN_GOLDEN_RUN_H

#include "run/run_state.h"

// The task that begins it. It counts in `models_in_hand` from now until it ends.
task golden_run_task(run_state *run, const planned_model *planned);

#endif
