#include "report/summary.h"

#include "check/findings.h"
#include "common/digest.h"
#include "common/files.h"
#include "explain/cause.h"

enum { MAX_GROUPS = 2000, MAX_EXAMPLES = 5 };

typedef struct tally {
    json_object *summary;
    GHashTable *groups;   // by id
    GHashTable *in_model; // the groups that the current model has added to
    GHashTable *met;      // the lines of the expectations that matched
    char *model;
    char *old_renderer;
    size_t cut_short; // cases with causes left out
} tally;

char *summary_group_id(const json_object *row, const json_object *cause) {
    g_autofree char *identity = cause ? cause_identity(cause) : NULL;
    uint64_t digest = fold_text(fold_text(0, js_text(row, "outcome")), identity);
    if (!cause && row_outcome(row) <= OUTCOME_CHANGED)
        digest = fold_text(digest, js_text(row, "message"));
    return g_strdup(digest_spelling(digest).text);
}

static size_t complexity_of(const json_object *cause) {
    const json_object *pose = js_get(cause, "pose");
    return js_first(pose) ? (size_t)json_object_object_length(pose) : pose ? 0 : SIZE_MAX;
}

// A group is told by the cause with figures and the simplest pose.
static bool tells_it_better(const json_object *cause, const json_object *told) {
    // The time of a departure is what there is to say of an animation, and an aside otherwise.
    if (!js_get(cause, "time") != !js_get(told, "time"))
        return (js_get(cause, "time") != NULL) == js_is(cause, "kind", "animation");
    const char *figure = js_is(cause, "kind", "appearance") ? "max_change" : "max_px";
    if (!js_get(cause, figure) != !js_get(told, figure))
        return js_get(cause, figure) != NULL;
    double ratio = js_get(cause, figure) ? js_number(cause, figure) / js_number(told, figure) : 1;
    if (ratio < NEARLY_AS_MUCH || 1 / ratio < NEARLY_AS_MUCH)
        return ratio > 1;
    if (complexity_of(cause) != complexity_of(told))
        return complexity_of(cause) < complexity_of(told);
    return ratio > 1;
}

static const char *group_message(const json_object *row, const json_object *cause) {
    if (cause)
        return js_text(cause, "message");
    if (row_outcome(row) == OUTCOME_ORPHAN)
        return "the model or case of these goldens is gone";
    return row_outcome(row) == OUTCOME_NEW ? "these have no goldens yet" : js_text(row, "message");
}

static void add_to_group(tally *state, const json_object *row, json_object *cause) {
    g_autofree char *id = summary_group_id(row, cause);
    json_object *group = g_hash_table_lookup(state->groups, id);
    if (!group && g_hash_table_size(state->groups) >= MAX_GROUPS &&
        row_outcome(row) <= OUTCOME_CHANGED) {
        js_add_count(state->summary, "ungrouped", 1);
        return;
    }
    if (!group) {
        group = js_append_object(js_array_in(state->summary, "groups"));
        g_hash_table_insert(state->groups, g_strdup(id), group);
        js_set_text(group, "id", id);
        js_set_text(group, "outcome", js_text(row, "outcome"));
    }
    if (!js_get(group, "message") || (cause && tells_it_better(cause, js_get(group, "cause")))) {
        js_set_text(group, "message", group_message(row, cause));
        js_set(group, "cause", json_object_get(cause));
    }
    if (cause)
        cause_combine_visibility(group, cause);
    js_add_count(group, "models", g_hash_table_add(state->in_model, group) ? 1 : 0);
    js_add_count(group, "cases", 1);
    js_add_count(group, "failed_frames", js_count(row, "failed_frames"));
    if (js_count(group, "cases") <= MAX_EXAMPLES) {
        json_object *example = js_append_object(js_array_in(group, "examples"));
        js_set_text(example, "model", js_text(row, "model"));
        js_set_text(example, "case", js_text(row, "case"));
    }
}

static void add_row(tally *state, const json_object *row) {
    json_object *summary = state->summary;
    outcome result = row_outcome(row);
    if (!state->model || !js_is(row, "model", state->model)) {
        g_free(state->model);
        state->model = g_strdup(js_text(row, "model"));
        g_hash_table_remove_all(state->in_model);
        js_add_count(summary, "models", 1);
    }
    js_add_count(js_get(summary, "outcomes"), outcome_names[result], 1);
    js_add_count(summary, "cases", 1);
    js_add_count(summary, "frames", js_count(row, "frames"));
    js_add_count(summary, "failed_frames", js_count(row, "failed_frames"));
    js_add_count(summary, "within_tolerance", js_flag(row, "within_tolerance"));
    for (size_t i = 0; i < js_length(js_get(row, "warnings")); i++) {
        const json_object *warning = js_at(js_get(row, "warnings"), i);
        json_object *total = js_object_in(js_get(summary, "warnings"), js_text(warning, "id"));
        if (!js_get(total, "first"))
            js_set_printf(total, "first", "%s:%s: %s", state->model, js_text(row, "case"),
                          js_text(warning, "message"));
        js_add_count(total, "cases", 1);
    }
    if (result == OUTCOME_EXPECTED)
        g_hash_table_add(state->met, GSIZE_TO_POINTER(js_count(js_get(row, "expected"), "entry")));
    if (!state->old_renderer && js_get(row, "golden_renderer"))
        state->old_renderer = g_strdup(js_text(row, "golden_renderer"));
    if (!outcome_fails(result))
        return;
    state->cut_short += js_count(row, "causes_left_out") > 0;
    const json_object *causes = js_get(row, "causes");
    for (size_t i = 0; i < MAX(js_length(causes), 1); i++)
        add_to_group(state, row, js_at(causes, i));
}

