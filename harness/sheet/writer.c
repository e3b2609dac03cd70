#include "sheet/writer.h"

#include "common/output.h"
#include "platform/threads.h"
#include "report/progress.h"
#include "sheet/naming.h"
#include "sheet/page.h"
#include "sheet/summary.h"

#include <stdatomic.h>

typedef struct page_writer {
    const writer_job *job;
    sheet_layout layout;
    lettering *type;
    cell_picture *pictures[2]; // of even and odd pages
    progress bar;
    atomic_bool failed;
    sheet_tally *tally;
    peg_error *error;
} page_writer;

static char *page_path(const char *output, size_t page, size_t pages) {
    int digits = MAX((int)strlen(format_count(pages).text), 2);
    g_autofree char *number = g_strdup_printf("%0*zu", digits, page + 1);
    return pages > 1 ? path_with_suffix(output, number) : g_strdup(output);
}

// They would pass for a part of this sheet, but only the user knows that they are not wanted.
static void tell_of_earlier_pages(const char *output, size_t pages) {
    g_autofree char *next = page_path(output, pages > 1 ? pages : 0, MAX(pages, 2));
    if (g_file_test(next, G_FILE_TEST_EXISTS))
        summary_print_notice(next, "is no page of this sheet; delete it and those after it, if "
                                   "an earlier sheet left them");
    if (pages > 1 && g_file_test(output, G_FILE_TEST_IS_REGULAR))
        summary_print_notice(output, "was left as it is, since this sheet has numbered pages");
}

static void print_summary(const page_writer *state, size_t page, const char *path) {
    const page_layout *places = layout_page(&state->layout, page);
    g_autofree summary_cell *cells = g_new(summary_cell, places->cells->len + 1);
    size_t count = 0;
    for (guint i = 0; i < places->rows->len; i++) {
        const placed_row *row = &g_array_index(places->rows, placed_row, i);
        for (size_t end = count + row->count; count < end; count++) {
            const placed_cell *place = &g_array_index(places->cells, placed_cell, count);
            cells[count] = (summary_cell){place->cell->model->key,
                                          row->section->heading,
                                          place->cell->label,
                                          state->pictures[page % 2][count].problem,
                                          place->x,
                                          place->y};
        }
    }
    summary_print_file(&(file_summary){path, state->layout.width, places->height, cells, count},
                       state->job->options, state->tally);
}

static bool write_page(const page_writer *state, size_t page) {
    const writer_job *job = state->job;
    g_autofree char *path = page_path(job->options->output, page, state->layout.pages->len);
    g_auto(peg_image) image = {0};
    if (!page_paint(job->content, &state->layout, page, state->pictures[page % 2],
                    job->options->backdrop, state->type, &image, state->error) ||
        !output_write_png(path, &image, state->error))
        return false;
    print_summary(state, page, path);
    return true;
}

static void finish_page(page_writer *state, size_t page) {
    if (!state->failed && !write_page(state, page))
        state->failed = true;
    for (guint i = 0; i < layout_page(&state->layout, page)->cells->len; i++) {
        cell_picture *picture = &state->pictures[page % 2][i];
        peg_image_free(&picture->image);
        g_free(picture->problem);
        *picture = (cell_picture){0};
    }
}

static void draw_cell(page_writer *state, model_drawer *drawer, const sheet_cell *cell,
                      cell_picture *picture) {
    peg_error error;
    if (cell->problem)
        picture->problem = g_strdup(cell->problem);
    else if (!state->job->draw(state->job->context, drawer, cell, &picture->image, &error))
        picture->problem = plan_relative_message(cell->model, error.message);
    progress_advance(&state->bar, 1, picture->problem != NULL);
}

// Run by every thread of the team. One letters and writes a page while the others draw the next.
static void write_pages(page_writer *state) {
    g_auto(model_drawer) drawer = sheet_drawer(state->job->options);
    for (size_t page = 0; page < state->layout.pages->len; page++) {
        const GArray *cells = layout_page(&state->layout, page)->cells;
#pragma omp for schedule(dynamic)
        for (guint i = 0; i < cells->len; i++) {
            if (!state->failed)
                draw_cell(state, &drawer, g_array_index(cells, placed_cell, i).cell,
                          &state->pictures[page % 2][i]);
        }
        if (thread_number() == 0)
            finish_page(state, page);
    }
}

bool sheet_write_pages(const writer_job *job, sheet_tally *tally, peg_error *error) {
    g_auto(sheet_layout) layout = {0};
    if (!sheet_layout_make(job->content, job->options, &layout, error))
        return false;
    size_t most = 1;
    for (guint i = 0; i < layout.pages->len; i++)
        most = MAX(most, layout_page(&layout, i)->cells->len);
    g_autofree cell_picture *pictures = g_new0(cell_picture, 2 * most);
    g_autoptr(lettering) type = lettering_new(job->options->font);
    page_writer state = {.job = job,
                         .layout = layout,
                         .type = type,
                         .pictures = {pictures, pictures + most},
                         .tally = tally,
                         .error = error};
    progress_begin(&state.bar, board_cell_count(job->content), job->noun, false);
#pragma omp parallel num_threads(job->options->jobs)
    write_pages(&state);
    progress_end(&state.bar);
    if (!state.failed)
        tell_of_earlier_pages(job->options->output, layout.pages->len);
    return !state.failed;
}
