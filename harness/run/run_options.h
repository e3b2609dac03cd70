#ifndef RUN_RUN_OPTIONS_H
#define RUN_RUN_OPTIONS_H

#include "report/report.h"
#include "run/team.h"
#include "select/selection.h"

typedef struct run_options {
    const char *goldens; // NULL for the manifest's
    const char *out;
    const char *command; // for the reports to suggest, or NULL
    bool update;
    bool upgrade; // adds values to the goldens of each model that passes without them
    selection_options select;
    team_options team;
    report_style style;
} run_options;

#endif
