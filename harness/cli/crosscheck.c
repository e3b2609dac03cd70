#include "cubism/crosscheck.h"
#include "cli/command.h"
#include "cubism/report.h"

#include <float.h>

typedef struct crosscheck_arguments {
    const char *core;
    double tolerance;
    int random_poses;
} crosscheck_arguments;

static const option option_table[] = {
    {OPTION("core", OPTION_TEXT, crosscheck_arguments, core, "LIB",
            "Your copy of Cubism Core, 5 or later")},
    {OPTION("tolerance", OPTION_NUMBER, crosscheck_arguments, tolerance, "PX",
            "The error allowed, in canvas pixels (1)"),
     .most = FLT_MAX},
    {OPTION("random", OPTION_INTEGER, crosscheck_arguments, random_poses, "N",
            "Random poses, after the key poses (256)"),
     .most = PEG_MAX_FRAMES},
    {0},
};

static exit_status run(const command *self, char **arguments) {
    crosscheck_arguments given = {.tolerance = 1, .random_poses = 256};
    peg_error error;
    g_auto(common_options) common = {0};
    if (!options_parse(self, arguments, &given, &common, &error) ||
        !(given.core ||
          FAIL(&error, PEG_ERROR_ARGUMENT,
               "crosscheck needs --core LIB, the path of your libLive2DCubismCore.so")))
        return print_failure(&error);
    g_autoptr(cubism_core) core = cubism_core_open(given.core, &error);
    g_autoptr(run_plan) plan = core ? options_plan(&common, &error) : NULL;
    if (!plan)
        return print_failure(&error);
    crosscheck_options options = {core, given.tolerance, (size_t)given.random_poses, common.simd,
                                  common.jobs};
    g_autoptr(GArray) rows = crosscheck_plan(plan, &options, &error);
    if (!rows)
        return print_failure(&error);
    (common.json ? crosscheck_print_json : crosscheck_print)(rows, &options);
    if (crosscheck_count(rows, CROSSCHECK_SKIPPED) == rows->len) {
        error_set(&error, PEG_ERROR_ARGUMENT,
                  "nothing was compared; Cubism Core reads only Live2D models");
        return print_failure(&error);
    }
    size_t failures =
        crosscheck_count(rows, CROSSCHECK_DIFFERS) + crosscheck_count(rows, CROSSCHECK_ERROR);
    return failures > 0 ? EXIT_DIFFERS : EXIT_OK;
}

const command crosscheck_command = {
    .usage = {"crosscheck", "[TARGET...] --core LIB",
              "Compare vertices with your own copy of Cubism Core",
              "pegbar crosscheck assets --core libLive2DCubismCore.so"},
    .options = option_table,
    .groups = WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_ROOT,
    .run = run,
};
