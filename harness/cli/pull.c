#include "select/pull.h"
#include "cli/command.h"
#include "common/terminal.h"

typedef struct pull_arguments {
    const char *changed_since, *goldens;
} pull_arguments;

static const option option_table[] = {
    {OPTION("changed-since", OPTION_TEXT, pull_arguments, changed_since, "REV",
            "Only the models whose files changed since this Git revision")},
    {OPTION("goldens", OPTION_TEXT, pull_arguments, goldens, "DIR",
            "Where the goldens are (goldens, beside the manifest)")},
    {0},
};

static exit_status run(const command *self, char **arguments) {
    pull_arguments given = {0};
    peg_error error;
    g_auto(common_options) common = {0};
    size_t count = 0;
    if (!options_parse(self, arguments, &given, &common, &error) ||
        !pull_files(
            &(pull_options){common.operands, &common.overrides, given.changed_since, given.goldens},
            &count, &error))
        return print_failure(&error);
    say_line(stderr, STYLE_PLAIN, "Fetched %zu file%s from Git LFS", count, plural(count));
    return EXIT_OK;
}

const command pull_command = {
    .usage = {"pull", "[TARGET...]", "Fetch from Git LFS the files and goldens that a run needs",
              "pegbar pull assets --changed-since origin/main"},
    .options = option_table,
    .groups = WITH_ROOT,
    .run = run,
};
