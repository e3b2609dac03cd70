#include "profile/profile.h"
#include "cli/command.h"
#include "profile/samples.h"

#include <float.h>

enum { MAX_SECONDS = 3600 };

typedef struct profile_arguments {
    char **workloads;
    const char *core, *csv, *html, *baseline;
    double seconds, threshold;
    int repeats, top;
} profile_arguments;

static const option option_table[] = {
    {OPTION("workload", OPTION_TEXTS, profile_arguments, workloads, "NAME[,NAME...]",
            "Any of random, sweep, motion and frame (all)")},
    {OPTION("core", OPTION_TEXT, profile_arguments, core, "LIB",
            "Also time this copy of Cubism Core"),
     .file = FILE_READ},
    {OPTION("seconds", OPTION_NUMBER, profile_arguments, seconds, "SECONDS",
            "Time to spend on each model (2)"),
     .most = MAX_SECONDS},
    {OPTION("repeats", OPTION_INTEGER, profile_arguments, repeats, "N",
            "Samples for each median (7)"),
     .least = 1, .most = MAX_SAMPLES},
    {OPTION("top", OPTION_INTEGER, profile_arguments, top, "N",
            "Objects to list in the terminal (10)"),
     .most = INT_MAX, .excludes = "json"},
    {OPTION("csv", OPTION_TEXT, profile_arguments, csv, "FILE", "Write the measurements as CSV"),
     .file = FILE_WRITTEN},
    {OPTION("html", OPTION_TEXT, profile_arguments, html, "FILE", "Write a page with charts"),
     .file = FILE_WRITTEN},
    {OPTION("baseline", OPTION_TEXT, profile_arguments, baseline, "FILE",
            "Fail on a slowdown since this output of --json"),
     .file = FILE_READ},
    {OPTION("threshold", OPTION_NUMBER, profile_arguments, threshold, "PERCENT",
            "The slowdown that fails (10)"),
     .most = FLT_MAX, .needs = "baseline"},
    {0},
};

static bool choose_workloads(char **lists, bool *chosen, peg_error *error) {
    g_autofree char *joined = g_strjoinv(",", lists ? lists : (char **)workload_names);
    g_auto(GStrv) names = g_strsplit(*joined ? joined : ",", ",", -1);
    for (size_t i = 0; names[i]; i++) {
        size_t kind = 0;
        while (kind < WORKLOAD_COUNT && !g_str_equal(names[i], workload_names[kind]))
            kind++;
        if (kind == WORKLOAD_COUNT)
            return FAIL(error, PEG_ERROR_ARGUMENT,
                        "--workload takes random, sweep, motion or frame, not \"%s\"", names[i]);
        chosen[kind] = true;
    }
    return true;
}

static bool interpret(const profile_arguments *given, const common_options *common,
                      profile_options *options, peg_error *error) {
    *options = (profile_options){.seconds = given->seconds,
                                 .repeats = (size_t)given->repeats,
                                 .jobs = common->jobs,
                                 .simd = common->simd,
                                 .with_osmesa = common->renderer == PEG_RENDERER_OSMESA};
    return choose_workloads(given->workloads, options->workloads, error);
}

static exit_status run(const command *self, char **arguments) {
    profile_arguments given = {.seconds = 2, .threshold = 10, .repeats = 7, .top = 10};
    peg_error error;
    g_auto(common_options) common = {0};
    profile_options options;
    if (!options_parse(self, arguments, &given, &common, &error) ||
        !interpret(&given, &common, &options, &error))
        return print_failure(&error);
    g_autoptr(run_plan) plan = options_plan(&common, &error);
    g_autoptr(cubism_core) core = plan && given.core ? cubism_core_open(given.core, &error) : NULL;
    if (!plan || (given.core && !core))
        return print_failure(&error);
    options.core = core;
    return profile_execute(plan, &options,
                           &(profile_reports){.json = common.json,
                                              .top = (size_t)given.top,
                                              .csv = given.csv,
                                              .html = given.html,
                                              .baseline = given.baseline,
                                              .threshold = given.threshold / 100});
}

const command profile_command = {
    .usage = {"profile", "[TARGET...]", "Show where deformation and drawing spend their time",
              "pegbar profile assets --html profile.html"},
    .options = option_table,
    .groups =
        WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_RENDERER | WITH_PICTURE | WITH_ROOT | WITH_WEAR,
    .run = run,
};
