#include "cubism/crosscheck.h"
#include "cli/command.h"
#include "common/terminal.h"
#include "report/progress.h"

#include <float.h>

static json_object *check_all(const plan *whole, const crosscheck_options *options, int jobs) {
    guint count = whole->models->len;
    g_autofree json_object **rows = g_new0(json_object *, count);
    progress shown;
    progress_begin(&shown, count, "model", false);
#pragma omp parallel for schedule(dynamic) num_threads(jobs)
    for (guint i = 0; i < count; i++) {
        rows[i] = crosscheck_model(whole->models->pdata[i], options);
        progress_advance(
            &shown, 1, js_is(rows[i], "outcome", "differs") || js_is(rows[i], "outcome", "error"));
    }
    progress_end(&shown);
    json_object *report = json_object_new_object();
    js_set_text(report, "core", cubism_core_version(options->core));
    js_set_float(report, "tolerance_px", options->tolerance);
    json_object *counts = js_object_in(report, "counts");
    for (const char *const *name = (const char *[]){"pass", "differs", "error", "skipped", NULL};
         *name; name++)
        js_set_count(counts, *name, 0);
    for (guint i = 0; i < count; i++) {
        json_object_array_add(js_array_in(report, "models"), rows[i]);
        js_add_count(counts, js_text(rows[i], "outcome"), 1);
    }
    return report;
}

static void print_report(const json_object *report) {
    const json_object *rows = js_get(report, "models");
    g_autoptr(GPtrArray) table = text_table_new();
    text_table_add(table, "model", "outcome", "poses", "largest error, px", "where", NULL);
    for (size_t i = 0; i < js_length(rows); i++) {
        const json_object *row = js_at(rows, i);
        number_text poses = format_count(js_count(row, "poses"));
        number_text pixels = format_rounded(js_number(row, "max_px"));
        text_table_add(table, js_text(row, "model"), js_text(row, "outcome"),
                       js_get(row, "poses") ? poses.text : "-",
                       js_get(row, "max_px") ? pixels.text : "-", js_text(row, "message"), NULL);
    }
    text_table_print(table, stdout);
    const json_object *counts = js_get(report, "counts");
    printf("\nCubism Core %s, within %s px: %zu passed, %zu differed, %zu failed to load, "
           "%zu skipped\n",
           js_text(report, "core"), format_float((float)js_number(report, "tolerance_px")).text,
           js_count(counts, "pass"), js_count(counts, "differs"), js_count(counts, "error"),
           js_count(counts, "skipped"));
}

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
          FAIL(&error, "crosscheck needs --core LIB, the path of your libLive2DCubismCore.so")))
        return trouble(&error);
    g_autoptr(cubism_core) core = cubism_core_open(given.core, &error);
    g_autoptr(plan) whole = core ? options_plan(&common, &error) : NULL;
    if (!whole)
        return trouble(&error);
    g_autoptr(json_object) report = check_all(
        whole,
        &(crosscheck_options){core, given.tolerance, (size_t)given.random_poses, common.simd},
        common.jobs);
    if (common.json)
        puts(js_pretty(report));
    else
        print_report(report);
    const json_object *counts = js_get(report, "counts");
    if (js_count(counts, "skipped") == whole->models->len) {
        failure_set(&error, PEG_ERROR_ARGUMENT,
                    "nothing was compared; Cubism Core reads only Live2D models");
        return trouble(&error);
    }
    return js_count(counts, "differs") + js_count(counts, "error") > 0 ? EXIT_DIFFERS : EXIT_WELL;
}

const command crosscheck_command = {
    .usage = {"crosscheck", "[TARGET...] --core LIB",
              "Compare vertices with your own copy of Cubism Core",
              "pegbar crosscheck assets --core libLive2DCubismCore.so"},
    .options = option_table,
    .groups = WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_ROOT,
    .run = run,
};
