#include "select/selection.h"

#include "common/digest.h"
#include "select/changes.h"

struct selection {
    const plan *plan;
    const run_options *options;
    change_list *changes;
    strays strays;
    GPtrArray *models;
    GHashTable *histories;                 // key to model_history
    GHashTable *failed_cases, *done_cases; // digests of key and case
    GStringChunk *texts;
    bool was_complete, repeats_everything;
    fingerprinter *fingerprints;
};

selection *selection_new(const plan *whole, const run_options *options, const char *goldens,
                         const char *renderer_version, peg_error *error) {
    change_list *changes =
        options->changed_from ? changes_read(options->changed_from, error) : NULL;
    if (options->changed_from && !changes)
        return NULL;
    selection *chosen = g_new(selection, 1);
    *chosen = (selection){.plan = whole,
                          .options = options,
                          .changes = changes,
                          .strays = strays_find(whole, goldens),
                          .models = g_ptr_array_new(),
                          .histories = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                          .failed_cases = g_hash_table_new(NULL, NULL),
                          .done_cases = g_hash_table_new(NULL, NULL),
                          .texts = g_string_chunk_new(4096),
                          .fingerprints = fingerprinter_new(renderer_version)};
    return chosen;
}

void selection_free(selection *chosen) {
    g_clear_pointer(&chosen->changes, changes_free);
    strays_clear(&chosen->strays);
    g_ptr_array_unref(chosen->models);
    g_hash_table_unref(chosen->histories);
    g_hash_table_unref(chosen->failed_cases);
    g_hash_table_unref(chosen->done_cases);
    g_string_chunk_free(chosen->texts);
    fingerprinter_free(chosen->fingerprints);
    g_free(chosen);
}

static void *case_digest(const char *key, const char *case_name) {
    return GSIZE_TO_POINTER(fold_text(fold_text(0, key), case_name));
}

static model_history *history_of(selection *chosen, const char *key) {
    model_history *history = g_hash_table_lookup(chosen->histories, key);
    if (!history) {
        history = g_new0(model_history, 1);
        g_hash_table_insert(chosen->histories, g_string_chunk_insert(chosen->texts, key), history);
    }
    return history;
}

model_history selection_history(const selection *chosen, const char *key) {
    const model_history *history = g_hash_table_lookup(chosen->histories, key);
    return history ? *history : (model_history){0};
}

static void recall_passes(selection *chosen, const json_object *note) {
    model_history *history = history_of(chosen, js_text(note, "model"));
    history->finished = js_is(note, "state", "finished");
    history->inputs = g_ascii_strtoull(js_text(note, "inputs"), NULL, 16);
    history->goldens = g_ascii_strtoull(js_text(note, "goldens"), NULL, 16);
    history->applied = g_string_chunk_insert_const(chosen->texts, js_line(js_get(note, "applied")));
}

static void recall_failures(selection *chosen, const json_object *row) {
    if (!outcome_fails(row_outcome(row)))
        return;
    const char *key = js_text(row, "model");
    model_history *history = history_of(chosen, key);
    history->failed = true;
    history->failed_whole |= js_is(row, "case", LOAD_CASE) || js_is(row, "case", MOVE_CASE);
    // Whether a case applies to no model can only be told by looking at them all.
    chosen->repeats_everything |= g_str_has_suffix(key, ".yaml") || g_str_has_suffix(key, ".yml");
    g_hash_table_add(chosen->failed_cases, case_digest(key, js_text(row, "case")));
}

static void recall_progress(selection *chosen, const json_object *note) {
    model_history *history = history_of(chosen, js_text(note, "model"));
    history->done = js_is(note, "state", "finished");
    history->deaths =
        (uint8_t)(js_is(note, "state", "started") ? MIN(history->deaths + 1, 100) : 0);
}

static void recall_done_cases(selection *chosen, const json_object *row) {
    const char *key = js_text(row, "model");
    model_history *history = history_of(chosen, key);
    history->begun = true;
    if (!history->done)
        g_hash_table_add(chosen->done_cases, case_digest(key, js_text(row, "case")));
}

static bool recall_lines(selection *chosen, const char *folder, const char *name,
                         void (*recall)(selection *, const json_object *), peg_error *error) {
    g_auto(line_reader) reader = line_reader_open(folder, name, error);
    for (const json_object *line; (line = line_reader_next(&reader));)
        recall(chosen, line);
    return !reader.failed;
}

static bool look_back(selection *chosen, peg_error *error) {
    const run_options *options = chosen->options;
    const char *folder = options->previous ? options->previous : options->out;
    g_autoptr(json_object) previous = results_read_heading(folder, error);
    if (!previous)
        return !options->failed;
    chosen->was_complete = js_flag(previous, "complete");
    return recall_lines(chosen, folder, RESULTS_JOURNAL, recall_passes, error) &&
           (!options->failed || recall_lines(chosen, folder, RESULTS_ROWS, recall_failures, error));
}