static int compare_groups(const void *first, const void *second) {
    const json_object *a = *(json_object *const *)first;
    const json_object *b = *(json_object *const *)second;
    double differences[] = {(int)row_outcome(a) - (int)row_outcome(b),
                            (int)cause_visibility(b) - (int)cause_visibility(a),
                            js_number(b, "cases") - js_number(a, "cases"),
                            js_number(js_get(b, "cause"), "max_px") -
                                js_number(js_get(a, "cause"), "max_px")};
    for (size_t i = 0; i < G_N_ELEMENTS(differences); i++) {
        if (differences[i] != 0)
            return differences[i] < 0 ? -1 : 1;
    }
    return strcmp(js_text(a, "message"), js_text(b, "message"));
}

static void add_notices(const tally *state, const json_object *heading) {
    json_object *notices = js_array_in(state->summary, "notices");
    if (!js_flag(heading, "complete"))
        js_append_printf(notices, "This run is incomplete. Repeat it with --resume to finish it.");
    if (state->cut_short > 0)
        js_append_printf(notices,
                         "So much changed in %zu case%s that only the likeliest causes are listed.",
                         state->cut_short, plural(state->cut_short));
    if (state->old_renderer)
        js_append_printf(notices,
                         "The goldens were drawn with %s and this run with %s, which alone can "
                         "change pixels.",
                         state->old_renderer, js_text(heading, "renderer_version"));
    for (size_t i = 0; i < js_length(js_get(heading, "notices")); i++)
        js_append_printf(notices, "%s", js_string(js_at(js_get(heading, "notices"), i)));
    bool saw_everything = js_flag(heading, "complete") && js_flag(heading, "whole") &&
                          js_count(heading, "shards") <= 1;
    for (size_t i = 0; i < js_length(js_get(heading, "expected")); i++) {
        const json_object *entry = js_at(js_get(heading, "expected"), i);
        if (js_flag(entry, "expired"))
            js_append_printf(notices, "%s: the expected failure \"%s\" expired on %s",
                             js_text(entry, "place"), js_text(entry, "match"),
                             js_text(entry, "until"));
        else if (saw_everything && !g_hash_table_contains(state->met, GSIZE_TO_POINTER(i + 1)))
            js_append_printf(notices,
                             "%s: the expected failure \"%s\" matches no failure; remove it",
                             js_text(entry, "place"), js_text(entry, "match"));
    }
}

static bool add_coverage(json_object *summary, const char *folder, peg_error *error) {
    static const char *const keys[] = {"keyforms", "keyforms_exercised", "drawables",
                                       "drawables_seen"};
    json_object *totals = js_object_in(summary, "coverage_totals");
    g_auto(line_reader) journal = line_reader_open(folder, RESULTS_JOURNAL, error);
    for (const json_object *note; (note = line_reader_next(&journal));) {
        for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
            js_add_count(totals, keys[i], js_count(js_get(note, "coverage"), keys[i]));
    }
    return !journal.failed;
}

static json_object *begin_summary(const json_object *heading) {
    json_object *summary = json_object_new_object();
    js_set_count(summary, "pegbar_results", RESULTS_FORMAT);
    js_set_flag(summary, "complete", js_flag(heading, "complete"));
    js_set_text(summary, "renderer", js_text(heading, "renderer"));
    if (js_get(heading, "diff"))
        js_set(summary, "diff", js_copy(js_get(heading, "diff")));
    static const char *const counts[] = {"status", "models",        "cases",
                                         "frames", "failed_frames", "within_tolerance"};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        js_set_count(summary, counts[i], 0);
    for (size_t i = 0; i < OUTCOME_COUNT; i++)
        js_set_count(js_object_in(summary, "outcomes"), outcome_names[i], 0);
    js_array_in(summary, "notices");
    js_object_in(summary, "warnings");
    js_array_in(summary, "groups");
    return summary;
}

size_t summary_count(const json_object *summary, outcome result) {
    return js_count(js_get(summary, "outcomes"), outcome_names[result]);
}

