#include "run/merge.h"
#include "cli/command.h"

static exit_status run(const command *self, char **arguments) {
    g_autofree char *folder = NULL;
    const GOptionEntry entries[] = {{"out", 0, 0, G_OPTION_ARG_FILENAME, &folder,
                                     "Where the joined results go (" RESULTS_DEFAULT_FOLDER ")",
                                     "DIR"},
                                    {0}};
    peg_error error;
    g_auto(common_options) common = {0};
    if (!options_parse(self, arguments, WITH_JSON, entries, &common, &error) ||
        (!common.operands[0] && !options_expect(self, &common, 1, &error)))
        return trouble(&error);
    g_autoptr(results) out = results_claim(folder ? folder : RESULTS_DEFAULT_FOLDER, &error);
    if (!out)
        return trouble(&error);
    return merge_shards(common.operands, out, NULL,
                        common.json ? REPORT_AS_JSON : REPORT_FOR_PEOPLE);
}

const command merge_command = {"merge", "FOLDER...", "Join the results of shards into one report",
                               "pegbar merge shard-0 shard-1 --out pegbar-out", run};
