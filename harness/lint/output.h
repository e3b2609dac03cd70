// Printing findings as they come, as text or as JSON.
#ifndef LINT_OUTPUT_H
#define LINT_OUTPUT_H

#include "lint/finding.h"

enum { SEVERITIES = PEG_SEVERE + 1 };

typedef struct lint_totals {
    size_t found[SEVERITIES];
    size_t printed, silenced, models;
} lint_totals;

void lint_print_text(const char *key, const lint_finding *finding, bool is_first_of_model);
void lint_print_text_totals(const lint_totals *totals, exit_status status);

void lint_print_json_start(void);
void lint_print_json(const char *key, const lint_finding *finding, bool is_first);
void lint_print_json_totals(const lint_totals *totals, exit_status status);

#endif
