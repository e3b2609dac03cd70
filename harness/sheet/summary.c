#include "sheet/summary.h"

#include "common/js.h"
#include "common/terminal.h"

static void print_json(const file_summary *file, const sheet_options *options, bool is_first) {
    g_autoptr(json_object) item = json_object_new_object();
    js_set_text(item, "file", file->path);
    js_set_count(item, "width", (size_t)file->width);
    js_set_count(item, "height", (size_t)file->height);
    for (size_t i = 0; i < file->cell_count; i++) {
        const summary_cell *cell = &file->cells[i];
        json_object *entry = js_append_object(js_array_in(item, "cells"));
        js_set_text(entry, "model", cell->model);
        js_set_text(entry, "section", cell->section);
        js_set_text(entry, "label", cell->label);
        js_set_text(entry, "error", cell->problem);
        js_set_count(entry, "x", (size_t)cell->x);
        js_set_count(entry, "y", (size_t)cell->y);
        js_set_count(entry, "width", (size_t)options->width);
        js_set_count(entry, "height", (size_t)options->height);
    }
    printf("%s\n  %s", is_first ? "[" : ",", js_line(item));
}

static void clear_progress_line(void) {
    if (is_terminal(stderr))
        fputs("\r\033[K", stderr);
}

void summary_print_problem(const char *key, const char *problem, sheet_tally *tally) {
    clear_progress_line();
    if (g_str_has_prefix(problem, key))
        say_line(stderr, STYLE_BAD, "%s", problem);
    else
        say_line(stderr, STYLE_BAD, "%s: %s", key, problem);
    tally->problems++;
}

void summary_print_notice(const char *key, const char *notice) {
    clear_progress_line();
    say_line(stderr, STYLE_WARNING, "%s: %s", key, notice);
}

void summary_print_file(const file_summary *file, const sheet_options *options,
                        sheet_tally *tally) {
    for (size_t i = 0; i < file->cell_count; i++) {
        if (file->cells[i].problem)
            summary_print_problem(file->cells[i].model, file->cells[i].problem, tally);
    }
    clear_progress_line();
    if (options->json)
        print_json(file, options, tally->files == 0);
    else
        say_line(stdout, STYLE_PLAIN, "%s", file->path);
    tally->files++;
}

void summary_print_end(const sheet_options *options, const sheet_tally *tally) {
    if (options->json)
        puts(tally->files > 0 ? "\n]" : "[]");
}
