#include "lint/lint.h"
#include "cli/command.h"
#include "lint/output.h"
#include "select/selection.h"
#include "select/since.h"

typedef struct lint_arguments {
    int fail_on; // a peg_severity; "never" is one past the gravest
    const char *junit, *html, *changed_from, *changed_since, *shard;
    char **filters;
} lint_arguments;

static const option option_table[] = {
    {OPTION("fail-on", OPTION_CHOICE, lint_arguments, fail_on, "note|warning|severe|never",
            "The least severity that fails (warning)")},
    {OPTION("junit", OPTION_TEXT, lint_arguments, junit, "FILE", "Write the findings as JUnit XML"),
     .file = FILE_WRITTEN},
    {OPTION("html", OPTION_TEXT, lint_arguments, html, "FILE",
            "Write a page that can be sent to the models' maker"),
     .file = FILE_WRITTEN},
    {OPTION("filter", OPTION_TEXTS, lint_arguments, filters, "GLOB",
            "Only the models whose key matches; may be repeated")},
    {OPTION("changed-from", OPTION_TEXT, lint_arguments, changed_from, "FILE",
            "Only the models that use the files listed there; - is standard input"),
     .file = FILE_READ},
    {OPTION("changed-since", OPTION_TEXT, lint_arguments, changed_since, "REV",
            "Only the models whose files changed since this Git revision"),
     .excludes = "changed-from"},
    {OPTION("shard", OPTION_TEXT, lint_arguments, shard, "I/N",
            "Only part I, counting from 0, of N")},
    {0},
};

// A filter of `run` may go on to name cases, which mean nothing here.
static bool filter_matches(const char *filter, const char *key) {
    g_autofree char *glob = text_normalised(filter);
    char *colon = strrchr(glob, ':');
    if (colon && !text_matches(glob, key))
        *colon = '\0';
    return text_matches(glob, key);
}

static bool mark_filtered(char *const *filters, const run_plan *plan, bool *chosen,
                          peg_error *error) {
    for (guint i = 0; i < plan->models->len; i++)
        chosen[i] = !filters;
    for (size_t k = 0; filters && filters[k]; k++) {
        bool any = false;
        for (guint i = 0; i < plan->models->len; i++) {
            if (filter_matches(filters[k], ((const planned_model *)plan->models->pdata[i])->key))
                any = chosen[i] = true;
        }
        if (!any)
            return FAIL(error, PEG_ERROR_ARGUMENT,
                        "--filter \"%s\" matches no model; `pegbar list` prints their keys",
                        filters[k]);
    }
    return true;
}

// By model of the plan.
static bool *choose_models(const lint_arguments *given, const run_plan *plan, peg_error *error) {
    g_autofree bool *chosen = g_new(bool, plan->models->len);
    selection_options split = {0};
    g_autoptr(change_list) changes = NULL;
    if ((given->shard && !shard_parse(given->shard, &split, error)) ||
        !mark_filtered(given->filters, plan, chosen, error) ||
        !changes_choose(plan, given->changed_from, given->changed_since, &changes, error))
        return NULL;
    for (guint i = 0; i < plan->models->len; i++) {
        const planned_model *model = plan->models->pdata[i];
        chosen[i] = chosen[i] && shard_of(model->key, split.shards) == split.shard &&
                    (!changes || changes_affect(changes, plan, model));
    }
    return g_steal_pointer(&chosen);
}

typedef struct lint_writers {
    const lint_arguments *given;
    bool is_only_model;
    lint_totals totals;
    GString *atlases; // with --json
    lint_junit junit;
    lint_page page;
} lint_writers;

static void write_result(void *context, const lint_result *result) {
    lint_writers *writers = context;
    lint_totals *totals = &writers->totals;
    if (writers->atlases)
        lint_print_json(result, totals, writers->atlases);
    else
        lint_print_text(result, writers->is_only_model);
    if (writers->given->junit)
        lint_junit_add(&writers->junit, result, writers->given->fail_on);
    if (writers->given->html)
        lint_page_add(&writers->page, result, totals->models == 0);
    totals->silenced += result->silenced;
    totals->printed += result->findings->len;
    totals->models++;
    for (guint i = 0; i < result->findings->len; i++)
        totals->found[g_array_index(result->findings, lint_finding, i).severity]++;
}

static exit_status finish(const lint_writers *writers) {
    const lint_arguments *given = writers->given;
    size_t failing = 0;
    for (int severity = given->fail_on; severity < SEVERITIES; severity++)
        failing += writers->totals.found[severity];
    peg_error error;
    bool written = (!given->html || lint_page_close(&writers->page, given->html, &error)) &&
                   (!given->junit || lint_junit_write(&writers->junit, given->junit, &error));
    exit_status status = !written ? print_failure(&error) : failing > 0 ? EXIT_DIFFERS : EXIT_OK;
    if (writers->atlases)
        lint_print_json_totals(&writers->totals, writers->atlases, status);
    else
        lint_print_text_totals(&writers->totals, status);
    return status;
}

static exit_status run(const command *self, char **arguments) {
    lint_arguments given = {.fail_on = PEG_WARNING};
    peg_error error;
    g_auto(common_options) common = {0};
    if (!options_parse(self, arguments, &given, &common, &error))
        return print_failure(&error);
    g_autoptr(run_plan) plan = options_plan(&common, &error);
    if (!plan || !lint_check_named_ids(plan->manifest, &error))
        return print_failure(&error);
    g_autofree bool *chosen = choose_models(&given, plan, &error);
    g_autoptr(GString) atlases = common.json ? g_string_new(NULL) : NULL;
    g_autoptr(GString) suites = g_string_new(NULL);
    lint_writers writers = {&given, plan->models->len == 1, .atlases = atlases,
                            .junit = {.suites = suites}};
    if (!chosen ||
        (given.html && !lint_page_open(&writers.page, given.html, plan->notices, &error)))
        return print_failure(&error);
    options_print_notices(plan);
    if (common.json)
        lint_print_json_start();
    lint_plan(&(lint_request){plan, chosen, common.jobs, common.simd, given.html != NULL,
                              write_result, &writers});
    return finish(&writers);
}

const command lint_command = {
    .usage = {"lint", "[TARGET...]", "Find the faults that need no golden",
              "pegbar lint assets --fail-on severe"},
    .options = option_table,
    .groups = WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_ROOT,
    .run = run,
};
