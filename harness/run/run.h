// A run: every case of a plan, compared with its goldens.
#ifndef RUN_RUN_H
#define RUN_RUN_H

#include "run/run_options.h"

exit_status run_execute(const run_plan *plan, const run_options *options);

#endif
