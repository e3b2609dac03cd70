#include "common/digest.h"
#include "common/files.h"
#include "common/output.h"
#include "platform/machine.h"
#include "run/state.h"

void run_abort(run_state *run, const peg_error *error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&run->lock);
    if (!run->fatal)
        run->fatal = g_memdup2(error, sizeof *error);
    stop_now();
}

size_t shard_of(const char *key, size_t shards) {
    return shards > 1 ? fold_text(0, key) % shards : 0;
}

void run_apply_expectations(const run_state *run, json_object *row) {
    const GArray *entries = run->plan->manifest->expectations;
    for (guint i = 0; i < entries->len && outcome_fails(row_outcome(row)); i++) {
        const expectation *entry = &g_array_index(entries, expectation, i);
        if (entry->expired || (entry->outcome && !js_is(row, "outcome", entry->outcome)) ||
            !case_matches((char *[]){(char *)entry->match, NULL}, js_text(row, "model"),
                          js_text(row, "case")))
            continue;
        json_object *expected = js_object_in(row, "expected");
        js_set_text(expected, "outcome", js_text(row, "outcome"));
        js_set_text(expected, "reason", entry->reason);
        js_set_count(expected, "entry", i + 1);
        row_set_outcome(row, OUTCOME_EXPECTED);
        json_object_object_del(row, "staged");
    }
}

void run_add_row(run_state *run, json_object *row) {
    peg_error error;
    if (!results_add_row(run->out, row, &error))
        run_abort(run, &error);
    if (outcome_fails(row_outcome(row)))
        progress_advance(&run->progress, 0, 1);
}

static void describe_manifest(const manifest *file, json_object *heading) {
    g_autofree char *name = g_path_get_basename(file->name);
    js_set_text(heading, "manifest", name);
    for (guint i = 0; i < file->expectations->len; i++) {
        const expectation *entry = &g_array_index(file->expectations, expectation, i);
        json_object *described = js_append_object(js_array_in(heading, "expected"));
        js_set_printf(described, "place", "%s: line %zu", name, entry->line);
        js_set_text(described, "match", entry->match);
        js_set_text(described, "until", entry->until);
        js_set_flag(described, "expired", entry->expired);
    }
    for (guint i = 0; i < file->suites->len; i++) {
        const GPtrArray *specs = ((const suite *)file->suites->pdata[i])->cases;
        for (guint j = 0; j < specs->len; j++) {
            const case_spec *spec = specs->pdata[j];
            if (spec->number == 0)
                continue;
            g_autofree char *case_name = case_spec_name(spec);
            json_object *described = js_append_object(js_array_in(heading, "cases"));
            js_set_count(described, "number", spec->number);
            js_set_text(described, "name", case_name);
            js_set_printf(described, "place", "%s: line %zu", name, spec->line);
        }
    }
}

// Equal for the shards of one run, and for a run and its resumption.
static uint64_t digest_plan(const run_state *run) {
    const run_options *options = run->options;
    uint64_t digest = fold_number(fold_number(0, options->renderer), options->update);
    digest = fold_number(digest, selection_digest(run->selection));
    for (guint i = 0; i < run->plan->models->len; i++)
        digest = fold_number(digest, plan_model_digest(run->plan, run->plan->models->pdata[i]));
    return digest;
}

static json_object *make_heading(const run_state *run) {
    const run_options *options = run->options;
    const plan *whole = run->plan;
    json_object *heading = json_object_new_object();
    js_set_count(heading, "pegbar_results", RESULTS_FORMAT);
    js_set(heading, "plan", js_new_digest(digest_plan(run)));
    js_set_count(heading, "shard", options->shard);
    js_set_count(heading, "shards", MAX(options->shards, 1));
    js_set_text(heading, "renderer",
                options->renderer == PEG_RENDERER_OSMESA ? "osmesa" : "native");
    js_set_text(heading, "renderer_version", run->renderer_version);
    g_autofree char *goldens = short_path(run->goldens);
    js_set_text(heading, "goldens", goldens);
    js_set_flag(heading, "goldens_named", options->goldens != NULL);
    js_set_flag(heading, "may_be_empty", options->changed_from || options->failed);
    js_set_flag(heading, "whole", selection_is_whole(run->selection));
    for (guint i = 0; i < whole->notices->len; i++)
        js_append_printf(js_array_in(heading, "notices"), "%s", (char *)whole->notices->pdata[i]);
    const char *other_base = selection_strays(run->selection)->other_base;
    if (other_base)
        js_append_printf(
            js_array_in(heading, "notices"),
            "%s also holds goldens whose keys start from \"%s\", which were left alone. "
            "To use them, run that folder with --filter; else name other --goldens.",
            goldens, other_base);
    if (whole->manifest->name)
        describe_manifest(whole->manifest, heading);
    JS_EACH (member, options->heading)
        js_set(heading, js_key(member), js_copy(js_value(member)));
    return heading;
}

