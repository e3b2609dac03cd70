// Comparing two exports, without goldens.
#ifndef DIFF_DIFF_H
#define DIFF_DIFF_H

#include "diff/sides.h"
#include "report/report.h"
#include "run/team.h"

typedef struct diff_options {
    const char *out;
    char *const *filters;
    team_options team;
    report_style style;
} diff_options;

exit_status diff_execute(const diff_sides *sides, const diff_options *options);

#endif
