// What `pegbar crosscheck` prints.
#ifndef CUBISM_REPORT_H
#define CUBISM_REPORT_H

#include "cubism/crosscheck.h"

size_t crosscheck_count(const GArray *rows, crosscheck_outcome outcome);
void crosscheck_print(const GArray *rows, const crosscheck_options *options);
void crosscheck_print_json(const GArray *rows, const crosscheck_options *options);

#endif
