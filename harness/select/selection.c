#include "select/selection.h"

#include "common/digest.h"
#include "select/filters.h"
#include "select/since.h"
#include "store/index.h"

struct selection {
    const run_plan *plan;
    const selection_options *options;
    const char *goldens;
    fingerprinter *fingerprints;
    int jobs;
    change_list *changes;
    orphan_goldens orphans;
    run_history history;
    run_progress progress;
    GPtrArray *models;
};

bool shard_parse(const char *text, selection_options *options, peg_error *error) {
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    guint64 shard = 0;
    guint64 shards = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, MAX_SHARDS, &shards, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 0, shards - 1, &shard, NULL))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "--shard takes I/N with I from 0 to N-1, such as 0/4, not \"%s\"", text);
    options->shard = shard;
    options->shards = shards;
    return true;
}

size_t shard_of(const char *key, size_t shards) {
    return shards > 1 ? hash_text(0, key) % shards : 0;
}

selection *selection_new(const run_plan *plan, const selection_options *options,
                         const char *goldens, fingerprinter *fingerprints, int jobs,
                         peg_error *error) {
    g_autoptr(selection) chosen = g_new(selection, 1);
    *chosen = (selection){.plan = plan,
                          .options = options,
                          .goldens = goldens,
                          .fingerprints = fingerprints,
                          .jobs = jobs,
                          .models = g_ptr_array_new()};
    if (!changes_choose(plan, options->changed_from, options->changed_since, &chosen->changes,
                        error))
        return NULL;
    chosen->orphans = orphans_find(plan, goldens);
    filter_scope scope = {
        .plan = plan, .goldens = goldens, .orphans = &chosen->orphans, .jobs = jobs};
    return filters_check(options->filters, &scope, error) ? g_steal_pointer(&chosen) : NULL;
}

void selection_free(selection *chosen) {
    g_clear_pointer(&chosen->changes, changes_free);
    orphans_clear(&chosen->orphans);
    history_clear(&chosen->history);
    resume_clear(&chosen->progress);
    g_ptr_array_unref(chosen->models);
    g_free(chosen);
}

uint64_t selection_digest(const selection *chosen) {
    uint64_t digest =
        hash_number(chosen->options->failed, chosen->changes ? changes_digest(chosen->changes) : 0);
    for (size_t i = 0; chosen->options->filters && chosen->options->filters[i]; i++)
        digest = hash_text(digest, chosen->options->filters[i]);
    return digest;
}

static bool is_narrowed(const selection *chosen) {
    return chosen->options->filters || chosen->changes || !plan_covers(chosen->plan, "");
}

bool selection_is_whole(const selection *chosen) {
    return !is_narrowed(chosen) && (!chosen->options->failed || chosen->history.manifest_failed);
}

// Only --failed cannot do without the last run. A narrowed run reads it to pass its failures on.
static bool look_back(selection *chosen, const results *out, peg_error *error) {
    const selection_options *options = chosen->options;
    bool with_failures = options->failed || is_narrowed(chosen) || options->shards > 1;
    if (!with_failures && !options->skip_unchanged)
        return true;
    const char *folder = options->previous ? options->previous : out->folder;
    if (history_read(&chosen->history, folder, with_failures, error))
        return true;
    history_clear(&chosen->history);
    return !options->failed;
}

// The stamp is quick, and the content holds in a fresh checkout too.
static bool rows_still_hold(void *context, const model_progress *model) {
    const selection *chosen = context;
    const planned_model *planned = g_hash_table_lookup(chosen->plan->library, model->key);
    g_autofree char *folder = orphans_locate(&chosen->orphans, chosen->goldens, model->key);
    g_autoptr(golden_index) index = planned ? golden_index_read(folder, NULL) : NULL;
    if (!index)
        return false;
    fingerprinter *prints = chosen->fingerprints;
    watched_files files = watch_files(planned);
    bool holds = model->stamp == fingerprint_verdicts(prints, planned, files.stamp, index->digest);
    if (!holds && model->checked) {
        uint64_t inputs = fingerprint_model(prints, chosen->plan, planned, &files);
        holds = model->checked == fingerprint_verdicts(prints, planned, inputs, index->digest);
    }
    watched_files_clear(&files);
    return holds;
}

static bool take_up(selection *chosen, results *out, const run_header *header, bool *continues,
                    peg_error *error) {
    g_autoptr(run_header) begun = results_read_header(out->folder, NULL);
    // A finished run's verdict must not pass for a fresh one. For a Slurm task, the array decides.
    if (!begun || ((begun->complete || begun->superseded) && !chosen->options->previous))
        return true;
    if (begun->plan != header->plan || begun->shard != header->shard ||
        begun->shards != header->shards || g_strcmp0(begun->goldens, header->goldens) != 0)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: holds a run of other models, cases or options, so it cannot be resumed; "
                    "repeat that command, or run without --resume",
                    out->folder);
    *continues = true;
    return resume_read(&chosen->progress, out, chosen->jobs, rows_still_hold, chosen, error);
}

