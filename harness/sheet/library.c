// A picture of each model at rest: together on a sheet, or in a file each.
#include "common/files.h"
#include "report/progress.h"
#include "sheet/framing.h"
#include "sheet/naming.h"
#include "sheet/press.h"
#include "sheet/receipt.h"

#include <stdatomic.h>

static bool draw_portrait(G_GNUC_UNUSED const void *context, sheet_easel *stand,
                          const sheet_cell *cell, peg_image *picture, peg_error *error) {
    g_autoptr(peg_model) model = peg_model_load(cell->model->loader, cell->model->path, error);
    g_auto(pose_list) rest = {0};
    framing window;
    bool drawn = model && pose_list_create(model, 1, NULL, &rest, error) &&
                 framing_find(stand, model, &rest, 1, &window, error) &&
                 easel_paint(stand, model, rest.values, framing_view(&window, model, rest.values),
                             picture, error);
    easel_release_model(stand);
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

static char *whereabouts(const planned_model *model) {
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
                         (sheet_cell){model, model_title(model), .note = whereabouts(model)});
    }
    sheet_options sized = with_cell_size(options);
    return press_run(&(press_job){content, &sized, draw_portrait, NULL, "model"}, tally, error);
}

// Returns the file's receipt, or NULL.
static json_object *write_thumbnail(sheet_easel *stand, const planned_model *model,
                                    peg_error *error) {
    g_autofree char *title = model_title(model);
    g_autofree char *stem = model_file_name(model);
    g_autofree char *name = g_strconcat(stem, ".png", NULL);
    g_autofree char *path = g_build_filename(stand->options->output, name, NULL);
    sheet_cell cell = {.model = model, .label = title};
    g_auto(peg_image) picture = {0};
    if (!draw_portrait(NULL, stand, &cell, &picture, error) || !write_png(path, &picture, error))
        return NULL;
    json_object *receipt = receipt_new(path, picture.width, picture.height);
    receipt_add_cell(receipt, &(placed_cell){.cell = &cell}, NULL, NULL, stand->options);
    return receipt;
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
        g_auto(sheet_easel) stand = {.options = &sized};
#pragma omp for ordered schedule(dynamic)
        for (guint i = 0; i < whole->models->len; i++) {
            if (stopped)
                continue;
            const planned_model *model = whole->models->pdata[i];
            peg_error failure;
            g_autoptr(json_object) receipt = write_thumbnail(&stand, model, &failure);
            progress_advance(&bar, 1, !receipt);
#pragma omp ordered
            if (receipt) {
                receipt_print(receipt, options, tally);
            } else if (failure.code == ERROR_OUTPUT) {
                *error = failure;
                stopped = true;
            } else {
                g_autofree char *problem = plan_relative_message(model, failure.message);
                receipt_print_problem(model->key, problem, tally);
            }
        }
    }
    progress_end(&bar);
    return !stopped;
}
