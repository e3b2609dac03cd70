// The reports of a run, all made from its output folder.
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "report/results.h"

typedef enum report_style { REPORT_FOR_PEOPLE, REPORT_AS_JSON, REPORT_SILENTLY } report_style;

// Ends the rows, stores the heading with `complete`, writes every report and prints the outcome.
exit_status report_finish(results *out, json_object *heading, bool complete, report_style style);

bool junit_write(const char *folder, const json_object *summary, peg_error *error);
bool html_write(const char *folder, const json_object *heading, json_object *summary,
                peg_error *error);
bool markdown_write(const char *folder, const json_object *heading, const json_object *summary,
                    peg_error *error);

// Failures first, then one line of totals, then what to do next.
void report_print(const char *folder, const json_object *heading, const json_object *summary);

// The `pegbar accept` command for this output folder, without globs.
char *report_accept_command(const char *folder, const json_object *heading);

#endif
