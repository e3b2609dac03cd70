#include "diff/diff.h"
#include "cli/command.h"

static exit_status run(const command *self, char **arguments) {
    g_autofree char *out = NULL;
    g_auto(GStrv) filters = NULL;
    const GOptionEntry entries[] = {{"out", 0, 0, G_OPTION_ARG_FILENAME, &out,
                                     "Where the results go (" RESULTS_DEFAULT_FOLDER ")", "DIR"},
                                    {"filter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &filters,
                                     "Only the cases whose key:case matches; may be repeated",
                                     "GLOB"},
                                    {0}};
    peg_error error;
    g_auto(common_options) common = {0};
    g_auto(diff_sides) sides = {0};
    unsigned groups = WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_RENDERER | WITH_PICTURE | WITH_ROOT;
    if (!options_parse(self, arguments, groups, entries, &common, &error) ||
        !options_expect(self, &common, 2, &error) ||
        !diff_sides_open(common.operands[0], common.operands[1], &common.overrides, common.simd,
                         &sides, &error))
        return trouble(&error);
    run_options options = {.out = out ? out : RESULTS_DEFAULT_FOLDER,
                           .filters = filters,
                           .jobs = common.jobs,
                           .simd = common.simd,
                           .renderer = common.renderer,
                           .style = common.json ? REPORT_AS_JSON : REPORT_FOR_PEOPLE};
    return diff_execute(&sides, &options);
}

const command diff_command = {"diff", "OLD NEW",
                              "Compare two exports, or two folders of them, without goldens",
                              "pegbar diff v1/Haru.model3.json v2/Haru.model3.json", run};
