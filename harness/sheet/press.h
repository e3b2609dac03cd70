// From a board to its files, on all cores, with at most two pages' pictures in memory.
#ifndef SHEET_PRESS_H
#define SHEET_PRESS_H

#include "sheet/board.h"
#include "sheet/easel.h"

// Called on any thread. The caller frees `picture`, also after a failure.
typedef bool cell_drawer(const void *context, sheet_easel *stand, const sheet_cell *cell,
                         peg_image *picture, peg_error *error);

typedef struct press_job {
    const board *content;
    const sheet_options *options; // with the size of a cell
    cell_drawer *draw;
    const void *context;
    const char *noun; // what a cell is, for the progress bar
} press_job;

// A cell that cannot be drawn says why, and counts as a problem.
bool press_run(const press_job *job, sheet_tally *tally, peg_error *error);

#endif
