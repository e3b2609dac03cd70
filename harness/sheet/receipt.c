#include "sheet/receipt.h"

#include "common/terminal.h"

json_object *receipt_new(const char *path, int width, int height) {
    json_object *receipt = json_object_new_object();
    js_set_text(receipt, "file", path);
    js_set_count(receipt, "width", (size_t)width);
    js_set_count(receipt, "height", (size_t)height);
    return receipt;
}

void receipt_add_cell(json_object *receipt, const placed_cell *place, const char *section,
                      const char *problem, const sheet_options *options) {
    json_object *entry = js_append_object(js_array_in(receipt, "cells"));
    const char *const texts[][2] = {{"model", place->cell->model->key},
                                    {"section", section},
                                    {"label", place->cell->label},
                                    {"error", problem}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (texts[i][1])
            js_set_text(entry, texts[i][0], texts[i][1]);
    }
    js_set_count(entry, "x", (size_t)place->x);
    js_set_count(entry, "y", (size_t)place->y);
    js_set_count(entry, "width", (size_t)options->width);
    js_set_count(entry, "height", (size_t)options->height);
}

static void clear_progress_line(void) {
    if (is_terminal(stderr))
        fputs("\r\033[K", stderr);
}

void receipt_print_problem(const char *key, const char *problem, sheet_tally *tally) {
    clear_progress_line();
    if (g_str_has_prefix(problem, key))
        say_line(stderr, STYLE_BAD, "%s", problem);
    else
        say_line(stderr, STYLE_BAD, "%s: %s", key, problem);
    tally->problems++;
}

void receipt_print(json_object *receipt, const sheet_options *options, sheet_tally *tally) {
    const json_object *cells = js_get(receipt, "cells");
    for (size_t i = 0; i < js_length(cells); i++) {
        const json_object *cell = js_at(cells, i);
        if (js_get(cell, "error"))
            receipt_print_problem(js_text(cell, "model"), js_text(cell, "error"), tally);
    }
    clear_progress_line();
    if (options->json)
        printf("%s\n  %s", tally->files > 0 ? "," : "[", js_line(receipt));
    else
        say_line(stdout, STYLE_PLAIN, "%s", js_text(receipt, "file"));
    tally->files++;
}

void receipts_end(const sheet_options *options, const sheet_tally *tally) {
    if (options->json)
        puts(tally->files > 0 ? "\n]" : "[]");
}
