#include "run/run.h"

#include "common/digest.h"
#include "common/files.h"
#include "platform/stop.h"
#include "run/golden_run.h"
#include "run/orphan_rows.h"

typedef struct model_feed {
    run_state *run;
    size_t next;
    bool last_runs_alone;
} model_feed;

// A model that was in hand when a run died goes alone, so that the next death tells whose it is.
static bool offer_model(void *context, task *offered) {
    model_feed *feed = context;
    run_state *run = feed->run;
    const GPtrArray *models = selection_models(run->selection);
    if (feed->next == models->len)
        return false;
    const planned_model *next = models->pdata[feed->next];
    bool is_suspect = selection_progress(run->selection, next->key)->deaths > 0;
    if ((is_suspect || feed->last_runs_alone) && run->models_in_hand > 0)
        return false;
    feed->last_runs_alone = is_suspect;
    feed->next++;
    *offered = golden_run_task(run, next);
    return true;
}

static void describe_manifest(const manifest *file, run_header *header) {
    header->manifest = g_path_get_basename(file->name);
    for (guint i = 0; i < file->expectations->len; i++) {
        const expectation *entry = &g_array_index(file->expectations, expectation, i);
        header_expectation described = {
            g_strdup_printf("%s: line %zu", header->manifest, entry->line), g_strdup(entry->match),
            g_strdup(entry->until), entry->expired};
        g_array_append_val(header->expected, described);
    }
    for (guint i = 0; i < file->suites->len; i++) {
        const GPtrArray *specs = ((const suite *)file->suites->pdata[i])->cases;
        for (guint j = 0; j < specs->len; j++) {
            const case_spec *spec = specs->pdata[j];
            if (spec->number == 0)
                continue;
            header_case described = {spec->number, case_spec_name(spec),
                                     g_strdup_printf("%s: line %zu", header->manifest, spec->line)};
            g_array_append_val(header->cases, described);
        }
    }
}

// Equal for the shards of one run, and for a run and its resumption.
static uint64_t digest_plan(const run_state *run) {
    const run_options *options = run->options;
    uint64_t digest = hash_number(hash_number(0, options->team.renderer),
                                  options->update + 2U * options->upgrade);
    digest = hash_number(digest, selection_digest(run->selection));
    for (guint i = 0; i < run->plan->models->len; i++)
        digest = hash_number(digest, plan_model_digest(run->plan, run->plan->models->pdata[i]));
    return digest;
}

static void list_bases(const run_state *run, GPtrArray *bases) {
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->plan->models->len; i++) {
        const char *base = ((const planned_model *)run->plan->models->pdata[i])->base;
        if (g_hash_table_add(listed, (char *)base))
            g_ptr_array_add(bases, relative_path(run->goldens, base));
    }
}

static run_header *make_header(const run_state *run) {
    const run_options *options = run->options;
    const run_plan *plan = run->plan;
    run_header *header = team_begin_header(run->team);
    header->command = g_strdup(options->command);
    header->plan = digest_plan(run);
    header->shard = options->select.shard;
    header->shards = MAX(options->select.shards, 1);
    g_autofree char *goldens = short_path(run->goldens);
    header->goldens = peg_text_from_bytes(goldens);
    header->goldens_named = options->goldens != NULL;
    if (header->shards > 1 && !options->update && !options->upgrade)
        header->goldens_digest = goldens_digest(run->goldens, options->team.jobs);
    list_bases(run, header->bases);
    header->may_be_empty =
        options->select.changed_from || options->select.changed_since || options->select.failed;
    for (guint i = 0; i < plan->notices->len; i++)
        g_ptr_array_add(header->notices, g_strdup(plan->notices->pdata[i]));
    const char *other_base = selection_orphans(run->selection)->other_base;
    if (other_base)
        g_ptr_array_add(
            header->notices,
            g_strdup_printf(
                "%s also holds goldens whose keys start from \"%s\", which were left alone. "
                "To use them, run that folder with --filter; else name other --goldens.",
                goldens, other_base));
    if (plan->manifest->name)
        describe_manifest(plan->manifest, header);
    return header;
}

