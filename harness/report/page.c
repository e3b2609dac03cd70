// index.html: the files of page/, with the run streamed in as JSON. page/report.js gives its shape.
#include "common/page.h"
#include "common/files.h"
#include "common/text.h"
#include "report/summary_json.h"
#include "report/wording.h"
#include "report/writers.h"
#include "result/json.h"
#include "result/reader.h"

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

static bool take_picture_slot(page *self, size_t place) {
    size_t most = self->all_pictured < PLENTY_PICTURED ? PICTURED_PER_GROUP : PICTURED_AFTER_PLENTY;
    return self->pictured[place]++ < most;
}

// Says whether one of the row's groups has room for its pictures.
static bool add_groups(page *self, json_object *entry, const result_row *row, bool has_pictures) {
    bool has_room = false, has_group = false;
    for (size_t i = 0; outcome_fails(row->outcome) && i < MAX(row->causes->len, 1); i++) {
        uint64_t id = cause_group_id(row, cause_list_at(row->causes, i));
        size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(self->group_places, &id));
        if (place == 0)
            continue;
        json_object_array_add(js_array_in(entry, "groups"), json_object_new_uint64(place - 1));
        has_room |= has_pictures && take_picture_slot(self, place);
        has_group = true;
    }
    return has_group ? has_room : has_pictures && take_picture_slot(self, 0);
}

static void add_remarks(json_object *entry, const result_row *row) {
    if (row->outcome == OUTCOME_EXPECTED)
        js_append_printf(js_array_in(entry, "remarks"), "expected outcome: %s",
                         outcome_names[row->expected.outcome]);
    if (row->expected.reason)
        js_append_printf(js_array_in(entry, "remarks"), "%s", row->expected.reason);
    if (row->within_tolerance)
        js_append_printf(js_array_in(entry, "remarks"), "it passes only within its tolerance");
    for (guint i = 0; i < row->warnings->len; i++)
        js_append_printf(js_array_in(entry, "remarks"), "%s",
                         g_array_index(row->warnings, row_warning, i).message);
}

static json_object *describe_row(page *self, result_row *row) {
    json_object *entry = json_object_new_object();
    if (g_strcmp0(row->model, self->model) != 0) {
        text_set(&self->model, row->model);
        js_set_text(entry, "model", row->model);
    }
    js_set_text(entry, "case", row->case_name);
    js_set_text(entry, "outcome", outcome_names[row->outcome]);
    js_set_count(entry, "frames", row->frames);
    if (row->failed_frames > 0)
        js_set_count(entry, "failed_frames", row->failed_frames);
    js_set_text(entry, "message", *row->message ? row->message : NULL);
    add_remarks(entry, row);
    // A case without a golden has nothing to compare, but what it would store is worth a look.
    bool is_staged = row->previews->len == 0 && row->outcome == OUTCOME_NEW;
    g_autofree char *folder =
        is_staged || row->previews->len > 0
            ? results_model_folder("", is_staged ? RESULTS_STAGED : RESULTS_PREVIEWS, row->model)
            : NULL;
    if (is_staged)
        preview_list_add_stored(row->previews, staged_edit_images(&row->staged), folder,
                                SIDE_ACTUAL);
    if (add_groups(self, entry, row, row->previews->len > 0)) {
        for (guint i = 0; i < row->previews->len; i++)
            json_object_array_add(js_array_in(entry, "previews"),
                                  preview_to_json(row->previews->pdata[i]));
        self->all_pictured++;
    } else if (row->previews->len > 0) {
        js_set_text(entry, "previews_in", folder);
    }
    return entry;
}

static bool write_rows(FILE *stream, const run_summary *summary, peg_error *error) {
    g_autoptr(GHashTable) places = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < summary->groups->len; i++)
        g_hash_table_insert(places, &((cause_group *)summary->groups->pdata[i])->id,
                            GSIZE_TO_POINTER(i + 1));
    g_autofree size_t *pictured = g_new0(size_t, summary->groups->len + 1);
    page self = {.group_places = places, .pictured = pictured};
    g_auto(result_reader) rows = result_reader_open(summary->folder, RESULTS_ROWS, error);
    for (result_row *row; (row = result_reader_next_row(&rows));) {
        g_autoptr(json_object) entry = describe_row(&self, row);
        page_write_json(stream, rows.number > 1 ? ",\n" : "\n", entry);
    }
    g_free(self.model);
    return !rows.failed;
}

static bool write_coverage(FILE *stream, const char *folder, peg_error *error) {
    g_auto(result_reader) journal = result_reader_open(folder, RESULTS_JOURNAL, error);
    size_t written = 0;
    for (const journal_entry *entry; (entry = result_reader_next_entry(&journal));) {
        if (!entry->coverage)
            continue;
        g_autoptr(json_object) coverage = model_coverage_to_json(entry->model, entry->coverage);
        page_write_json(stream, written++ ? ",\n" : "\n", coverage);
    }
    return !journal.failed;
}

static bool write_data(FILE *stream, const run_summary *summary, peg_error *error) {
    g_autoptr(json_object) run = json_object_new_object();
    g_autoptr(json_object) totals = summary_to_json(summary);
    g_autofree char *accept = word_accept_command(summary);
    js_set_text(run, "accept", accept);
    js_set_text(run, "command", summary->header->command);
    js_set(run, "diff", json_object_get(js_get(totals, "diff")));
    page_write_json(stream, "{\"run\":", run);
    page_write_json(stream, ",\n\"summary\":", totals);
    fputs(",\n\"rows\":[", stream);
    bool ok = write_rows(stream, summary, error);
    fputs("],\n\"coverage\":[", stream);
    ok = ok && write_coverage(stream, summary->folder, error);
    fputs("]}", stream);
    return ok;
}

bool report_page_write(const run_summary *summary, peg_error *error) {
    static const char *const scripts[] = {
        embedded_report_page_elements_js, embedded_report_page_report_js,
        embedded_report_page_accept_js,   embedded_report_page_viewer_js,
        embedded_report_page_browser_js,  embedded_report_page_coverage_js,
        embedded_report_page_main_js};
    g_autofree char *path = results_path(summary->folder, "index.html");
    FILE *stream = stream_open(path, error);
    if (!stream)
        return false;
    const char *rest = page_write_up_to(stream, embedded_report_page_page_html, "/*@style*/");
    fputs(embedded_report_page_page_css, stream);
    rest = page_write_up_to(stream, rest, "/*@data*/");
    bool ok = write_data(stream, summary, error);
    rest = page_write_up_to(stream, rest, "/*@script*/");
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        fputs(scripts[i], stream);
    fputs(rest, stream);
    return stream_close(stream, path, error) && ok;
}
