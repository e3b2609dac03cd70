#include "profile/profile.h"
#include "cli/command.h"
#include "profile/samples.h"

enum { MAX_SECONDS = 3600 };

typedef struct profile_texts {
    char **workloads;
    char *core, *csv, *html, *baseline;
    double seconds, threshold;
    int repeats, top;
} profile_texts;

static void profile_texts_clear(profile_texts *texts) {
    g_strfreev(texts->workloads);
    g_free(texts->core);
    g_free(texts->csv);
    g_free(texts->html);
    g_free(texts->baseline);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(profile_texts, profile_texts_clear)

static bool choose_workloads(char **lists, bool *chosen, peg_error *error) {
    g_autofree char *joined = g_strjoinv(",", lists ? lists : (char **)workload_names);
    g_auto(GStrv) names = g_strsplit(*joined ? joined : ",", ",", -1);
    for (size_t i = 0; names[i]; i++) {
        size_t kind = 0;
        while (kind < WORKLOAD_COUNT && !g_str_equal(names[i], workload_names[kind]))
            kind++;
        if (kind == WORKLOAD_COUNT)
            return FAIL(error, "--workload takes random, sweep, motion or frame, not \"%s\"",
                        names[i]);
        chosen[kind] = true;
    }
    return true;
}

static bool interpret(const profile_texts *texts, const common_options *common,
                      profile_options *options, peg_error *error) {
    if (!(texts->seconds >= 0 && texts->seconds <= MAX_SECONDS))
        return FAIL(error, "--seconds takes a number from 0 to %d", MAX_SECONDS);
    if (texts->repeats < 1 || texts->repeats > MAX_SAMPLES)
        return FAIL(error, "--repeats takes a number from 1 to %d", MAX_SAMPLES);
    if (!(texts->threshold >= 0))
        return FAIL(error, "--threshold takes a percentage of 0 or more");
    if (texts->top < 0)
        return FAIL(error, "--top takes a number of 0 or more");
    *options = (profile_options){.seconds = texts->seconds,
                                 .repeats = (size_t)texts->repeats,
                                 .jobs = common->jobs,
                                 .simd = common->simd,
                                 .with_osmesa = common->renderer == PEG_RENDERER_OSMESA};
    return choose_workloads(texts->workloads, options->workloads, error);
}

static exit_status run(const command *self, char **arguments) {
    g_auto(profile_texts) texts = {.seconds = 2, .threshold = 10, .repeats = 7, .top = 10};
    const GOptionEntry entries[] = {
        {"workload", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &texts.workloads,
         "Any of random, sweep, motion and frame (all)", "NAME[,NAME...]"},
        {"core", 0, 0, G_OPTION_ARG_FILENAME, &texts.core, "Also time this copy of Cubism Core",
         "LIB"},
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &texts.seconds, "Time to spend on each model (2)",
         "SECONDS"},
        {"repeats", 0, 0, G_OPTION_ARG_INT, &texts.repeats, "Samples for each median (7)", "N"},
        {"top", 0, 0, G_OPTION_ARG_INT, &texts.top, "Objects to list in the terminal (10)", "N"},
        {"csv", 0, 0, G_OPTION_ARG_FILENAME, &texts.csv, "Write the measurements as CSV", "FILE"},
        {"html", 0, 0, G_OPTION_ARG_FILENAME, &texts.html, "Write a page with charts", "FILE"},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &texts.baseline,
         "Fail on a slowdown since this output of --json", "FILE"},
        {"threshold", 0, 0, G_OPTION_ARG_DOUBLE, &texts.threshold, "The slowdown that fails (10)",
         "PERCENT"},
        {0}};
    peg_error error;
    g_auto(common_options) common = {0};
    profile_options options;
    unsigned groups = WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_RENDERER | WITH_PICTURE | WITH_ROOT;
    if (!options_parse(self, arguments, groups, entries, &common, &error) ||
        !interpret(&texts, &common, &options, &error))
        return trouble(&error);
    g_autoptr(plan) whole = options_plan(&common, &error);
    g_autoptr(cubism_core) core = whole && texts.core ? cubism_core_open(texts.core, &error) : NULL;
    if (!whole || (texts.core && !core))
        return trouble(&error);
    options.core = core;
    return profile_execute(whole, &options,
                           &(profile_reports){.json = common.json,
                                              .top = (size_t)texts.top,
                                              .csv = texts.csv,
                                              .html = texts.html,
                                              .baseline = texts.baseline,
                                              .threshold = texts.threshold / 100});
}

const command profile_command = {"profile", "[TARGET...]",
                                 "Show where deformation and drawing spend their time",
                                 "pegbar profile assets --html profile.html", run};
