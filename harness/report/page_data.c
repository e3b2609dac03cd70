// The run, as the page holds it. Every case is listed, but only so many come with pictures: each
// model gets an equal share of them, and spends it on its gravest causes first.
#include "report/page_data.h"

#include "common/page.h"
#include "report/summary_json.h"
#include "report/wording.h"
#include "result/json.h"
#include "result/reader.h"

// With less than a full share, a case has one picture, and no curves.
enum { PICTURED_CASES = 3000, FULL_SHARE = 3 };

struct page_writer {
    FILE *stream;
    const char *folder;
    GHashTable *group_places; // a group's id to its place in the summary, from 1
    size_t share;             // of cases with pictures, for each model
    size_t written;
};

// PEG_NONE for a cause that is in no group. `cause` may be NULL.
static size_t place_of(const page_writer *page, const result_row *row, const result_cause *cause) {
    if (!outcome_fails(row->outcome))
        return PEG_NONE;
    uint64_t id = cause_group_id(row, cause);
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(page->group_places, &id));
    return place > 0 ? place - 1 : PEG_NONE;
}

// The page finds a close-up by its cause, so it needs each only where it was drawn.
static bool is_own(const result_preview *preview) {
    return !preview->case_name;
}

static bool is_blank(const result_row *row) {
    for (guint i = 0; i < row->warnings->len; i++) {
        if (g_str_equal(g_array_index(row->warnings, row_warning, i).id, "blank-frames"))
            return true;
    }
    return false;
}

// The lower, the more its pictures are worth: a close-up by the rank of its cause, then the case
// with the fewest pictures, which for a new model is a still.
static size_t picture_rank(const page_writer *page, const result_row *row) {
    const size_t after_close_ups = g_hash_table_size(page->group_places);
    size_t rank = PEG_NONE;
    for (guint i = 0; i < row->previews->len; i++) {
        const result_preview *preview = row->previews->pdata[i];
        size_t place = preview->cause ? place_of(page, row, preview->cause) : PEG_NONE;
        if (place == PEG_NONE)
            place = after_close_ups + (is_blank(row)                         ? G_MAXUINT16
                                       : g_str_equal(row->case_name, "rest") ? 0
                                                                             : row->previews->len);
        rank = is_own(preview) ? MIN(rank, place) : rank;
    }
    return rank;
}

