#ifndef REPORT_PAGE_DATA_H
#define REPORT_PAGE_DATA_H

#include "report/summary.h"

#include <stdio.h>

// These stream the run as the JSON that page/report.js describes.
typedef struct page_writer page_writer;
page_writer *page_data_begin(FILE *stream, const run_summary *summary);
void page_data_add_model(page_writer *page, const GPtrArray *rows);
bool page_data_end(page_writer *page, peg_error *error); // frees it

#endif
