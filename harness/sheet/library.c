// A picture of each model at rest: together on a sheet, or in a file each.
#include "common/files.h"
#include "common/output.h"
#include "report/progress.h"
#include "sheet/framing.h"
#include "sheet/naming.h"
#include "sheet/summary.h"
#include "sheet/writer.h"

#include <stdatomic.h>

static bool draw_at_rest(G_GNUC_UNUSED const void *context, thumbnail_drawer *drawer,
                         const sheet_cell *cell, peg_image *picture, peg_error *error) {
    g_autoptr(peg_model) model = plan_load_model(cell->model, error);
    g_auto(pose_list) rest = {0};
    framing window;
    bool drawn = model && pose_list_create(model, 1, NULL, &rest, error) &&
                 framing_find(drawer, model, &rest, 1, &window, error) &&
                 thumbnail_draw(drawer, model, rest.values,
                                framing_view(&window, model, rest.values), picture, error);
    thumbnail_release_model(drawer);
    return drawn;
}

static sheet_options with_cell_size(const sheet_options *options) {
    sheet_options sized = *options;
    if (sized.width == 0)
        sized.width = sized.height = SHEET_CELL_SIDE;
    return sized;
}

// The name of the folder that keys start from, if they all start from one.
static char *library_title(const plan *whole) {
    const planned_model *first = whole->models->pdata[0];
    for (guint i = 1; i < whole->models->len; i++) {
        if (!g_str_equal(((const planned_model *)whole->models->pdata[i])->base, first->base))
            return g_strdup("Library");
    }
    return g_path_get_basename(first->base);
}

static char *model_folder(const planned_model *model) {
    return strchr(model->key, '/') ? g_path_get_dirname(model->key) : g_strdup(model->key);
}

bool sheet_write_library(const plan *whole, const sheet_options *options, sheet_tally *tally,
                         peg_error *error) {
    guint count = whole->models->len;
    g_autoptr(board) content =
        board_new(options->title ? g_strdup(options->title) : library_title(whole),
                  g_strdup_printf("%u model%s", count, plural(count)));
    sheet_section *gallery = board_add_section(content, SECTION_GALLERY, NULL, NULL);
    for (guint i = 0; i < count; i++) {
        const planned_model *model = whole->models->pdata[i];
        section_add_cell(gallery,
                         (sheet_cell){model, model_title(model), .note = model_folder(model)});
    }
    sheet_options sized = with_cell_size(options);
    return sheet_write_pages(&(writer_job){content, &sized, draw_at_rest, NULL, "model"}, tally,
                             error);
}

// Returns the file's path, or NULL.
static char *write_thumbnail(thumbnail_drawer *drawer, const planned_model *model,
                             peg_error *error) {
    g_autofree char *stem = model_file_name(model);
    g_autofree char *name = g_strconcat(stem, ".png", NULL);
    g_autofree char *path = g_build_filename(drawer->options->output, name, NULL);
    g_auto(peg_image) picture = {0};
    bool ok = draw_at_rest(NULL, drawer, &(sheet_cell){.model = model}, &picture, error) &&
              output_write_png(path, &picture, error);
    return ok ? g_steal_pointer(&path) : NULL;
}

static void print_thumbnail(const char *path, const planned_model *model,
                            const sheet_options *options, sheet_tally *tally) {
    g_autofree char *title = model_title(model);
    summary_cell cell = {.model = model->key, .label = title};
    summary_print_file(&(file_summary){path, options->width, options->height, &cell, 1}, options,
                       tally);
}

bool sheet_write_thumbnails(const plan *whole, const sheet_options *options, sheet_tally *tally,
                            peg_error *error) {
    if (!make_folder(options->output, error))
        return false;
    sheet_options sized = with_cell_size(options);
    atomic_bool stopped = false;
    progress bar;
    progress_begin(&bar, whole->models->len, "model", false);
#pragma omp parallel num_threads(options->jobs)
    {
        g_auto(thumbnail_drawer) drawer = {.options = &sized};
#pragma omp for ordered schedule(dynamic)
        for (guint i = 0; i < whole->models->len; i++) {
            if (stopped)
                continue;
            const planned_model *model = whole->models->pdata[i];
            peg_error failure;
            g_autofree char *path = write_thumbnail(&drawer, model, &failure);
            progress_advance(&bar, 1, !path);
#pragma omp ordered
            if (path) {
                print_thumbnail(path, model, &sized, tally);
            } else if (failure.code == ERROR_OUTPUT) {
                *error = failure;
                stopped = true;
            } else {
                g_autofree char *problem = plan_relative_message(model, failure.message);
                summary_print_problem(model->key, problem, tally);
            }
        }
    }
    progress_end(&bar);
    return !stopped;
}
