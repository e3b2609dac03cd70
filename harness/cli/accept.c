#include "accept/accept.h"
#include "cli/command.h"
#include "result/folder.h"

typedef struct accept_arguments {
    const char *goldens, *out, *run;
    char **causes;
    int up_to;
    bool prune;
} accept_arguments;

static const option option_table[] = {
    {OPTION("goldens", OPTION_TEXT, accept_arguments, goldens, "DIR",
            "Where the goldens are (those of the run)")},
    {OPTION("out", OPTION_TEXT, accept_arguments, out, "DIR",
            "The results to accept (" RESULTS_DEFAULT_FOLDER ")")},
    {OPTION("run", OPTION_TEXT, accept_arguments, run, "ID",
            "Refuse the results of any other run than this one, which its reports name")},
    {OPTION("cause", OPTION_TEXTS, accept_arguments, causes, "KIND",
            "Only the cases with no other kind of cause; may be repeated")},
    {OPTION("up-to", OPTION_CHOICE, accept_arguments, up_to, "data|subpixel|visible",
            "Only the cases with no cause that shows more plainly")},
    {OPTION("prune", OPTION_FLAG, accept_arguments, prune, NULL,
            "Also remove the goldens of models, cases and checks that are gone")},
    {0},
};

static bool parse_kinds(char *const *names, unsigned *kinds, peg_error *error) {
    for (size_t i = 0; names && names[i]; i++) {
        cause_kind kind = 0;
        while (kind < CAUSE_UNKNOWN && !g_str_equal(cause_kind_names[kind], names[i]))
            kind++;
        g_autofree char *all = g_strjoinv(", ", (char **)cause_kind_names);
        if (kind == CAUSE_UNKNOWN)
            return FAIL(error, PEG_ERROR_ARGUMENT, "--cause takes one of %s, not \"%s\"", all,
                        names[i]);
        *kinds |= 1U << kind;
    }
    return true;
}

static exit_status run(const command *self, char **arguments) {
    accept_arguments given = {.out = RESULTS_DEFAULT_FOLDER, .up_to = VISIBILITY_VISIBLE};
    peg_error error;
    g_auto(common_options) common = {0};
    if (!options_parse(self, arguments, &given, &common, &error))
        return print_failure(&error);
    accept_options options = {.out = given.out,
                              .goldens = given.goldens,
                              .run = given.run,
                              .globs = common.operands,
                              .up_to = (visibility)given.up_to,
                              .prune = given.prune};
    g_auto(accept_tally) tally = {0};
    if (!parse_kinds(given.causes, &options.kinds, &error) ||
        !accept_results(&options, &tally, &error))
        return print_failure(&error);
    if (common.json)
        accept_tally_print_json(&tally);
    else
        accept_tally_print(&tally);
    return tally.refused->len + tally.errors > 0 ? EXIT_DIFFERS : EXIT_OK;
}

const command accept_command = {
    .usage = {"accept", "[GLOB...]",
              "Make the last run's results the goldens, without drawing again",
              "pegbar accept '*Haru*:*' --cause texture"},
    .options = option_table,
    .groups = WITH_JSON,
    .run = run,
};
