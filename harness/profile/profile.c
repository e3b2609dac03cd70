#include "profile/profile.h"

#include "common/terminal.h"
#include "platform/process.h"
#include "profile/json.h"
#include "profile/output.h"
#include "report/progress.h"

#include <math.h>

static void free_model(void *model) {
    model_profile_free(model);
}

static void library_profile_clear(library_profile *profile) {
    host_info_clear(&profile->machine);
    g_ptr_array_unref(profile->models);
    g_ptr_array_unref(profile->warnings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(library_profile, library_profile_clear)

static bool describe_peers(const profile_options *options, host_info *machine, peg_error *error) {
    if (options->core)
        machine->core = g_strdup(cubism_core_version(options->core));
    if (!options->with_osmesa)
        return true;
    g_autoptr(peg_renderer) renderer =
        peg_renderer_create(PEG_RENDERER_OSMESA, options->simd, error);
    if (renderer)
        machine->osmesa = g_strdup(peg_renderer_version(renderer));
    return renderer != NULL;
}

static void measure_library(const run_plan *plan, const profile_options *options,
                            const profile_reports *reports, const baseline *earlier,
                            library_profile *profile) {
    progress shown;
    progress_begin(&shown, plan->models->len, "model", !reports->json);
    for (guint i = 0; i < plan->models->len; i++) {
        model_profile *model = measure_model(plan, plan->models->pdata[i], options);
        baseline_judge(earlier, reports->threshold, model);
        if (!reports->json)
            profile_print_model(model, reports->top);
        g_ptr_array_add(profile->models, model);
        progress_advance(&shown, 1, model->figures.error != 0);
    }
    progress_end(&shown);
    profile->peak_memory_bytes = process_peak_bytes();
}

typedef struct totals {
    size_t timings, noisy, compared, slower; // of timings
    size_t errors;                           // of models
} totals;

static totals add_up(const library_profile *profile) {
    totals sum = {0};
    for (guint i = 0; i < profile->models->len; i++) {
        const model_profile *model = profile->models->pdata[i];
        sum.errors += model->figures.error != 0;
        sum.timings += model->timings->len;
        for (guint k = 0; k < model->timings->len; k++) {
            const timing *row = &g_array_index(model->timings, timing, k);
            sum.noisy += row->noisy;
            sum.compared += isnan(row->baseline_ns) ? 0 : 1;
            sum.slower += row->slower;
        }
    }
    return sum;
}

static void add_warnings(library_profile *profile, totals sum, const host_info *earlier) {
    if (sum.noisy > 0)
        g_ptr_array_add(
            profile->warnings,
            g_strdup_printf(
                "the machine is noisy: %zu of %zu measurements varied by over 10%% or had "
                "to share their cores; stop other work, or raise --seconds",
                sum.noisy, sum.timings));
    if (!earlier->cpu || (g_str_equal(earlier->cpu, profile->machine.cpu) &&
                          g_str_equal(earlier->simd, profile->machine.simd)))
        return;
    g_autofree char *words = host_in_words(earlier);
    g_ptr_array_add(profile->warnings,
                    g_strdup_printf("the baseline comes from another machine: %s", words));
}

static void print_ending(const library_profile *profile) {
    g_autofree char *peak = g_format_size(profile->peak_memory_bytes);
    if (profile->models->len > 1)
        profile_print_library(profile);
    printf("\nTimes are medians of %zu repeat%s, for one pose or frame. Peak memory: %s.\n",
           profile->repeats, plural(profile->repeats), peak);
}

static exit_status judge(const library_profile *profile, totals sum,
                         const profile_reports *reports) {
    for (guint i = 0; i < profile->warnings->len; i++)
        say_line(stderr, STYLE_WARNING, "warning: %s", (const char *)profile->warnings->pdata[i]);
    for (guint i = 0; reports->json && i < profile->models->len; i++) {
        const model_profile *model = profile->models->pdata[i];
        if (model->figures.error)
            say_line(stderr, STYLE_BAD, "error: %s",
                     model_profile_text(model, model->figures.error));
    }
    if (reports->baseline && sum.compared == 0 && sum.timings > 0) {
        peg_error error;
        error_set(&error, PEG_ERROR_ARGUMENT,
                  "%s: has no measurement in common with this profile; use the same targets, "
                  "workloads and size",
                  reports->baseline);
        return print_failure(&error);
    }
    if (reports->baseline)
        say_line(
            stderr, sum.slower > 0 ? STYLE_BAD : STYLE_GOOD,
            "slower than the baseline by over %g%%: %zu of %zu measurements (%zu more are new)",
            100 * reports->threshold, sum.slower, sum.compared, sum.timings - sum.compared);
    return sum.slower + sum.errors > 0 ? EXIT_DIFFERS : EXIT_OK;
}

exit_status profile_execute(const run_plan *plan, const profile_options *options,
                            const profile_reports *reports) {
    peg_error error;
    g_auto(baseline) earlier = {0};
    g_auto(library_profile) profile = {.machine = host_describe(options->simd),
                                       .repeats = options->repeats,
                                       .models = g_ptr_array_new_with_free_func(free_model),
                                       .warnings = g_ptr_array_new_with_free_func(g_free)};
    if ((reports->baseline && !profile_read_baseline(reports->baseline, &earlier, &error)) ||
        !describe_peers(options, &profile.machine, &error))
        return print_failure(&error);
    g_autofree char *machine = host_in_words(&profile.machine);
    if (!reports->json)
        say_line(stdout, STYLE_FAINT, "%s", machine);

    measure_library(plan, options, reports, &earlier, &profile);
    totals sum = add_up(&profile);
    add_warnings(&profile, sum, &earlier.machine);
    if (reports->json)
        profile_print_json(&profile);
    else
        print_ending(&profile);
    fflush(stdout);
    exit_status status = judge(&profile, sum, reports);
    if (reports->csv && !profile_write_csv(reports->csv, &profile, &error))
        status = print_failure(&error);
    if (reports->html && !profile_write_page(reports->html, &profile, &error))
        status = print_failure(&error);
    return status;
}
