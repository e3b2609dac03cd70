// Thumbnail sheets: of a library, of one model, files for each model, or a catalogue.
#ifndef SHEET_SHEET_H
#define SHEET_SHEET_H

#include "picture/drawer.h"
#include "plan/plan.h"

// What model sheets show. Asking for nothing gives an overview.
typedef struct sheet_topics {
    bool expressions, motions, turntable;
    char **sweeps, **grids, **cases; // parameter globs, "ACROSS,UP" pairs and case globs, or NULL
    size_t steps;                    // of a strip or an axis; 0 to choose
    const GArray *assignments;       // for every picture
} sheet_topics;

typedef struct sheet_options {
    const char *output;
    const char *title, *font; // NULL to choose
    int width, height;        // of a cell; 0 to choose
    size_t columns;           // 0 to choose
    size_t per_page;
    int64_t backdrop; // 0xRRGGBBAA, opaque or BACKGROUND_TRANSPARENT
    frame_fit fit;
    const char *focus; // as in `settings`
    bool has_fit;      // the user chose it
    // Of thumbnails and catalogues.
    bool as_webp, loop, idle;
    int quality;
    double fps;
    uint32_t seed;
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
bool sheet_write_library(const run_plan *plan, const sheet_options *options, sheet_tally *tally,
                         peg_error *error);
bool sheet_write_models(const run_plan *plan, const sheet_options *options, sheet_tally *tally,
                        peg_error *error);
bool sheet_write_thumbnails(const run_plan *plan, const sheet_options *options, sheet_tally *tally,
                            peg_error *error);

bool sheet_topics_given(const sheet_topics *topics);

sheet_options sheet_with_cell_size(const sheet_options *options, int usual_side);

static inline model_drawer sheet_drawer(const sheet_options *options) {
    return (model_drawer){.kind = options->renderer, .simd = options->simd};
}

// These take options that give the size of a cell. The caller frees `picture`, also after a
// failure.
peg_shot sheet_shot(const sheet_options *options, peg_view view);
bool sheet_draw_cell(const sheet_options *options, model_drawer *drawer, const peg_model *model,
                     const float *pose, peg_view view, peg_image *picture, peg_error *error);

#endif
