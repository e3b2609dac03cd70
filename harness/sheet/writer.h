// From a board to its files, on all cores, with at most two pages' pictures in memory.
#ifndef SHEET_WRITER_H
#define SHEET_WRITER_H

#include "sheet/board.h"
#include "sheet/sheet.h"

// Called on any thread. The caller frees `picture`, also after a failure.
typedef bool cell_callback(const void *context, model_drawer *drawer, const sheet_cell *cell,
                           peg_image *picture, peg_error *error);

typedef struct writer_job {
    const board *content;
    const sheet_options *options; // with the size of a cell
    cell_callback *draw;
    const void *context;
    const char *noun; // what a cell is, for the progress bar
} writer_job;

// A cell that cannot be drawn says why, and counts as a problem.
bool sheet_write_pages(const writer_job *job, sheet_tally *tally, peg_error *error);

#endif
