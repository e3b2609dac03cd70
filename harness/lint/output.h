// Writing findings as they come: as text, JSON, JUnit and a page.
#ifndef LINT_OUTPUT_H
#define LINT_OUTPUT_H

#include "lint/result.h"

#include <stdio.h>

enum { SEVERITIES = PEG_SEVERE + 1 };

// Of the models so far.
typedef struct lint_totals {
    size_t found[SEVERITIES];
    size_t printed, silenced, models;
} lint_totals;

// A model without findings is passed over, unless it is the only one.
void lint_print_text(const lint_result *result, bool is_only_model);
void lint_print_text_totals(const lint_totals *totals, exit_status status);

// `atlases` gathers the text that is printed last.
void lint_print_json_start(void);
void lint_print_json(const lint_result *result, const lint_totals *totals, GString *atlases);
void lint_print_json_totals(const lint_totals *totals, const GString *atlases, exit_status status);

typedef struct lint_junit {
    GString *suites;
    size_t tests, failures;
} lint_junit;

// `fail_on` is the least severity that fails.
void lint_junit_add(lint_junit *file, const lint_result *result, int fail_on);
bool lint_junit_write(const lint_junit *file, const char *path, peg_error *error);

typedef struct lint_page {
    FILE *stream;
    const char *rest; // of the template
} lint_page;

bool lint_page_open(lint_page *page, const char *path, const GPtrArray *notices, peg_error *error);
void lint_page_add(const lint_page *page, const lint_result *result, bool is_first);
bool lint_page_close(const lint_page *page, const char *path, peg_error *error);

#endif
