#include "diff/diff.h"

#include "common/files.h"
#include "run/state.h"

#include <errno.h>

// In the output folder, since a library's goldens may not fit the system's temporary one.
#define SCRATCH_FOLDER "comparing"

static plan *plan_side(const char *name, const settings *overrides, peg_simd simd,
                       peg_error *error) {
    if (g_str_has_suffix(name, ".yaml") || g_str_has_suffix(name, ".yml")) {
        failure_set(error, PEG_ERROR_ARGUMENT,
                    "%s: diff reads no manifest; name two models, or two folders", name);
        return NULL;
    }
    g_autoptr(plan) side = plan_ignoring_manifests(name, overrides, simd, error);
    if (side && !plan_check_has_models(side, error)) {
        failure_set(error, error->code, "%s: %s", name, error->message);
        return NULL;
    }
    return g_steal_pointer(&side);
}

static const char *first_key(const plan *side) {
    return ((const planned_model *)side->models->pdata[0])->key;
}

// A folder's scope is all that lies below it, and a model's is its own key.
static bool names_a_model(const plan *side) {
    return !plan_covers(side, "");
}

static peg_model *load_first(const plan *side) {
    const planned_model *first = side->models->pdata[0];
    return peg_model_load(first->loader, first->path, NULL);
}

static bool are_of_different_families(const diff_sides *sides) {
    g_autoptr(peg_model) before = load_first(sides->old_plan);
    g_autoptr(peg_model) after = load_first(sides->new_plan);
    return before && after &&
           peg_model_get_info(before)->family != peg_model_get_info(after)->family;
}

bool diff_sides_open(const char *old_name, const char *new_name, const settings *overrides,
                     peg_simd simd, diff_sides *sides, peg_error *error) {
    *sides = (diff_sides){.old_name = old_name, .new_name = new_name};
    if (!(sides->old_plan = plan_side(old_name, overrides, simd, error)) ||
        !(sides->new_plan = plan_side(new_name, overrides, simd, error)))
        return false;
    guint old_count = sides->old_plan->models->len;
    guint new_count = sides->new_plan->models->len;
    sides->is_one_pair = old_count == 1 && new_count == 1;
    if (sides->is_one_pair && are_of_different_families(sides))
        return FAIL(error,
                    "%s and %s: one is Live2D and the other JMX; name two exports of one model",
                    old_name, new_name);
    if (sides->is_one_pair)
        plan_rename_only_model(sides->old_plan, first_key(sides->new_plan));
    else if (names_a_model(sides->old_plan) || names_a_model(sides->new_plan))
        return FAIL(error,
                    "%s: holds %u models, but the other side is one; name two models, or "
                    "two folders",
                    old_count > 1 ? old_name : new_name, MAX(old_count, new_count));
    return true;
}

void diff_sides_clear(diff_sides *sides) {
    g_clear_pointer(&sides->old_plan, plan_free);
    g_clear_pointer(&sides->new_plan, plan_free);
}

// Returns the run's heading, or NULL if it did not finish; it has then said why.
static json_object *run_side(const plan *side, run_options options, const char *goldens,
                             const char *out, bool records) {
    options.goldens = goldens;
    options.out = out;
    options.update = records;
    options.style = REPORT_SILENTLY;
    options.shows_progress = true;
    run_execute(side, &options);
    g_autoptr(json_object) heading = results_read_heading(out, NULL);
    return js_flag(heading, "complete") ? g_steal_pointer(&heading) : NULL;
}

static bool take_previews(const char *from_folder, const results *out, peg_error *error) {
    g_autofree char *from = results_path(from_folder, RESULTS_PREVIEWS);
    g_autofree char *to = results_path(out->folder, RESULTS_PREVIEWS);
    return rename(from, to) == 0 || errno == ENOENT || fail_to_write(to, error);
}

static json_object *begin_heading(const diff_sides *sides) {
    json_object *heading = json_object_new_object();
    js_set(heading, "goldens", NULL);
    js_set_text(js_object_in(heading, "diff"), "old", sides->old_name);
    js_set_text(js_object_in(heading, "diff"), "new", sides->new_name);
    return heading;
}

static exit_status compare_sides(const diff_sides *sides, const run_options *options,
                                 const diff_folders *folders, results *out) {
    peg_error error;
    g_autoptr(json_object) heading = begin_heading(sides);
    results_clear(out);
    if (!results_begin(out, heading, &error))
        return trouble(&error);
    g_autoptr(json_object) old_run =
        run_side(sides->old_plan, *options, folders->goldens, folders->old_out, true);
    g_autoptr(json_object) new_run =
        old_run ? run_side(sides->new_plan, *options, folders->goldens, folders->new_out, false)
                : NULL;
    if (!new_run && run_is_stopping())
        failure_set(&error, PEG_ERROR_ARGUMENT, "the comparison was stopped, so it has no result");
    if (!new_run)
        return run_is_stopping() ? trouble(&error) : EXIT_TROUBLE;
    bool unreadable = false;
    if (!take_previews(folders->new_out, out, &error) ||
        !diff_retell_rows(sides, folders, out, &unreadable, &error))
        return trouble(&error);
    g_autofree char *journal = results_path(folders->new_out, RESULTS_JOURNAL);
    g_autofree char *kept_journal = results_path(out->folder, RESULTS_JOURNAL);
    if (rename(journal, kept_journal) != 0 && !fail_to_write(kept_journal, &error))
        return trouble(&error);
    js_set_text(heading, "renderer", js_text(new_run, "renderer"));
    js_set_text(heading, "renderer_version", js_text(new_run, "renderer_version"));
    js_set_flag(heading, "nothing_compared", unreadable && sides->is_one_pair);
    return report_finish(out, heading, true, options->style);
}

exit_status diff_execute(const diff_sides *sides, const run_options *options) {
    peg_error error;
    g_autoptr(results) out = results_claim(options->out, &error);
    if (!out)
        return trouble(&error);
    g_autofree char *scratch = results_path(out->folder, SCRATCH_FOLDER);
    g_autofree char *goldens = results_path(scratch, "goldens");
    g_autofree char *old_out = results_path(scratch, "old");
    g_autofree char *new_out = results_path(scratch, "new");
    remove_recursively(scratch);
    exit_status status =
        compare_sides(sides, options, &(diff_folders){goldens, old_out, new_out}, out);
    remove_recursively(scratch);
    return status;
}
