#include "check/check.h"
#include "cli/command.h"
#include "common/files.h"
#include "common/terminal.h"
#include "report/row.h"
#include "select/changes.h"
#include "store/store.h"

typedef struct listing {
    const plan *plan;
    char *const *filters;
    const change_list *changes;
    const char *goldens;
    bool files, json;
    size_t printed, frames, errors;
    GHashTable *files_printed;
} listing;

static json_object *add_entry(json_object *entries, const planned_model *planned,
                              const char *name) {
    json_object *entry = js_append_object(entries);
    js_set_text(entry, "model", planned->key);
    js_set_text(entry, "case", name);
    js_set_count(entry, "frames", 0);
    return entry;
}

static void set_error(json_object *entry, const planned_model *planned, const peg_error *error) {
    g_autofree char *message = plan_relative_message(planned, error->message);
    js_set_text(entry, "error", message);
}

static void describe_case(json_object *entry, const planned_model *planned, const peg_model *model,
                          const test_case *test) {
    peg_error error;
    g_auto(case_frames) frames = {0};
    g_autofree char *skipped = test->skip.kind ? skip_reason_text(&test->skip) : NULL;
    if (skipped)
        js_set_text(entry, "skipped", skipped);
    else if (!case_frames_make(test, model, &frames, &error))
        set_error(entry, planned, &error);
    js_set_count(entry, "frames", case_frame_count(test, &frames));
    for (const check_type *const *type = check_types; *type; type++) {
        if (test->settings.checks & (int)(*type)->flag)
            js_append_printf(js_array_in(entry, "checks"), "%s", (*type)->name);
    }
}

static json_object *list_cases(const listing *state, const planned_model *planned) {
    json_object *entries = json_object_new_array();
    peg_error error;
    g_autoptr(peg_model) model = peg_model_load(planned->loader, planned->path, &error);
    g_autoptr(GPtrArray) cases =
        model ? cases_list(state->plan, planned, model, NULL, &error) : NULL;
    if (!cases && globs_may_match(state->filters, planned->key))
        set_error(add_entry(entries, planned, LOAD_CASE), planned, &error);
    for (guint i = 0; cases && i < cases->len; i++) {
        const test_case *test = cases->pdata[i];
        if (case_matches(state->filters, planned->key, test->name))
            describe_case(add_entry(entries, planned, test->name), planned, model, test);
    }
    return entries;
}

// Without loading the model, whose files may still be Git LFS pointers.
static json_object *list_files(const listing *state, const planned_model *planned) {
    json_object *paths = json_object_new_array();
    if (!globs_may_match(state->filters, planned->key))
        return paths;
    g_auto(GStrv) inputs = plan_model_files(planned);
    g_autofree char *name = golden_folder_name(planned->key);
    g_autofree char *folder = g_build_filename(state->goldens, name, NULL);
    g_autoptr(GPtrArray) goldens = folder_names(folder);
    for (size_t i = 0; inputs[i]; i++) {
        g_autofree char *path = short_path(inputs[i]);
        js_append_printf(paths, "%s", path);
    }
    for (guint i = 0; i < goldens->len; i++) {
        g_autofree char *whole = g_build_filename(folder, goldens->pdata[i], NULL);
        g_autofree char *path = short_path(whole);
        js_append_printf(paths, "%s", path);
    }
    return paths;
}

static void print_case(const json_object *entry) {
    say(stdout, STYLE_PLAIN, "%s:%s", js_text(entry, "model"), js_text(entry, "case"));
    size_t frames = js_count(entry, "frames");
    if (js_get(entry, "error"))
        say_line(stdout, STYLE_BAD, "  error: %s", js_text(entry, "error"));
    else if (js_get(entry, "skipped"))
        say_line(stdout, STYLE_WARNING, "  skipped: %s", js_text(entry, "skipped"));
    else
        say_line(stdout, STYLE_FAINT, "  %zu frame%s", frames, plural(frames));
}

static void print_entry(listing *state, json_object *entry) {
    if (state->files && !g_hash_table_add(state->files_printed, g_strdup(js_string(entry))))
        return;
    if (state->json)
        printf("%s\n  %s", state->printed ? "," : "", js_line(entry));
    else if (state->files)
        say_line(stdout, STYLE_PLAIN, "%s", js_string(entry));
    else
        print_case(entry);
    state->printed++;
    state->frames += js_count(entry, "frames");
    state->errors += js_get(entry, "error") != NULL;
}

static void print_all(listing *state, int jobs) {
    const GPtrArray *models = state->plan->models;
    if (state->json)
        putchar('[');
#pragma omp parallel for ordered schedule(dynamic) num_threads(jobs)
    for (guint i = 0; i < models->len; i++) {
        const planned_model *planned = models->pdata[i];
        json_object *entries = NULL;
        if (!state->changes || changes_affect(state->changes, state->plan, planned))
            entries = state->files ? list_files(state, planned) : list_cases(state, planned);
#pragma omp ordered
        for (size_t j = 0; j < js_length(entries); j++)
            print_entry(state, js_at(entries, j));
        json_object_put(entries);
    }
    if (state->json)
        puts("\n]");
    fflush(stdout);
    if (!state->files)
        fprintf(stderr, "%zu case%s, %zu frame%s\n", state->printed, plural(state->printed),
                state->frames, plural(state->frames));
}

typedef struct list_arguments {
    char **filters;
    const char *changed_from, *goldens;
    bool files;
} list_arguments;

static const option option_table[] = {
    {OPTION("filter", OPTION_TEXTS, list_arguments, filters, "GLOB",
            "Only the cases whose key:case matches; may be repeated")},
    {OPTION("changed-from", OPTION_TEXT, list_arguments, changed_from, "FILE",
            "Only the models that use the files listed there; - is standard input")},
    {OPTION("files", OPTION_FLAG, list_arguments, files, NULL,
            "List the files that the models need, goldens included")},
    {OPTION("goldens", OPTION_TEXT, list_arguments, goldens, "DIR",
            "Where the goldens are, for --files"),
     .needs = "files"},
    {0},
};

static exit_status run(const command *self, char **arguments) {
    list_arguments given = {0};
    peg_error error;
    g_auto(common_options) common = {0};
    if (!options_parse(self, arguments, &given, &common, &error))
        return trouble(&error);
    g_autoptr(plan) whole = options_plan(&common, &error);
    g_autoptr(change_list) changes =
        whole && given.changed_from ? changes_read(given.changed_from, &error) : NULL;
    if (!whole || (given.changed_from && !changes))
        return trouble(&error);
    g_autoptr(GHashTable) printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    listing state = {.plan = whole,
                     .filters = given.filters,
                     .changes = changes,
                     .goldens = given.goldens ? given.goldens : whole->manifest->goldens,
                     .files = given.files,
                     .json = common.json,
                     .files_printed = printed};
    print_all(&state, common.jobs);
    if (state.printed == 0 && !changes) {
        failure_set(&error, PEG_ERROR_ARGUMENT, "no case matches; globs match key:case");
        return trouble(&error);
    }
    return state.errors > 0 ? EXIT_DIFFERS : EXIT_WELL;
}

const command list_command = {
    .usage = {"list", "[TARGET...]", "Show the cases and frame counts that a run would have",
              "git diff --name-only main | pegbar list --files --changed-from -"},
    .options = option_table,
    .groups = WITH_JSON | WITH_JOBS | WITH_ROOT,
    .run = run,
};