static bool check_places(const run_state *run, peg_error *error) {
    g_autofree char *out = peg_path_absolute(run->options->out);
    if (path_within(run->goldens, out) || path_within(out, run->goldens))
        return FAIL(
            error,
            "%s: the goldens and the output cannot share a folder; change --out or --goldens",
            run->options->out);
    if (g_file_test(run->goldens, G_FILE_TEST_EXISTS) &&
        !g_file_test(run->goldens, G_FILE_TEST_IS_DIR))
        return FAIL(error, "%s: is a file; the goldens need a folder", run->goldens);
    return true;
}

static json_object *prepare(run_state *run, peg_error *error) {
    const run_options *options = run->options;
    run->renderers[0] = peg_renderer_create(options->renderer, options->simd, error);
    if (!run->renderers[0] || !check_places(run, error))
        return NULL;
    run->renderer_version = g_strdup(peg_renderer_version(run->renderers[0]));
    run->selection = selection_new(run->plan, options, run->goldens, run->renderer_version, error);
    if (!run->selection || !(run->out = results_claim(options->out, error)))
        return NULL;
    g_autoptr(json_object) heading = make_heading(run);
    bool continues = false;
    if (!selection_recall(run->selection, heading, &continues, error))
        return NULL;
    if (!continues) {
        g_autofree char *shards = results_path(options->out, RESULTS_SHARDS);
        remove_recursively(shards);
        results_clear(run->out);
    }
    return results_begin(run->out, heading, error) ? g_steal_pointer(&heading) : NULL;
}

static exit_status carry_out(run_state *run, gint64 started) {
    peg_error error;
    g_autoptr(json_object) heading = prepare(run, &error);
    if (!heading)
        return trouble(&error);
    queue_note(run->queue, "plan", NULL, 0, started);
    stop_on_signals();
    progress_begin(&run->progress, selection_models(run->selection)->len, "model",
                   run->options->style == REPORT_SILENTLY && !run->options->shows_progress);
    queue_run(run->queue, run->options->jobs, model_run_offer, run);
    gint64 reporting = g_get_monotonic_time();
    run_report_orphans(run);
    progress_end(&run->progress);
    g_clear_pointer(&run->selection, selection_free);
    if (run->fatal)
        trouble(run->fatal);
    exit_status status = report_finish(run->out, heading, !run_is_stopping(), run->options->style);
    queue_note(run->queue, "report", NULL, 0, reporting);
    return status;
}

exit_status run_execute(const plan *whole, const run_options *options) {
    gint64 started = g_get_monotonic_time();
    peg_error error;
    FILE *timeline = options->timeline ? output_open(options->timeline, &error) : NULL;
    if (options->timeline && !timeline)
        return trouble(&error);
    run_state run = {.plan = whole,
                     .options = options,
                     .goldens = g_canonicalize_filename(
                         options->goldens ? options->goldens : whole->manifest->goldens, NULL),
                     .queue = queue_new(timeline),
                     .renderers = g_new0(peg_renderer *, (size_t)options->jobs),
                     .memory = options->memory ? options->memory : machine_memory() / 2};
    g_mutex_init(&run.lock);
    exit_status status = carry_out(&run, started);
    queue_free(run.queue);
    if (timeline && !stream_close(timeline, options->timeline, &error))
        status = trouble(&error);
    for (int i = 0; i < options->jobs; i++)
        g_clear_pointer(&run.renderers[i], peg_renderer_free);
    g_free(run.renderers);
    g_clear_pointer(&run.selection, selection_free);
    g_clear_pointer(&run.out, results_release);
    g_mutex_clear(&run.lock);
    g_free(run.goldens);
    g_free(run.renderer_version);
    g_free(run.fatal);
    return status;
}
