// Runs the checks of one case, as tasks.
#ifndef RUN_CASE_RUN_H
#define RUN_CASE_RUN_H

#include "check/checked_case.h"
#include "run/model_work.h"

// Called once, on any thread, when the case has its verdict.
typedef void case_handler(void *context, checked_case *done);

// With `replaces_damaged`, a golden that is damaged counts as missing.
void case_run_start(model_work *work, checked_case *checked, bool replaces_damaged,
                    case_handler *handle, void *context);

#endif
