#include "profile/profile.h"

#include "common/terminal.h"
#include "platform/process.h"
#include "profile/baseline.h"
#include "profile/host.h"
#include "profile/output.h"
#include "report/progress.h"

#include <string.h>

static bool describe_setting(const profile_options *options, json_object *profile,
                             peg_error *error) {
    json_object *machine = host_describe(options->simd);
    js_set(profile, "machine", machine);
    js_array_in(profile, "measurements");
    js_array_in(profile, "models");
    js_set_count(profile, "repeats", options->repeats);
    if (options->core)
        js_set_text(machine, "core", cubism_core_version(options->core));
    if (!options->with_osmesa)
        return true;
    g_autoptr(peg_renderer) renderer =
        peg_renderer_create(PEG_RENDERER_OSMESA, options->simd, error);
    if (renderer)
        js_set_text(machine, "osmesa", peg_renderer_version(renderer));
    return renderer != NULL;
}

// As text, a library's objects take a tenth of the memory that they take as a tree.
static void keep_as_text(json_object *entry, const char *key) {
    if (!js_get(entry, key))
        return;
    json_object *stand_in = json_object_new_array();
    json_object_set_serializer(stand_in, json_object_userdata_to_json_string,
                               strdup(js_line(js_get(entry, key))), json_object_free_userdata);
    js_set(entry, key, stand_in);
}

static void measure_library(const plan *whole, const profile_options *options,
                            const profile_reports *reports, GHashTable *baseline,
                            json_object *profile) {
    progress shown;
    progress_begin(&shown, whole->models->len, "model", !reports->json);
    for (guint i = 0; i < whole->models->len; i++) {
        g_autoptr(json_object) rows = json_object_new_array();
        json_object *entry = measure_model(whole, whole->models->pdata[i], options, rows);
        for (size_t k = 0; k < js_length(rows); k++) {
            if (baseline)
                baseline_judge(baseline, reports->threshold, js_at(rows, k));
            json_object_array_add(js_get(profile, "measurements"), json_object_get(js_at(rows, k)));
        }
        if (!reports->json)
            profile_print_model(entry, rows, reports->top);
        keep_as_text(entry, "objects");
        json_object_array_add(js_get(profile, "models"), entry);
        progress_advance(&shown, 1, js_get(entry, "error") != NULL);
    }
    progress_end(&shown);
    js_set_count(profile, "peak_memory_bytes", process_peak_bytes());
}

// How many of the rows have the member, unless as false.
static size_t count_with(const json_object *rows, const char *key) {
    size_t count = 0;
    for (size_t i = 0; i < js_length(rows); i++) {
        const json_object *value = js_get(js_at(rows, i), key);
        count += json_object_is_type(value, json_type_boolean) ? js_flag(js_at(rows, i), key)
                                                               : value != NULL;
    }
    return count;
}

static void add_warnings(json_object *profile, const json_object *earlier_machine) {
    const json_object *rows = js_get(profile, "measurements");
    json_object *warnings = js_array_in(profile, "warnings");
    size_t noisy = count_with(rows, "noisy");
    if (noisy > 0)
        js_append_printf(warnings,
                         "the machine is noisy: %zu of %zu measurements varied by over 10%% or had "
                         "to share their cores; stop other work, or raise --seconds",
                         noisy, js_length(rows));
    if (!earlier_machine)
        return;
    const json_object *machine = js_get(profile, "machine");
    g_autofree char *earlier = host_in_words(earlier_machine);
    if (!js_is(earlier_machine, "cpu", js_text(machine, "cpu")) ||
        !js_is(earlier_machine, "simd", js_text(machine, "simd")))
        js_append_printf(warnings, "the baseline comes from another machine: %s", earlier);
}

static void print_ending(const json_object *profile) {
    g_autofree char *peak = g_format_size(js_count(profile, "peak_memory_bytes"));
    if (js_length(js_get(profile, "models")) > 1)
        profile_print_library(profile);
    printf("\nTimes are medians of %zu repeat%s, for one pose or frame. Peak memory: %s.\n",
           js_count(profile, "repeats"), plural(js_count(profile, "repeats")), peak);
}

static exit_status judge(const json_object *profile, const profile_reports *reports) {
    const json_object *rows = js_get(profile, "measurements");
    const json_object *models = js_get(profile, "models");
    const json_object *warnings = js_get(profile, "warnings");
    for (size_t i = 0; i < js_length(warnings); i++)
        say_line(stderr, STYLE_WARNING, "warning: %s", js_string(js_at(warnings, i)));
    for (size_t i = 0; reports->json && i < js_length(models); i++) {
        if (js_get(js_at(models, i), "error"))
            say_line(stderr, STYLE_BAD, "error: %s", js_text(js_at(models, i), "error"));
    }
    size_t compared = count_with(rows, "baseline_ns");
    size_t slower = count_with(rows, "slower");
    if (reports->baseline && compared == 0 && js_length(rows) > 0) {
        peg_error error;
        failure_set(&error, PEG_ERROR_ARGUMENT,
                    "%s: has no measurement in common with this profile; use the same targets, "
                    "workloads and size",
                    reports->baseline);
        return trouble(&error);
    }
    if (reports->baseline)
        say_line(
            stderr, slower > 0 ? STYLE_BAD : STYLE_GOOD,
            "slower than the baseline by over %g%%: %zu of %zu measurements (%zu more are new)",
            100 * reports->threshold, slower, compared, js_length(rows) - compared);
    return slower + count_with(models, "error") > 0 ? EXIT_DIFFERS : EXIT_WELL;
}

exit_status profile_execute(const plan *whole, const profile_options *options,
                            const profile_reports *reports) {
    peg_error error;
    g_autoptr(json_object) earlier_machine = NULL;
    g_autoptr(GHashTable) baseline =
        reports->baseline ? baseline_read(reports->baseline, &earlier_machine, &error) : NULL;
    g_autoptr(json_object) profile = json_object_new_object();
    if ((reports->baseline && !baseline) || !describe_setting(options, profile, &error))
        return trouble(&error);
    g_autofree char *machine = host_in_words(js_get(profile, "machine"));
    if (!reports->json)
        say_line(stdout, STYLE_FAINT, "%s", machine);

    measure_library(whole, options, reports, baseline, profile);
    add_warnings(profile, earlier_machine);
    if (reports->json)
        puts(js_pretty(profile));
    else
        print_ending(profile);
    fflush(stdout);
    exit_status status = judge(profile, reports);
    if (reports->csv && !profile_write_csv(reports->csv, profile, &error))
        status = trouble(&error);
    if (reports->html && !profile_write_page(reports->html, profile, &error))
        status = trouble(&error);
    return status;
}