static exit_status judge(json_object *summary, const json_object *heading) {
    if (!js_flag(heading, "complete") || js_flag(heading, "nothing_compared"))
        return EXIT_TROUBLE;
    if (js_length(js_get(summary, "groups")) > 0)
        return EXIT_DIFFERS;
    if (js_count(summary, "cases") > 0 || js_flag(heading, "may_be_empty") ||
        js_count(heading, "shards") > 1)
        return EXIT_WELL;
    js_append_printf(
        js_get(summary, "notices"),
        "No case was selected, so nothing was checked; `pegbar list` shows the names.");
    return EXIT_TROUBLE;
}

json_object *summary_compute(const char *folder, const json_object *heading, peg_error *error) {
    g_autoptr(json_object) summary = begin_summary(heading);
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) in_model = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    tally state = {.summary = summary, .groups = groups, .in_model = in_model, .met = met};
    g_auto(line_reader) rows = line_reader_open(folder, RESULTS_ROWS, error);
    for (const json_object *row; (row = line_reader_next(&rows));)
        add_row(&state, row);
    json_object_array_sort(js_get(summary, "groups"), compare_groups);
    add_notices(&state, heading);
    js_set_count(summary, "status", judge(summary, heading));
    g_free(state.model);
    g_free(state.old_renderer);
    return !rows.failed && add_coverage(summary, folder, error) ? g_steal_pointer(&summary) : NULL;
}

bool summary_write(const char *folder, json_object *summary, peg_error *error) {
    g_autofree char *path = results_path(folder, "summary.json");
    FILE *stream = stream_open(path, error);
    if (!stream)
        return false;
    // Coverage grows with the library, so it is streamed in before the closing brace.
    const char *text = js_pretty(summary);
    fprintf(stream, "%.*s,\n  \"coverage\": [", (int)(strlen(text) - strlen("\n}")), text);
    g_auto(line_reader) journal = line_reader_open(folder, RESULTS_JOURNAL, error);
    const char *separator = "";
    for (const json_object *note; (note = line_reader_next(&journal));) {
        if (!js_get(note, "coverage"))
            continue;
        fprintf(stream, "%s\n    %s", separator, js_line(js_get(note, "coverage")));
        separator = ",";
    }
    fputs("\n  ]\n}\n", stream);
    return stream_close(stream, path, error) && !journal.failed;
}

char *summary_in_words(const json_object *summary) {
    GString *words = g_string_new(NULL);
    for (outcome result = 0; result < OUTCOME_COUNT; result++) {
        size_t count = summary_count(summary, result);
        bool is_noun = result == OUTCOME_ERROR || result == OUTCOME_ORPHAN;
        if (count > 0 && result == OUTCOME_PASS && js_get(summary, "diff"))
            g_string_append_printf(words, "%s%zu the same", words->len ? ", " : "", count);
        else if (count > 0)
            g_string_append_printf(words, "%s%zu %s%s", words->len ? ", " : "", count,
                                   outcome_names[result],
                                   result == OUTCOME_PASS ? "ed"
                                   : is_noun              ? plural(count)
                                                          : "");
    }
    if (js_count(summary, "within_tolerance") > 0)
        g_string_append_printf(words, " (%zu only within tolerance)",
                               js_count(summary, "within_tolerance"));
    return g_string_free(words->len ? words : g_string_append(words, "nothing to check"), FALSE);
}

char *summary_group_examples(const json_object *group) {
    const json_object *examples = js_get(group, "examples");
    GString *line = g_string_new(NULL);
    for (size_t i = 0; i < js_length(examples); i++) {
        const json_object *example = js_at(examples, i);
        if (i > 0 && js_is(js_at(examples, i - 1), "model", js_text(example, "model")))
            g_string_append(line, ", ");
        else
            g_string_append_printf(line, "%s%s:", i > 0 ? "; " : "", js_text(example, "model"));
        g_string_append(line, js_text(example, "case"));
    }
    size_t others = js_count(group, "cases") - js_length(examples);
    if (others > 0)
        g_string_append_printf(line, " and %zu more", others);
    if (js_count(group, "models") > 1)
        g_string_append_printf(line, ", in %zu models", js_count(group, "models"));
    return g_string_free(line, FALSE);
}

const char *summary_group_visibility(const json_object *group) {
    static const char *const words[] = {[SEEN_IN_DATA] = "data only",
                                        [SEEN_UNDER_A_PIXEL] = "under a pixel",
                                        [SEEN_PLAINLY] = "visible"};
    return words[cause_visibility(group)];
}

const char *summary_verdict(const json_object *summary) {
    size_t status = js_count(summary, "status");
    if (!js_flag(summary, "complete"))
        return "STOPPED";
    if (js_get(summary, "diff") && status != EXIT_TROUBLE)
        return status == EXIT_WELL ? "SAME" : "DIFFERENT";
    return status == EXIT_WELL ? "OK" : "FAILED";
}
