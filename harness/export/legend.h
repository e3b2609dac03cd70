// legend.json, which says what the rows and columns of a dump's arrays are.
#ifndef EXPORT_LEGEND_H
#define EXPORT_LEGEND_H

#include "common/failure.h"

// `trace` may be NULL.
bool legend_write(const peg_model *model, const peg_trace *trace, const char *folder,
                  peg_error *error);

#endif
