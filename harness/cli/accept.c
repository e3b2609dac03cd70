#include "run/accept.h"
#include "cli/command.h"
#include "common/files.h"
#include "common/terminal.h"
#include "explain/cause.h"
#include "report/results.h"

static char *goldens_of_manifest(const char *path, peg_error *error) {
    g_autoptr(manifest) file = manifest_read(path, error);
    return file ? g_strdup(file->goldens) : NULL;
}

// Those of the run, where they are to be found from here; else the nearest manifest's.
static char *find_goldens(const char *out, peg_error *error) {
    g_autoptr(json_object) heading = results_read_heading(out, error);
    if (!heading)
        return NULL;
    if (!js_get(heading, "goldens")) {
        failure_set(error, PEG_ERROR_ARGUMENT,
                    "%s: holds a comparison without goldens, so there is nothing to accept", out);
        return NULL;
    }
    const char *of_run = js_text(heading, "goldens");
    bool was_named = js_flag(heading, "goldens_named");
    g_autofree char *path = manifest_find(".");
    // The run may have been started in another folder, which its output usually lies in.
    if (!path && !g_path_is_absolute(of_run) && !g_file_test(of_run, G_FILE_TEST_IS_DIR)) {
        g_autofree char *beside_out = g_build_filename(out, "..", of_run, NULL);
        g_autofree char *above_out = was_named ? NULL : manifest_find(out);
        if (g_file_test(beside_out, G_FILE_TEST_IS_DIR))
            return short_path(beside_out);
        if (above_out)
            return goldens_of_manifest(above_out, error);
    }
    // An absolute path may be that of another machine, or of another copy of the project.
    bool is_here = g_path_is_absolute(of_run)
                       ? was_named || !path
                       : was_named || !path || g_file_test(of_run, G_FILE_TEST_IS_DIR);
    g_autofree char *parent = g_path_get_dirname(of_run);
    if (is_here && g_file_test(parent, G_FILE_TEST_IS_DIR))
        return g_strdup(of_run);
    return path ? goldens_of_manifest(path, error) : g_strdup("goldens");
}

static bool check_kinds(char *const *kinds, peg_error *error) {
    for (size_t i = 0; kinds && kinds[i]; i++) {
        g_autofree char *all = g_strjoinv(", ", (char **)cause_kinds);
        if (!g_strv_contains(cause_kinds, kinds[i]))
            return FAIL(error, "--cause takes one of %s, not \"%s\"", all, kinds[i]);
    }
    return true;
}

static void print_tally(const json_object *tally, const char *goldens) {
    const json_object *refused = js_get(tally, "refused");
    for (size_t i = 0; i < js_length(refused); i++) {
        const json_object *refusal = js_at(refused, i);
        say(stdout, STYLE_BAD, "refused   ");
        say_line(stdout, STYLE_PLAIN, "%s:%s: %s", js_text(refusal, "model"),
                 js_text(refusal, "case"), js_text(refusal, "message"));
    }
    size_t accepted = js_count(tally, "accepted");
    size_t pruned = js_count(tally, "pruned");
    size_t errors = js_count(tally, "errors");
    size_t orphans = js_count(tally, "orphans_left");
    say(stdout, STYLE_PLAIN, "Accepted %zu case%s", accepted, plural(accepted));
    if (pruned > 0)
        say(stdout, STYLE_PLAIN, " and pruned %zu orphan%s", pruned, plural(pruned));
    say_line(stdout, STYLE_PLAIN, " in %s", goldens);
    if (errors > 0)
        say_line(stdout, STYLE_WARNING, "Left %zu error%s, which cannot be accepted", errors,
                 plural(errors));
    if (orphans > 0)
        say_line(stdout, STYLE_WARNING, "Left %zu orphan%s; --prune removes them", orphans,
                 plural(orphans));
}

typedef struct accept_arguments {
    const char *goldens, *out;
    char **causes;
    bool prune;
} accept_arguments;

static const option option_table[] = {
    {OPTION("goldens", OPTION_TEXT, accept_arguments, goldens, "DIR",
            "Where the goldens are (those of the run)")},
    {OPTION("out", OPTION_TEXT, accept_arguments, out, "DIR",
            "The results to accept (" RESULTS_DEFAULT_FOLDER ")")},
    {OPTION("cause", OPTION_TEXTS, accept_arguments, causes, "KIND",
            "Only the cases with no other kind of cause; may be repeated")},
    {OPTION("prune", OPTION_FLAG, accept_arguments, prune, NULL,
            "Also remove the goldens of models and cases that are gone")},
    {0},
};

static exit_status run(const command *self, char **arguments) {
    accept_arguments given = {.out = RESULTS_DEFAULT_FOLDER};
    peg_error error;
    g_auto(common_options) common = {0};
    if (!options_parse(self, arguments, &given, &common, &error) ||
        !check_kinds(given.causes, &error))
        return trouble(&error);
    const char *folder = given.out;
    g_autofree char *goldens =
        given.goldens ? g_strdup(given.goldens) : find_goldens(folder, &error);
    if (!goldens)
        return trouble(&error);
    g_autoptr(json_object) tally = accept_results(
        &(accept_options){folder, goldens, common.operands, given.causes, given.prune}, &error);
    if (!tally)
        return trouble(&error);
    if (common.operands[0] && js_count(tally, "matched") == 0) {
        failure_set(&error, PEG_ERROR_ARGUMENT,
                    "no case in %s matches \"%s\"; globs match key:case", folder,
                    common.operands[0]);
        return trouble(&error);
    }
    if (common.json)
        puts(js_pretty(tally));
    else
        print_tally(tally, goldens);
    return js_length(js_get(tally, "refused")) + js_count(tally, "errors") > 0 ? EXIT_DIFFERS
                                                                               : EXIT_WELL;
}

const command accept_command = {
    .usage = {"accept", "[GLOB...]",
              "Make the last run's results the goldens, without drawing again",
              "pegbar accept '*Haru*:*' --cause texture"},
    .options = option_table,
    .groups = WITH_JSON,
    .run = run,
};
