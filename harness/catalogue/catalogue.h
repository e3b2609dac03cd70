// A static site that shows a library: a page with a card for each model, and a page for each.
#ifndef CATALOGUE_CATALOGUE_H
#define CATALOGUE_CATALOGUE_H

#include "sheet/sheet.h"

enum { CATALOGUE_FPS = 20, CATALOGUE_CELL_SIDE = 320 };

// Writes the page that the options name, and the rest in a folder beside it. It draws only the
// models whose files or options are not those of the last time. Otherwise as sheet_write_library.
bool catalogue_write(const run_plan *plan, const sheet_options *options, sheet_tally *tally,
                     peg_error *error);

#endif
