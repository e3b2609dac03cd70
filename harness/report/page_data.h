#ifndef REPORT_PAGE_DATA_H
#define REPORT_PAGE_DATA_H

#include "report/summary.h"

#include <stdio.h>

// Streams the run as the JSON that page/report.js describes.
bool page_data_write(FILE *stream, const run_summary *summary, peg_error *error);

#endif
