#include "diff/diff.h"
#include "cli/command.h"
#include "diff/revision.h"
#include "diff/tolerances.h"

typedef struct diff_arguments {
    const char *base, *manifest, *out;
    char **filters;
} diff_arguments;

static const option option_table[] = {
    {OPTION("base", OPTION_TEXT, diff_arguments, base, "REV",
            "Compare the TARGETs in the working tree with this Git revision")},
    {OPTION("manifest", OPTION_TEXT, diff_arguments, manifest, "FILE",
            "Take the tolerances and fail_on of this manifest"),
     .file = FILE_READ, .excludes = "base"},
    {OPTION("out", OPTION_TEXT, diff_arguments, out, "DIR",
            "Where the results go (" RESULTS_DEFAULT_FOLDER ")")},
    {OPTION("filter", OPTION_TEXTS, diff_arguments, filters, "GLOB",
            "Only the cases whose key:case matches; may be repeated")},
    {0},
};

static bool open_sides(const command *self, const common_options *common, const char *base,
                       diff_sides *sides, peg_error *error) {
    char *const *names = common->operands;
    if (base)
        return diff_sides_open_revision(base, names, &common->overrides, common->simd, sides,
                                        error);
    if (common->overrides.patches && g_strv_length(common->operands) == 1)
        return diff_sides_open_patched(names[0], &common->overrides, common->simd, common->jobs,
                                       sides, error);
    return options_expect(self, common, 2, error) &&
           diff_sides_open(names[0], names[1], &common->overrides, common->simd, sides, error);
}

static exit_status run(const command *self, char **arguments) {
    diff_arguments given = {.out = RESULTS_DEFAULT_FOLDER};
    peg_error error;
    g_auto(common_options) common = {0};
    g_auto(diff_sides) sides = {0};
    bool is_parsed = options_parse(self, arguments, &given, &common, &error);
    results_supersede_folder(is_parsed ? given.out : options_guess_out(arguments));
    if (!is_parsed || !open_sides(self, &common, given.base, &sides, &error) ||
        (given.manifest && !diff_sides_take_tolerances(&sides, given.manifest, &error)))
        return print_failure(&error);
    diff_options options = {
        .out = given.out,
        .filters = given.filters,
        .team = {.jobs = common.jobs, .simd = common.simd, .renderer = common.renderer},
        .style = common.json ? REPORT_AS_JSON : REPORT_FOR_PEOPLE};
    return diff_execute(&sides, &options);
}

const command diff_command = {
    .usage = {"diff", "OLD NEW | --base REV [TARGET...] | GAME --patch PATH",
              "Compare two exports, folders or Git revisions, without goldens",
              "pegbar diff v1/Haru.model3.json v2/Haru.model3.json"},
    .options = option_table,
    .groups =
        WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_RENDERER | WITH_PICTURE | WITH_ROOT | WITH_FAIL_ON,
    .run = run,
};
