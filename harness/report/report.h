// The reports of a run, all made from its output folder.
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "result/folder.h"

typedef enum report_style { REPORT_FOR_PEOPLE, REPORT_AS_JSON, REPORT_SILENTLY } report_style;

// Sorts the rows, writes every report, stores the header with `complete`, and prints the outcome.
exit_status report_publish(results *out, run_header *header, bool complete, report_style style);

#endif