static bool take_up(selection *chosen, const json_object *heading, bool *continues,
                    peg_error *error) {
    static const char *const same[] = {"plan", "shard", "shards", "goldens"};
    const char *folder = chosen->options->out;
    g_autoptr(json_object) begun = results_read_heading(folder, NULL);
    // A finished run's verdict must not pass for a fresh one. For a Slurm task, the array decides.
    if (js_flag(begun, "complete") && !chosen->options->previous)
        return true;
    *continues = begun != NULL;
    for (size_t i = 0; begun && i < G_N_ELEMENTS(same); i++) {
        if (!json_object_equal(js_get(begun, same[i]), js_get(heading, same[i])))
            return FAIL(
                error,
                "%s: holds a run of other models, cases or options, so it cannot be resumed; "
                "repeat that command, or run without --resume",
                folder);
    }
    return !begun || (recall_lines(chosen, folder, RESULTS_JOURNAL, recall_progress, error) &&
                      recall_lines(chosen, folder, RESULTS_ROWS, recall_done_cases, error));
}

// What an interrupted run did not reach may be failing too.
static bool repeats_whole(const selection *chosen, const model_history *history) {
    return chosen->repeats_everything || history->failed_whole ||
           (!chosen->was_complete && !history->finished);
}

static bool covers_key(const selection *chosen, const char *key) {
    const run_options *options = chosen->options;
    model_history history = selection_history(chosen, key);
    return shard_of(key, options->shards) == options->shard &&
           globs_may_match(options->filters, key) && !history.done &&
           !(options->failed && !history.failed && !repeats_whole(chosen, &history));
}

static void settle_models(selection *chosen) {
    const GPtrArray *all = chosen->plan->models;
    g_autofree bool *taken = g_new0(bool, all->len + 1);
#pragma omp parallel for num_threads(chosen->options->jobs) schedule(dynamic) if (chosen->changes)
    for (guint i = 0; i < all->len; i++) {
        const planned_model *model = all->pdata[i];
        taken[i] = covers_key(chosen, model->key) &&
                   (!chosen->changes || changes_affect(chosen->changes, chosen->plan, model));
    }
    for (guint i = 0; i < all->len; i++) {
        if (taken[i])
            g_ptr_array_add(chosen->models, all->pdata[i]);
    }
}

bool selection_recall(selection *chosen, const json_object *heading, bool *continues,
                      peg_error *error) {
    const run_options *options = chosen->options;
    if (((options->failed || options->skip_unchanged) && !look_back(chosen, error)) ||
        (options->resume && !take_up(chosen, heading, continues, error)))
        return false;
    settle_models(chosen);
    return true;
}

uint64_t selection_digest(const selection *chosen) {
    uint64_t digest =
        fold_number(chosen->options->failed, chosen->changes ? changes_digest(chosen->changes) : 0);
    for (size_t i = 0; chosen->options->filters && chosen->options->filters[i]; i++)
        digest = fold_text(digest, chosen->options->filters[i]);
    return digest;
}

bool selection_is_whole(const selection *chosen) {
    return !chosen->options->filters && !chosen->options->failed && !chosen->changes &&
           plan_covers(chosen->plan, "");
}

const GPtrArray *selection_models(const selection *chosen) {
    return chosen->models;
}

const strays *selection_strays(const selection *chosen) {
    return &chosen->strays;
}

bool selection_wants(const selection *chosen, const char *key, const char *case_name) {
    const run_options *options = chosen->options;
    model_history history = selection_history(chosen, key);
    void *digest = case_digest(key, case_name);
    bool is_repeated =
        g_hash_table_contains(chosen->failed_cases, digest) || repeats_whole(chosen, &history);
    if (g_hash_table_contains(chosen->done_cases, digest) || (options->failed && !is_repeated))
        return false;
    return g_str_equal(case_name, LOAD_CASE) || case_matches(options->filters, key, case_name);
}

bool selection_wants_every_case(const selection *chosen, const char *key) {
    const run_options *options = chosen->options;
    return !options->filters && !options->failed && !selection_history(chosen, key).begun;
}

bool selection_covers_orphan(const selection *chosen, const char *key) {
    return plan_covers(chosen->plan, key) && covers_key(chosen, key) &&
           (!chosen->changes || changes_affect_key(chosen->changes, chosen->plan, key));
}

uint64_t selection_digest_inputs(selection *chosen, const planned_model *model,
                                 const watched_files *files) {
    return fingerprint_model(chosen->fingerprints, chosen->plan, model, files);
}
