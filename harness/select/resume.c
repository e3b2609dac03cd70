#include "select/resume.h"

#include "common/files.h"
#include "result/reader.h"

static bool read_journal(run_progress *progress, const char *folder, peg_error *error) {
    g_auto(result_reader) reader = result_reader_open(folder, RESULTS_JOURNAL, error);
    for (const journal_entry *entry; (entry = result_reader_next_entry(&reader));) {
        if (entry->state == MODEL_FAILED_EARLIER)
            continue;
        model_progress *model = id_table_obtain(&progress->models, entry->model, sizeof *model);
        model->finished = entry->state == MODEL_FINISHED;
        model->deaths = entry->state == MODEL_STARTED ? model->deaths + 1 : 0;
        model->stamp = entry->stamp;
        model->checked = entry->checked;
    }
    return !reader.failed;
}

// `valid` is the set of the keys whose rows hold. The rows of orphans are always made anew.
static bool keep_row(model_progress *model, GHashTable *valid, const result_row *row) {
    if (!g_hash_table_contains(valid, row->model))
        return false;
    if (!model->finished && !model->done_cases)
        model->done_cases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!model->finished && row->scope == SCOPE_CASE)
        g_hash_table_add(model->done_cases, g_strdup(row->case_name));
    return true;
}

// Those of a model that killed the run stay, so that its deaths add up.
static bool keep_entry(const model_progress *model, GHashTable *valid, const journal_entry *entry) {
    return entry->state == MODEL_FAILED_EARLIER || model->deaths > 0 ||
           g_hash_table_contains(valid, entry->model);
}

static bool keeps_next_line(run_progress *progress, GHashTable *valid, result_reader *reader,
                            bool of_rows, bool *keeps) {
    const result_row *row = of_rows ? result_reader_next_row(reader) : NULL;
    const journal_entry *entry = of_rows ? NULL : result_reader_next_entry(reader);
    if (row)
        *keeps = keep_row(id_table_find(&progress->models, row->model), valid, row);
    else if (entry)
        *keeps = keep_entry(resume_progress_of(progress, entry->model), valid, entry);
    return row || entry;
}

static bool drop_lines(run_progress *progress, GHashTable *valid, const char *folder, bool of_rows,
                       peg_error *error) {
    const char *name = of_rows ? RESULTS_ROWS : RESULTS_JOURNAL;
    g_autofree char *path = results_path(folder, name);
    g_autofree char *next = g_strconcat(path, ".resumed", NULL);
    FILE *kept = stream_open(next, error);
    if (!kept)
        return false;
    g_auto(result_reader) reader = result_reader_open(folder, name, error);
    for (bool keeps = false; keeps_next_line(progress, valid, &reader, of_rows, &keeps);) {
        if (keeps)
            fputs(reader.text, kept);
    }
    bool ok = stream_close(kept, next, reader.failed ? NULL : error) && !reader.failed &&
              (rename(next, path) == 0 || fail_to_write(path, error));
    remove(next);
    return ok;
}

static void forget(model_progress *model, const char *folder) {
    model->finished = false;
    const char *trees[] = {RESULTS_STAGED, RESULTS_PREVIEWS};
    for (size_t i = 0; i < G_N_ELEMENTS(trees); i++) {
        g_autofree char *path = results_model_folder(folder, trees[i], model->key);
        remove_recursively(path);
    }
}

bool resume_read(run_progress *progress, results *out, int jobs, progress_judge *still_holds,
                 void *context, peg_error *error) {
    if (!read_journal(progress, out->folder, error))
        return false;
    size_t count = id_table_count(&progress->models);
    g_autofree bool *holds = g_new0(bool, count + 1);
#pragma omp parallel for num_threads(jobs) schedule(dynamic)
    for (size_t i = 0; i < count; i++)
        holds[i] = still_holds(context, id_table_at(&progress->models, i));
    g_autoptr(GHashTable) valid = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        if (holds[i])
            g_hash_table_add(valid, ((model_progress *)id_table_at(&progress->models, i))->key);
    }
    // The journal first: if this is killed too, no entry vouches for rows that are gone.
    if (!drop_lines(progress, valid, out->folder, false, error) ||
        !drop_lines(progress, valid, out->folder, true, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!holds[i])
            forget(id_table_at(&progress->models, i), out->folder);
    }
    return true;
}

void resume_clear(run_progress *progress) {
    model_progress *model = NULL;
    for (size_t i = 0; (model = id_table_at(&progress->models, i)); i++)
        g_clear_pointer(&model->done_cases, g_hash_table_unref);
    id_table_clear(&progress->models);
}

const model_progress *resume_progress_of(const run_progress *progress, const char *key) {
    static const model_progress none;
    const model_progress *model = id_table_find(&progress->models, key);
    return model ? model : &none;
}
