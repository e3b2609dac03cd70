#include "lint/lint.h"
#include "cli/command.h"
#include "common/terminal.h"

enum { SEVERITIES = PEG_SEVERE + 1, INDENT = 11 };

typedef struct lint_tally {
    bool json;
    size_t found[SEVERITIES];
    size_t printed, silenced;
} lint_tally;

static void print_finding(const json_object *finding) {
    static const text_style styles[] = {STYLE_FAINT, STYLE_WARNING, STYLE_BAD};
    size_t others = js_count(finding, "count") - 1;
    say(stdout, styles[finding_severity(finding)], "  %-*s", INDENT - 2,
        js_text(finding, "severity"));
    say(stdout, STYLE_PLAIN, "%s", js_text(finding, "message"));
    if (others > 0)
        say(stdout, STYLE_PLAIN, " (and %zu more)", others);
    say_line(stdout, STYLE_FAINT, "  [%s]", js_text(finding, "id"));
    say_line(stdout, STYLE_FAINT, "%*sfix: %s", INDENT, "", js_text(finding, "fix"));
}

static void print_model(void *context, const planned_model *model, json_object *findings,
                        size_t silenced) {
    lint_tally *tally = context;
    tally->silenced += silenced;
    if (!tally->json && js_length(findings) > 0)
        say_line(stdout, STYLE_STRONG, "%s", model->key);
    for (size_t i = 0; i < js_length(findings); i++) {
        json_object *finding = js_at(findings, i);
        if (tally->json)
            printf("%s\n    %s", tally->printed ? "," : "", js_line(finding));
        else
            print_finding(finding);
        tally->found[finding_severity(finding)]++;
        tally->printed++;
    }
}

static void print_totals(const lint_tally *tally, size_t models, exit_status status) {
    const size_t *found = tally->found;
    if (tally->json) {
        printf("\n  ],\n  \"severities\": {\"note\": %zu, \"warning\": %zu, \"severe\": %zu},\n"
               "  \"silenced\": %zu,\n  \"models\": %zu,\n  \"status\": %d\n}\n",
               found[PEG_NOTE], found[PEG_WARNING], found[PEG_SEVERE], tally->silenced, models,
               (int)status);
        return;
    }
    if (tally->printed > 0)
        putchar('\n');
    say(stdout, status == EXIT_WELL ? STYLE_GOOD : STYLE_BAD, "%-*s", INDENT,
        status == EXIT_WELL ? "OK" : "FAILED");
    if (tally->printed > 0)
        printf("%zu severe, %zu warning%s, %zu note%s", found[PEG_SEVERE], found[PEG_WARNING],
               plural(found[PEG_WARNING]), found[PEG_NOTE], plural(found[PEG_NOTE]));
    else
        fputs("no findings", stdout);
    if (tally->silenced > 0)
        printf(" (%zu silenced)", tally->silenced);
    printf(" in %zu model%s\n", models, plural(models));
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
    for (guint i = 0; i < whole->notices->len; i++)
        say_line(stderr, STYLE_WARNING, "note: %s", (char *)whole->notices->pdata[i]);
    lint_tally tally = {.json = common.json};
    if (tally.json)
        fputs("{\n  \"findings\": [", stdout);
    lint_plan(whole, common.jobs, common.simd, print_model, &tally);
    size_t failing = 0;
    for (int severity = given.fail_on; severity < SEVERITIES; severity++)
        failing += tally.found[severity];
    exit_status status = failing > 0 ? EXIT_DIFFERS : EXIT_WELL;
    print_totals(&tally, whole->models->len, status);
    return status;
}

const command lint_command = {
    .usage = {"lint", "[TARGET...]", "Find the faults that need no golden",
              "pegbar lint assets --fail-on severe"},
    .options = option_table,
    .groups = WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_ROOT,
    .run = run,
};
