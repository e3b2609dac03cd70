// index.html: the files of page/, with the run streamed in as JSON. page/report.js gives its shape.
#include "common/files.h"
#include "common/page.h"
#include "report/report.h"
#include "report/summary.h"

#include <string.h>

extern const char embedded_report_page_page_html[], embedded_report_page_page_css[];
extern const char embedded_report_page_elements_js[], embedded_report_page_report_js[];
extern const char embedded_report_page_accept_js[], embedded_report_page_viewer_js[];
extern const char embedded_report_page_browser_js[], embedded_report_page_coverage_js[];
extern const char embedded_report_page_main_js[];

// Every case is listed, but only so many come with pictures: once the page holds PLENTY_PICTURED,
// fewer still.
enum { PICTURED_PER_GROUP = 200, PLENTY_PICTURED = 3000, PICTURED_AFTER_PLENTY = 3 };

typedef struct page {
    GHashTable *group_places; // a group's id to its place in the summary, from 1
    size_t *pictured;         // cases by that place; at 0, those of no group
    size_t all_pictured;
    char *model;
} page;

static void copy_field(json_object *to, const json_object *from, const char *key) {
    if (js_get(from, key))
        js_set(to, key, json_object_get(js_get(from, key)));
}

static bool take_picture_slot(page *self, size_t place) {
    size_t most = self->all_pictured < PLENTY_PICTURED ? PICTURED_PER_GROUP : PICTURED_AFTER_PLENTY;
    return self->pictured[place]++ < most;
}

// Says whether one of the row's groups has room for its pictures.
static bool add_groups(page *self, json_object *entry, const json_object *row, bool has_pictures) {
    const json_object *causes = js_get(row, "causes");
    bool has_room = false;
    for (size_t i = 0; outcome_fails(row_outcome(row)) && i < MAX(js_length(causes), 1); i++) {
        g_autofree char *id = summary_group_id(row, js_at(causes, i));
        size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(self->group_places, id));
        if (place == 0)
            continue;
        json_object_array_add(js_array_in(entry, "groups"), json_object_new_uint64(place - 1));
        has_room |= has_pictures && take_picture_slot(self, place);
    }
    return js_get(entry, "groups") ? has_room : has_pictures && take_picture_slot(self, 0);
}

static void add_remarks(json_object *entry, const json_object *row) {
    const json_object *expected = js_get(row, "expected");
    if (expected)
        js_append_printf(js_array_in(entry, "remarks"), "expected outcome: %s",
                         js_text(expected, "outcome"));
    if (js_get(expected, "reason"))
        js_append_printf(js_array_in(entry, "remarks"), "%s", js_text(expected, "reason"));
    if (js_flag(row, "within_tolerance"))
        js_append_printf(js_array_in(entry, "remarks"), "it passes only within its tolerance");
    for (size_t i = 0; i < js_length(js_get(row, "warnings")); i++)
        js_append_printf(js_array_in(entry, "remarks"), "%s",
                         js_text(js_at(js_get(row, "warnings"), i), "message"));
}

// A case without a golden has nothing to compare, but what it would store is worth a look.
static json_object *pictures_of(const json_object *row) {
    if (js_length(js_get(row, "previews")) > 0)
        return json_object_get(js_get(row, "previews"));
    if (row_outcome(row) != OUTCOME_NEW)
        return NULL;
    g_autofree char *folder = results_model_folder("", RESULTS_STAGED, js_text(row, "model"));
    return results_pictures(js_get(js_get(row, "staged"), "checks"), folder, "actual");
}