static bool is_in_shard(const selection *chosen, const char *key) {
    return shard_of(key, chosen->options->shards) == chosen->options->shard;
}

static bool covers_key(const selection *chosen, const char *key) {
    const selection_options *options = chosen->options;
    return is_in_shard(chosen, key) && globs_may_match(options->filters, key) &&
           !selection_progress(chosen, key)->finished &&
           (!options->failed || history_model_needs_rerun(&chosen->history, key) ||
            selection_history(chosen, key)->failed_cases);
}

static void settle_models(selection *chosen) {
    const GPtrArray *all = chosen->plan->models;
    g_autofree bool *taken = g_new0(bool, all->len + 1);
#pragma omp parallel for num_threads(chosen->jobs) schedule(dynamic) if (chosen->changes)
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

bool selection_settle(selection *chosen, results *out, const run_header *header, bool *continues,
                      peg_error *error) {
    *continues = false;
    if (!look_back(chosen, out, error) ||
        (chosen->options->resume && !take_up(chosen, out, header, continues, error)))
        return false;
    settle_models(chosen);
    return true;
}

const GPtrArray *selection_models(const selection *chosen) {
    return chosen->models;
}

const orphan_goldens *selection_orphans(const selection *chosen) {
    return &chosen->orphans;
}

const model_history *selection_history(const selection *chosen, const char *key) {
    return history_of(&chosen->history, key);
}

const model_progress *selection_progress(const selection *chosen, const char *key) {
    return resume_progress_of(&chosen->progress, key);
}

bool selection_wants(const selection *chosen, const char *key, const char *case_name) {
    GHashTable *done = selection_progress(chosen, key)->done_cases;
    return !(done && g_hash_table_contains(done, case_name)) &&
           (!chosen->options->failed || history_has_failure(&chosen->history, key, case_name)) &&
           case_matches(chosen->options->filters, key, case_name);
}

bool selection_wants_every_case(const selection *chosen, const char *key) {
    return !chosen->options->filters && !chosen->options->failed &&
           !selection_progress(chosen, key)->done_cases;
}

bool selection_covers_orphan(const selection *chosen, const char *key) {
    return plan_covers(chosen->plan, key) && covers_key(chosen, key) &&
           (!chosen->changes || changes_affect_key(chosen->changes, chosen->plan, key));
}

// `taken` says whether the run takes the model at all.
static void add_failures_left(const selection *chosen, const char *key, bool taken,
                              GPtrArray *left) {
    char *const *filters = chosen->options->filters;
    const model_history *model = selection_history(chosen, key);
    bool is_whole = model->failed_whole || (chosen->history.was_cut_short && !model->finished);
    // Each task of a Slurm array passes on its own shard's. A key that a filter matches stands for
    // all its cases.
    if ((chosen->options->previous && !is_in_shard(chosen, key)) ||
        (taken && case_matches(filters, key, "")))
        return;
    g_autoptr(journal_entry) entry = journal_entry_new(key, MODEL_FAILED_EARLIER);
    g_autoptr(GList) names =
        model->failed_cases && !is_whole
            ? g_list_sort(g_hash_table_get_keys(model->failed_cases), (GCompareFunc)strcmp)
            : NULL;
    for (const GList *name = names; name; name = name->next) {
        if (!taken || !case_matches(filters, key, name->data))
            g_ptr_array_add(entry->failed_cases, g_strdup(name->data));
    }
    if (is_whole || entry->failed_cases->len > 0)
        g_ptr_array_add(left, g_steal_pointer(&entry));
}

GPtrArray *selection_failures_left(const selection *chosen) {
    GPtrArray *left = g_ptr_array_new_with_free_func((GDestroyNotify)journal_entry_free);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < chosen->models->len; i++)
        g_hash_table_add(taken, (char *)((const planned_model *)chosen->models->pdata[i])->key);
    GHashTableIter each;
    g_hash_table_iter_init(&each, chosen->plan->library);
    for (void *key; g_hash_table_iter_next(&each, &key, NULL);)
        add_failures_left(chosen, key, g_hash_table_contains(taken, key), left);
    const model_history *model = NULL;
    for (size_t i = 0; (model = id_table_at(&chosen->history.models, i)); i++) {
        if (!g_hash_table_contains(chosen->plan->library, model->key))
            add_failures_left(chosen, model->key, selection_covers_orphan(chosen, model->key),
                              left);
    }
    if (chosen->history.manifest_failed && !selection_is_whole(chosen))
        g_ptr_array_add(left, journal_entry_new("", MODEL_FAILED_EARLIER));
    return left;
}
