// Per-vertex output as NumPy files. docs/render.md gives the layouts.
#ifndef EXPORT_ARRAYS_H
#define EXPORT_ARRAYS_H

#include "common/poses.h"

// `trace` may be NULL; else its events are written too.
bool arrays_write(const peg_model *model, const peg_poses *poses, const peg_trace *trace,
                  peg_simd simd, const char *folder, peg_error *error);

#endif