static json_object *describe_row(page *self, const json_object *row) {
    json_object *entry = json_object_new_object();
    if (!self->model || !js_is(row, "model", self->model)) {
        g_free(self->model);
        self->model = g_strdup(js_text(row, "model"));
        js_set_text(entry, "model", self->model);
    }
    js_set_text(entry, "case", js_text(row, "case"));
    js_set_text(entry, "outcome", outcome_names[row_outcome(row)]);
    copy_field(entry, row, "frames");
    if (js_count(row, "failed_frames") > 0)
        copy_field(entry, row, "failed_frames");
    if (*js_text(row, "message"))
        copy_field(entry, row, "message");
    add_remarks(entry, row);
    g_autoptr(json_object) previews = pictures_of(row);
    if (add_groups(self, entry, row, previews != NULL)) {
        js_set(entry, "previews", g_steal_pointer(&previews));
        self->all_pictured++;
    } else if (previews) {
        g_autofree char *folder = results_model_folder(
            "", js_get(row, "previews") ? RESULTS_PREVIEWS : RESULTS_STAGED, self->model);
        js_set_text(entry, "previews_in", folder);
    }
    return entry;
}

static bool write_rows(FILE *stream, const char *folder, const json_object *summary,
                       peg_error *error) {
    const json_object *groups = js_get(summary, "groups");
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < js_length(groups); i++)
        g_hash_table_insert(places, (char *)js_text(js_at(groups, i), "id"),
                            GSIZE_TO_POINTER(i + 1));
    g_autofree size_t *pictured = g_new0(size_t, js_length(groups) + 1);
    page self = {.group_places = places, .pictured = pictured};
    g_auto(line_reader) rows = line_reader_open(folder, RESULTS_ROWS, error);
    for (const json_object *row; (row = line_reader_next(&rows));) {
        g_autoptr(json_object) entry = describe_row(&self, row);
        page_write_json(stream, rows.number > 1 ? ",\n" : "\n", entry);
    }
    g_free(self.model);
    return !rows.failed;
}

static bool write_coverage(FILE *stream, const char *folder, peg_error *error) {
    g_auto(line_reader) journal = line_reader_open(folder, RESULTS_JOURNAL, error);
    size_t written = 0;
    for (const json_object *note; (note = line_reader_next(&journal));) {
        if (js_get(note, "coverage"))
            page_write_json(stream, written++ ? ",\n" : "\n", js_get(note, "coverage"));
    }
    return !journal.failed;
}

static bool write_data(FILE *stream, const char *folder, const json_object *heading,
                       json_object *summary, peg_error *error) {
    g_autoptr(json_object) run = json_object_new_object();
    g_autofree char *accept = report_accept_command(folder, heading);
    js_set_text(run, "accept", js_get(heading, "goldens") ? accept : NULL);
    copy_field(run, heading, "command");
    copy_field(run, heading, "diff");
    page_write_json(stream, "{\"run\":", run);
    page_write_json(stream, ",\n\"summary\":", summary);
    fputs(",\n\"rows\":[", stream);
    bool ok = write_rows(stream, folder, summary, error);
    fputs("],\n\"coverage\":[", stream);
    ok = ok && write_coverage(stream, folder, error);
    fputs("]}", stream);
    return ok;
}

bool html_write(const char *folder, const json_object *heading, json_object *summary,
                peg_error *error) {
    static const char *const scripts[] = {
        embedded_report_page_elements_js, embedded_report_page_report_js,
        embedded_report_page_accept_js,   embedded_report_page_viewer_js,
        embedded_report_page_browser_js,  embedded_report_page_coverage_js,
        embedded_report_page_main_js};
    g_autofree char *path = results_path(folder, "index.html");
    FILE *stream = stream_open(path, error);
    if (!stream)
        return false;
    const char *rest = page_write_up_to(stream, embedded_report_page_page_html, "/*@style*/");
    fputs(embedded_report_page_page_css, stream);
    rest = page_write_up_to(stream, rest, "/*@data*/");
    bool ok = write_data(stream, folder, heading, summary, error);
    rest = page_write_up_to(stream, rest, "/*@script*/");
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        fputs(scripts[i], stream);
    fputs(rest, stream);
    return stream_close(stream, path, error) && ok;
}