static void add_previews(const page_writer *page, json_object *entry, const result_row *row) {
    // Close-ups come last, and are the ones to keep.
    bool is_brief = page->share < FULL_SHARE;
    const result_preview *only = NULL;
    for (guint i = 0; is_brief && i < row->previews->len; i++) {
        const result_preview *preview = row->previews->pdata[i];
        if (is_own(preview) && (!only || (preview->cause && !only->cause)))
            only = preview;
    }
    for (guint i = 0; i < row->previews->len; i++) {
        const result_preview *preview = row->previews->pdata[i];
        if (!is_own(preview) || (is_brief && preview != only))
            continue;
        json_object *value = preview_to_json(preview, row->causes);
        if (preview->cause && place_of(page, row, preview->cause) != PEG_NONE)
            js_set_count(value, "group", place_of(page, row, preview->cause));
        if (is_brief)
            json_object_object_del(value, "curves");
        json_object_array_add(js_array_in(entry, "previews"), value);
    }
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

static json_object *describe_row(const page_writer *page, const result_row *row) {
    static const char *const actions[] = {[ACCEPT_STORE] = "store", [ACCEPT_PRUNE] = "prune"};
    json_object *entry = json_object_new_object();
    js_set_text(entry, "case", row->case_name);
    js_set_text(entry, "outcome", outcome_names[row->outcome]);
    js_set_count(entry, "frames", row->frames);
    if (row->failed_frames > 0)
        js_set_count(entry, "failed_frames", row->failed_frames);
    js_set_text(entry, "message", *row->message ? row->message : NULL);
    js_set_text(entry, "accept", actions[result_row_accept_action(row)]);
    js_set_text(entry, "thumbnail", row->thumbnail);
    add_remarks(entry, row);
    for (size_t i = 0; i < MAX(row->causes->len, 1); i++) {
        size_t place = place_of(page, row, cause_list_at(row->causes, i));
        if (place != PEG_NONE)
            json_object_array_add(js_array_in(entry, "groups"), json_object_new_uint64(place));
    }
    return entry;
}

typedef struct ranked_row {
    size_t rank, index;
} ranked_row;

static int compare_ranked(const void *first, const void *second) {
    const ranked_row *a = first, *b = second;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

// Marks the rows whose pictures the page links.
static void spend_share(const page_writer *page, const GPtrArray *rows, bool *pictured) {
    g_autoptr(GArray) ranked = g_array_new(FALSE, FALSE, sizeof(ranked_row));
    result_row *best = NULL;
    bool has_thumbnail = false;
    for (guint i = 0; i < rows->len; i++) {
        result_row *row = rows->pdata[i];
        // A case without a golden has nothing to compare, but what it would store is worth a look.
        if (row->outcome == OUTCOME_NEW && row->previews->len == 0) {
            g_autofree char *staged = results_model_folder("", RESULTS_STAGED, row->model);
            preview_list_add_stored(row->previews, staged_edit_images(&row->staged), staged,
                                    SIDE_ACTUAL);
        }
        ranked_row entry = {picture_rank(page, row), i};
        if (entry.rank != PEG_NONE)
            g_array_append_val(ranked, entry);
        has_thumbnail |= row->thumbnail != NULL;
    }
    g_array_sort(ranked, compare_ranked);
    for (guint i = 0; i < MIN(ranked->len, page->share); i++) {
        size_t index = g_array_index(ranked, ranked_row, i).index;
        pictured[index] = true;
        best = best ? best : rows->pdata[index];
    }
    if (best && !has_thumbnail) {
        const result_preview *first = best->previews->pdata[0];
        best->thumbnail = g_strdup(first->actual ? first->actual : first->golden);
    }
}

void page_data_add_model(page_writer *page, const GPtrArray *rows) {
    g_autofree bool *pictured = g_new0(bool, rows->len + 1);
    spend_share(page, rows, pictured);
    for (guint i = 0; i < rows->len; i++) {
        const result_row *row = rows->pdata[i];
        g_autoptr(json_object) entry = describe_row(page, row);
        if (i == 0)
            js_set_text(entry, "model", row->model);
        if (pictured[i]) {
            add_previews(page, entry, row);
        } else if (picture_rank(page, row) != PEG_NONE) {
            g_autofree char *folder = results_model_folder(
                "", row->outcome == OUTCOME_NEW ? RESULTS_STAGED : RESULTS_PREVIEWS, row->model);
            js_set_text(entry, "previews_in", folder);
        }
        page_write_json(page->stream, page->written++ ? ",\n" : "\n", entry);
    }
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

page_writer *page_data_begin(FILE *stream, const run_summary *summary) {
    g_autoptr(json_object) run = json_object_new_object();
    g_autoptr(json_object) totals = summary_to_json(summary, MEMBERS_IN_WORDS);
    g_autofree char *accept = word_accept_command(summary);
    js_set_text(run, "folder", summary->folder);
    js_set_text(run, "accept", accept);
    js_set_text(run, "command", summary->header->command);
    js_set(run, "diff", json_object_get(js_get(totals, "diff")));
    page_write_json(stream, "{\"run\":", run);
    page_write_json(stream, ",\n\"summary\":", totals);
    fputs(",\n\"rows\":[", stream);
    page_writer *page = g_new(page_writer, 1);
    *page = (page_writer){.stream = stream,
                          .folder = summary->folder,
                          .group_places = g_hash_table_new(g_int64_hash, g_int64_equal),
                          .share = MAX(PICTURED_CASES / MAX(summary->pictured_models, 1), 1)};
    for (guint i = 0; i < summary->groups->len; i++)
        g_hash_table_insert(page->group_places, &((cause_group *)summary->groups->pdata[i])->id,
                            GSIZE_TO_POINTER(i + 1));
    return page;
}

bool page_data_end(page_writer *page, peg_error *error) {
    fputs("],\n\"coverage\":[", page->stream);
    bool ok = write_coverage(page->stream, page->folder, error);
    fputs("]}", page->stream);
    g_hash_table_unref(page->group_places);
    g_free(page);
    return ok;
}
