// A sheet with a picture of each model.
#include "sheet/naming.h"
#include "sheet/shoot.h"
#include "sheet/writer.h"

static bool draw_still(const void *context, model_drawer *drawer, const sheet_cell *cell,
                       peg_image *picture, peg_error *error) {
    const sheet_options *options = context;
    remarks said = {0};
    g_auto(shoot) self = {
        .planned = cell->model, .options = options, .drawer = drawer, .jobs = 1, .said = &said};
    g_auto(take) still = {0};
    bool drawn = shoot_load(&self, error) && shoot_pose(&self, error) &&
                 shoot_still(&self, options->fit, &still, error) &&
                 sheet_draw_cell(options, drawer, self.model, still.poses.values, still.view,
                                 picture, error);
#pragma omp critical(library_notices)
    remarks_print(&said, cell->model, &(sheet_tally){0});
    return drawn;
}

bool sheet_write_library(const run_plan *plan, const sheet_options *options, sheet_tally *tally,
                         peg_error *error) {
    guint count = plan->models->len;
    g_autoptr(board) content =
        board_new(options->title ? g_strdup(options->title) : library_title(plan),
                  g_strdup_printf("%u model%s", count, plural(count)));
    sheet_section *gallery = board_add_section(content, SECTION_GALLERY, NULL, NULL);
    for (guint i = 0; i < count; i++) {
        const planned_model *model = plan->models->pdata[i];
        section_add_cell(gallery,
                         (sheet_cell){model, model_title(model), .note = model_folder(model)});
    }
    sheet_options sized = sheet_with_cell_size(options, SHEET_CELL_SIDE);
    return sheet_write_pages(&(writer_job){content, &sized, draw_still, &sized, "model"}, tally,
                             error);
}
