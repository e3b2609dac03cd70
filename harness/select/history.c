#include "select/history.h"

#include "result/reader.h"

static model_history *obtain(run_history *history, const char *key) {
    return id_table_obtain(&history->models, key, sizeof(model_history));
}

static void add_failed_case(model_history *model, const char *case_name) {
    if (!model->failed_cases)
        model->failed_cases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(model->failed_cases, g_strdup(case_name));
}

static void recall_earlier_failures(run_history *history, const journal_entry *entry) {
    if (!*entry->model) {
        history->manifest_failed = true;
        return;
    }
    model_history *model = obtain(history, entry->model);
    model->failed_whole |= entry->failed_cases->len == 0;
    for (guint i = 0; i < entry->failed_cases->len; i++)
        add_failed_case(model, entry->failed_cases->pdata[i]);
}

static bool read_journal(run_history *history, const char *folder, peg_error *error) {
    g_auto(result_reader) reader = result_reader_open(folder, RESULTS_JOURNAL, error);
    for (const journal_entry *entry; (entry = result_reader_next_entry(&reader));) {
        if (entry->state == MODEL_FAILED_EARLIER) {
            recall_earlier_failures(history, entry);
            continue;
        }
        model_history *model = obtain(history, entry->model);
        model->finished = entry->state == MODEL_FINISHED;
        model->inputs = entry->inputs;
        model->goldens = entry->goldens;
        g_clear_pointer(&model->applied_places, g_array_unref);
        model->applied_places = entry->inputs ? g_array_ref(entry->applied_places) : NULL;
    }
    return !reader.failed;
}

static bool read_failures(run_history *history, const char *folder, peg_error *error) {
    g_auto(result_reader) reader = result_reader_open(folder, RESULTS_ROWS, error);
    for (const result_row *row; (row = result_reader_next_row(&reader));) {
        if (!outcome_fails(row->outcome))
            continue;
        if (row->scope == SCOPE_MANIFEST)
            history->manifest_failed = true;
        else if (row->scope == SCOPE_MODEL)
            obtain(history, row->model)->failed_whole = true;
        else
            add_failed_case(obtain(history, row->model), row->case_name);
    }
    return !reader.failed;
}

bool history_read(run_history *history, const char *folder, bool with_failures, peg_error *error) {
    g_autoptr(run_header) header = results_read_header(folder, error);
    if (!header)
        return false;
    history->was_cut_short = !header->complete && !header->superseded;
    return read_journal(history, folder, error) &&
           (!with_failures || read_failures(history, folder, error));
}

void history_clear(run_history *history) {
    model_history *model = NULL;
    for (size_t i = 0; (model = id_table_at(&history->models, i)); i++) {
        g_clear_pointer(&model->applied_places, g_array_unref);
        g_clear_pointer(&model->failed_cases, g_hash_table_unref);
    }
    id_table_clear(&history->models);
    *history = (run_history){0};
}

const model_history *history_of(const run_history *history, const char *key) {
    static const model_history none;
    const model_history *model = id_table_find(&history->models, key);
    return model ? model : &none;
}

// Whether a case applies to no model can only be told by looking at them all.
bool history_model_needs_rerun(const run_history *history, const char *key) {
    const model_history *model = history_of(history, key);
    return history->manifest_failed || model->failed_whole ||
           (history->was_cut_short && !model->finished);
}

bool history_has_failure(const run_history *history, const char *key, const char *case_name) {
    GHashTable *failed = history_of(history, key)->failed_cases;
    return history_model_needs_rerun(history, key) ||
           (failed && g_hash_table_contains(failed, case_name));
}
