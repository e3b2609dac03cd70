#include "cluster/merge.h"
#include "cli/command.h"

typedef struct merge_arguments {
    const char *out;
} merge_arguments;

static const option option_table[] = {
    {OPTION("out", OPTION_TEXT, merge_arguments, out, "DIR",
            "Where the joined results go (" RESULTS_DEFAULT_FOLDER ")")},
    {0},
};

static exit_status run(const command *self, char **arguments) {
    merge_arguments given = {.out = RESULTS_DEFAULT_FOLDER};
    peg_error error;
    g_auto(common_options) common = {0};
    if (!options_parse(self, arguments, &given, &common, &error) ||
        (!common.operands[0] && !options_expect(self, &common, 1, &error)))
        return print_failure(&error);
    g_autoptr(results) out = results_claim(given.out, &error);
    if (!out)
        return print_failure(&error);
    return merge_shards(common.operands, out, NULL,
                        common.json ? REPORT_AS_JSON : REPORT_FOR_PEOPLE);
}

const command merge_command = {
    .usage = {"merge", "FOLDER...", "Join the results of shards into one report",
              "pegbar merge shard-0 shard-1 --out pegbar-out"},
    .options = option_table,
    .groups = WITH_JSON,
    .run = run,
};
