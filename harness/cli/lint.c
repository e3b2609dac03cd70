#include "lint/lint.h"
#include "cli/command.h"
#include "common/terminal.h"
#include "lint/output.h"

typedef struct lint_printer {
    bool json;
    lint_totals totals;
} lint_printer;

static void print_model(void *context, const planned_model *model, const GArray *findings,
                        size_t silenced) {
    lint_printer *printer = context;
    lint_totals *totals = &printer->totals;
    totals->silenced += silenced;
    totals->models++;
    for (guint i = 0; i < findings->len; i++) {
        const lint_finding *finding = &g_array_index(findings, lint_finding, i);
        if (printer->json)
            lint_print_json(model->key, finding, totals->printed == 0);
        else
            lint_print_text(model->key, finding, i == 0);
        totals->found[finding->severity]++;
        totals->printed++;
    }
}

typedef struct lint_arguments {
    int fail_on; // a peg_severity; "never" is one past the gravest
} lint_arguments;

static const option option_table[] = {
    {OPTION("fail-on", OPTION_CHOICE, lint_arguments, fail_on, "note|warning|severe|never",
            "The least severity that fails (warning)")},
    {0},
};

static exit_status run(const command *self, char **arguments) {
    lint_arguments given = {.fail_on = PEG_WARNING};
    peg_error error;
    g_auto(common_options) common = {0};
    if (!options_parse(self, arguments, &given, &common, &error))
        return trouble(&error);
    g_autoptr(plan) whole = options_plan(&common, &error);
    if (!whole || !lint_check_silenced_ids(whole->manifest, &error))
        return trouble(&error);
    options_print_notices(whole);
    lint_printer printer = {.json = common.json};
    if (printer.json)
        lint_print_json_start();
    lint_plan(whole, common.jobs, common.simd, print_model, &printer);
    size_t failing = 0;
    for (int severity = given.fail_on; severity < SEVERITIES; severity++)
        failing += printer.totals.found[severity];
    exit_status status = failing > 0 ? EXIT_DIFFERS : EXIT_WELL;
    (printer.json ? lint_print_json_totals : lint_print_text_totals)(&printer.totals, status);
    return status;
}

const command lint_command = {
    .usage = {"lint", "[TARGET...]", "Find the faults that need no golden",
              "pegbar lint assets --fail-on severe"},
    .options = option_table,
    .groups = WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_ROOT,
    .run = run,
};
