#include "check/checks.h"
#include "cli/command.h"
#include "common/files.h"
#include "common/terminal.h"
#include "export/case_listing.h"
#include "result/row.h"
#include "select/filters.h"
#include "select/since.h"
#include "store/folders.h"

typedef struct listing {
    const run_plan *plan;
    char *const *filters;
    const change_list *changes;
    const char *goldens;
    bool files, json;
    size_t printed, frames, errors;
    GHashTable *files_printed;
} listing;

static listed_case *add_entry(GPtrArray *entries, const planned_model *planned, const char *name) {
    listed_case *entry = g_new(listed_case, 1);
    *entry = (listed_case){planned->key, g_strdup(name), .checks = g_ptr_array_new()};
    g_ptr_array_add(entries, entry);
    return entry;
}

static void describe_case(listed_case *entry, const planned_model *planned, const peg_model *model,
                          const test_case *test) {
    peg_error error;
    g_auto(case_frames) frames = {0};
    if (test->skip.kind)
        entry->skipped = skip_reason_text(&test->skip);
    else if (!case_frames_make(test, model, &frames, &error))
        entry->error = plan_relative_message(planned, error.message);
    entry->frames = case_frame_count(test, &frames);
    const check_type *type = NULL;
    for (size_t i = 0; (type = case_check_type(test, i)); i++)
        g_ptr_array_add(entry->checks, (char *)type->name);
}

static GPtrArray *list_cases(const listing *state, const planned_model *planned) {
    GPtrArray *entries = g_ptr_array_new_with_free_func((GDestroyNotify)listed_case_free);
    peg_error error;
    g_autoptr(peg_model) model = plan_load_model(planned, &error);
    g_autoptr(GPtrArray) cases =
        model ? cases_list(state->plan, planned, model, NULL, &error) : NULL;
    if (!cases && globs_may_match(state->filters, planned->key))
        add_entry(entries, planned, LOAD_CASE)->error =
            plan_relative_message(planned, error.message);
    for (guint i = 0; cases && i < cases->len; i++) {
        const test_case *test = cases->pdata[i];
        if (case_matches(state->filters, planned->key, test->name))
            describe_case(add_entry(entries, planned, test->name), planned, model, test);
    }
    return entries;
}

// Without loading the model, whose files may still be Git LFS pointers.
static GPtrArray *list_files(const listing *state, const planned_model *planned) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    if (!globs_may_match(state->filters, planned->key))
        return paths;
    g_auto(GStrv) inputs = plan_model_files(planned);
    g_autofree char *name = golden_folder_name(planned->key);
    g_autofree char *folder = g_build_filename(state->goldens, name, NULL);
    g_autoptr(GPtrArray) goldens = folder_names(folder);
    for (size_t i = 0; inputs[i]; i++)
        g_ptr_array_add(paths, short_path(inputs[i]));
    for (guint i = 0; i < goldens->len; i++) {
        g_autofree char *path = g_build_filename(folder, goldens->pdata[i], NULL);
        g_ptr_array_add(paths, short_path(path));
    }
    return paths;
}

static void print_case(void *item, void *context) {
    const listed_case *entry = item;
    listing *state = context;
    if (state->json)
        listed_case_print_json(entry, state->printed == 0);
    else
        listed_case_print(entry);
    state->printed++;
    state->frames += entry->frames;
    state->errors += entry->error != NULL;
}

static void print_path(void *item, void *context) {
    const char *path = item;
    listing *state = context;
    if (!g_hash_table_add(state->files_printed, g_strdup(path)))
        return;
    if (state->json)
        listed_path_print_json(path, state->printed == 0);
    else
        say_line(stdout, STYLE_PLAIN, "%s", path);
    state->printed++;
}

static void print_all(listing *state, int jobs) {
    const GPtrArray *models = state->plan->models;
    if (state->json)
        putchar('[');
#pragma omp parallel for ordered schedule(dynamic) num_threads(jobs)
    for (guint i = 0; i < models->len; i++) {
        const planned_model *planned = models->pdata[i];
        g_autoptr(GPtrArray) entries = NULL;
        if (!state->changes || changes_affect(state->changes, state->plan, planned))
            entries = state->files ? list_files(state, planned) : list_cases(state, planned);
#pragma omp ordered
        if (entries)
            g_ptr_array_foreach(entries, state->files ? print_path : print_case, state);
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
    const char *changed_from, *changed_since, *goldens;
    bool files;
} list_arguments;

static const option option_table[] = {
    {OPTION("filter", OPTION_TEXTS, list_arguments, filters, "GLOB",
            "Only the cases whose key:case matches; may be repeated")},
    {OPTION("changed-from", OPTION_TEXT, list_arguments, changed_from, "FILE",
            "Only the models that use the files listed there; - is standard input")},
    {OPTION("changed-since", OPTION_TEXT, list_arguments, changed_since, "REV",
            "Only the models whose files changed since this Git revision"),
     .excludes = "changed-from"},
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
        return print_failure(&error);
    g_autoptr(run_plan) plan = options_plan(&common, &error);
    g_autoptr(change_list) changes = NULL;
    if (!plan || !changes_choose(plan, given.changed_from, given.changed_since, &changes, &error))
        return print_failure(&error);
    if (!filters_check(given.filters, &(filter_scope){.plan = plan, .jobs = common.jobs}, &error))
        return print_failure(&error);
    options_print_notices(plan);
    g_autoptr(GHashTable) printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    listing state = {.plan = plan,
                     .filters = given.filters,
                     .changes = changes,
                     .goldens = given.goldens ? given.goldens : plan->manifest->goldens,
                     .files = given.files,
                     .json = common.json,
                     .files_printed = printed};
    print_all(&state, common.jobs);
    if (state.printed == 0 && !changes) {
        error_set(&error, PEG_ERROR_ARGUMENT, "no case matches; globs match key:case");
        return print_failure(&error);
    }
    return state.errors > 0 ? EXIT_DIFFERS : EXIT_OK;
}

const command list_command = {
    .usage = {"list", "[TARGET...]", "Show the cases and frame counts that a run would have",
              "pegbar list assets --files --changed-since origin/main"},
    .options = option_table,
    .groups = WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_ROOT,
    .run = run,
};
