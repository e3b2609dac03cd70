// The native renderer: the same bits on every machine, whatever it drew before.
#ifndef RASTER_NATIVE_H
#define RASTER_NATIVE_H

#include "draw/backend.h"

#include <pegbar/profile.h>

extern const draw_backend native_backend;

bool native_count(const draw_list *list, peg_draw_counts *counts, peg_error *error);

#endif