static bool check_places(const run_state *run, peg_error *error) {
    g_autofree char *out = peg_path_absolute(run->options->out);
    if (path_within(run->goldens, out) || path_within(out, run->goldens))
        return FAIL(
            error, PEG_ERROR_ARGUMENT,
            "%s: the goldens and the output cannot share a folder; change --out or --goldens",
            run->options->out);
    if (g_file_test(run->goldens, G_FILE_TEST_EXISTS) &&
        !g_file_test(run->goldens, G_FILE_TEST_IS_DIR))
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s: is a file; the goldens need a folder",
                    run->goldens);
    return true;
}

// Clears the last run away, but for those of its failures that this one does not reach.
static bool start_afresh(run_state *run, run_header *header, peg_error *error) {
    g_autoptr(GPtrArray) left = selection_failures_left(run->selection);
    if (left->len > 0 && run->options->select.failed)
        g_ptr_array_add(
            header->notices,
            g_strdup(
                "Some earlier failures lie outside this run; the next --failed still takes them."));
    g_autofree char *shards = results_path(run->options->out, RESULTS_SHARDS);
    remove_recursively(shards);
    results_clear(run->out);
    bool ok = results_start(run->out, header, error);
    for (guint i = 0; ok && i < left->len; i++)
        ok = results_write_entry(run->out, left->pdata[i], error);
    return ok;
}

static run_header *prepare(run_state *run, peg_error *error) {
    const run_options *options = run->options;
    if (!check_places(run, error) || !(run->team = team_new(&options->team, error)))
        return NULL;
    run->fingerprints = fingerprinter_new(run->team->renderer_version);
    run->selection = selection_new(run->plan, &options->select, run->goldens, run->fingerprints,
                                   options->team.jobs, error);
    if (!run->selection || !(run->out = results_claim(options->out, error)))
        return NULL;
    g_autoptr(run_header) header = make_header(run);
    bool continues = false;
    if (!selection_settle(run->selection, run->out, header, &continues, error))
        return NULL;
    header->whole = selection_is_whole(run->selection);
    bool ok = continues ? results_start(run->out, header, error) : start_afresh(run, header, error);
    return ok ? g_steal_pointer(&header) : NULL;
}

static exit_status carry_out(run_state *run) {
    gint64 started = g_get_monotonic_time();
    peg_error error;
    g_autoptr(run_header) header = prepare(run, &error);
    if (!header)
        return print_failure(&error);
    timeline_add(run->team->timeline, "plan", NULL, 0, started);
    team_run(run->team, selection_models(run->selection)->len,
             run->options->style == REPORT_SILENTLY, offer_model, &(model_feed){.run = run});
    gint64 reporting = g_get_monotonic_time();
    run_report_orphans(run);
    g_clear_pointer(&run->selection, selection_free);
    if (run->team->fatal)
        print_failure(run->team->fatal);
    exit_status status = report_publish(run->out, header, !run_is_stopping(), run->options->style);
    timeline_add(run->team->timeline, "report", NULL, 0, reporting);
    return status;
}

exit_status run_execute(const run_plan *plan, const run_options *options) {
    g_autofree char *goldens =
        peg_path_absolute(options->goldens ? options->goldens : plan->manifest->goldens);
    run_state run = {.plan = plan, .options = options, .goldens = goldens};
    exit_status status = carry_out(&run);
    peg_error error;
    if (run.team && !team_close(run.team, &error))
        status = print_failure(&error);
    g_clear_pointer(&run.selection, selection_free);
    g_clear_pointer(&run.fingerprints, fingerprinter_free);
    g_clear_pointer(&run.out, results_release);
    return status;
}
