// Thumbnail sheets: of a library, of one model, or a file for each model.
#ifndef SHEET_SHEET_H
#define SHEET_SHEET_H

#include "plan/plan.h"

typedef enum sheet_fit {
    FIT_VISIBLE, // the pixels that any cell shows
    FIT_CHANGES, // the pixels in which the cells differ
    FIT_CANVAS,
} sheet_fit;

// What model sheets show. Asking for nothing gives an overview.
typedef struct sheet_topics {
    bool expressions, motions, turntable;
    char **sweeps, **grids, **cases; // parameter globs, "ACROSS,UP" pairs and case globs, or NULL
    size_t steps;                    // of a strip or an axis; 0 to choose
} sheet_topics;

typedef struct sheet_options {
    const char *output;
    const char *title, *font; // NULL to choose
    int width, height;        // of a cell; 0 to choose
    size_t columns;           // 0 to choose
    size_t per_page;
    int64_t backdrop; // 0xRRGGBBAA, opaque or BACKGROUND_TRANSPARENT
    sheet_fit fit;
    sheet_topics topics;
    peg_renderer_kind renderer;
    peg_simd simd;
    int jobs;
    bool json;
} sheet_options;

#define SHEET_CELL_SIDE 240

typedef struct sheet_tally {
    size_t files, problems;
} sheet_tally;

// These print each file that they write, and each problem with a model. They fail only if they
// cannot go on.
bool sheet_write_library(const plan *whole, const sheet_options *options, sheet_tally *tally,
                         peg_error *error);
bool sheet_write_models(const plan *whole, const sheet_options *options, sheet_tally *tally,
                        peg_error *error);
bool sheet_write_thumbnails(const plan *whole, const sheet_options *options, sheet_tally *tally,
                            peg_error *error);

bool sheet_topics_given(const sheet_topics *topics);

#endif
