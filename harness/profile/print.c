#include "common/terminal.h"
#include "profile/output.h"

#include <math.h>

G_GNUC_PRINTF(1, 2) static number_text spell(const char *format, ...) {
    number_text number;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(number.text, sizeof number.text, format, arguments);
    va_end(arguments);
    return number;
}

// These give "-" for a figure that is missing. This one has about three digits.
static number_text figure(double value) {
    int decimals = (value < 100) + (value < 10);
    return isfinite(value) ? spell("%.*f", decimals, value) : spell("-");
}

static number_text microseconds(double ns) {
    return figure(ns / 1e3);
}

static number_text percentage(double fraction) {
    return isfinite(fraction) ? spell("%.0f%%", 100 * fraction) : spell("-");
}

static number_text rounded(double value) {
    return isfinite(value) ? format_rounded(value) : spell("-");
}

static char *remarks(const timing *row) {
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    if (!isnan(row->times_slower))
        g_strv_builder_add(parts, spell("%.1f times as long", row->times_slower).text);
    if (!isnan(row->baseline_ns))
        g_strv_builder_add(
            parts,
            spell("%+.0f%% on baseline", 100 * (row->median_ns / row->baseline_ns - 1)).text);
    if (row->slower)
        g_strv_builder_add(parts, "SLOWER");
    if (row->noisy)
        g_strv_builder_add(parts, "noisy");
    g_auto(GStrv) all = g_strv_builder_end(parts);
    return all[0] ? g_strjoinv(", ", all) : NULL;
}

static void print_table(const GPtrArray *table) {
    putchar('\n');
    text_table_print(table, stdout);
}

static void print_timings(const model_profile *profile) {
    g_autoptr(GPtrArray) table = text_table_new();
    text_table_add(table, "workload", "engine", "threads", "median µs", "p99 µs", "spread",
                   "per second", "ns/vertex", "efficiency", NULL);
    for (guint i = 0; i < profile->timings->len; i++) {
        const timing *row = &g_array_index(profile->timings, timing, i);
        g_autofree char *remark = remarks(row);
        text_table_add(table, workload_names[row->work], engine_names[row->engine],
                       rounded(row->threads).text, microseconds(row->median_ns).text,
                       microseconds(row->p99_ns).text, percentage(row->spread).text,
                       rounded(1e9 / row->median_ns).text,
                       figure(row->median_ns / (double)profile->figures.vertices).text,
                       percentage(row->speedup / row->threads).text, remark, NULL);
    }
    print_table(table);
}

static void print_simd_timings(const GArray *sets) {
    g_autoptr(GPtrArray) table = text_table_new();
    text_table_add(table, "instruction set", "random µs", "speed-up", "frame µs", "speed-up", NULL);
    const simd_timing *plain = &g_array_index(sets, simd_timing, 0);
    for (const simd_timing *set = plain; set < plain + sets->len; set++)
        text_table_add(table, peg_simd_name(set->simd), microseconds(set->random_ns).text,
                       figure(plain->random_ns / set->random_ns).text,
                       microseconds(set->frame_ns).text,
                       figure(plain->frame_ns / set->frame_ns).text, NULL);
    print_table(table);
}

static double total_ns(const GArray *costs) {
    double total = 0;
    for (guint i = 0; i < costs->len; i++)
        total += g_array_index(costs, cost, i).ns;
    return total;
}

static void print_stages(const model_profile *profile) {
    g_autoptr(GPtrArray) table = text_table_new();
    text_table_add(table, "stage of a random pose", "µs (timed)", "share", "points (counted)",
                   "keyforms (counted)", NULL);
    double total = total_ns(profile->stages);
    for (guint i = 0; i < profile->stages->len; i++) {
        const cost *stage = &g_array_index(profile->stages, cost, i);
        text_table_add(table, model_profile_text(profile, stage->name),
                       microseconds(stage->ns).text, percentage(stage->ns / total).text,
                       rounded(stage->points).text, rounded(stage->keyforms).text, NULL);
    }
    print_table(table);
}

static void print_objects(const model_profile *profile, size_t top) {
    g_autoptr(GPtrArray) table = text_table_new();
    text_table_add(table, "costliest objects", "kind", "µs (timed)", "share", "points (counted)",
                   "keyforms (counted)", "depth", NULL);
    double total = total_ns(profile->objects);
    for (size_t i = 0; i < MIN(top, profile->objects->len); i++) {
        const cost *object = &g_array_index(profile->objects, cost, i);
        text_table_add(table, model_profile_text(profile, object->id),
                       model_profile_text(profile, object->kind), microseconds(object->ns).text,
                       percentage(object->ns / total).text, rounded(object->points).text,
                       rounded(object->keyforms).text, format_count(object->depth).text, NULL);
    }
    print_table(table);
}

static void print_drawing(const drawing_counts *counts) {
    g_autoptr(GPtrArray) table = text_table_new();
    text_table_add(table, "a frame (counted)", "triangles", "pixels", "overdraw", "mask sets",
                   "spent on masks", "layers", NULL);
    text_table_add(table, "mean", rounded(counts->triangles).text,
                   rounded(counts->covered_pixels).text, figure(counts->overdraw).text,
                   rounded(counts->mask_sets).text, percentage(counts->mask_share).text,
                   rounded(counts->layers).text, NULL);
    print_table(table);
}

static void print_facts(const model_figures *figures) {
    g_autofree char *rig = g_format_size(figures->rig_bytes);
    g_autofree char *instance = g_format_size(figures->instance_bytes);
    g_autofree char *textures = g_format_size(figures->texture_bytes);
    printf("%zu vertices in %zu drawables; loads in %s ms; holds %s, and %s for each thread\n",
           figures->vertices, figures->drawables, figure(figures->load_ns / 1e6).text, rig,
           instance);
    if (!isnan(figures->texture_ns))
        printf("textures decode in %s ms and hold %s\n", figure(figures->texture_ns / 1e6).text,
               textures);
    if (!isnan(figures->curves_ns))
        printf("curves take %s µs a frame\n", microseconds(figures->curves_ns).text);
    if (!isnan(figures->physics_ns))
        printf("physics takes %s µs a frame\n", microseconds(figures->physics_ns).text);
    for (workload work = 0; work < WORKLOAD_COUNT; work++) {
        if (figures->skipped[work])
            printf("has nothing for the %s workload\n", workload_names[work]);
    }
}

static void print_budget(frame_budget budget) {
    printf("a 60 Hz frame on %d thread%s has time for", budget.threads,
           plural((size_t)budget.threads));
    if (!isnan(budget.deformed))
        printf(" %.0f of it deformed%s", budget.deformed, isnan(budget.drawn) ? "" : ", or");
    if (!isnan(budget.drawn))
        printf(" %.0f of it drawn", budget.drawn);
    putchar('\n');
}

void profile_print_model(const model_profile *profile, size_t top) {
    const model_figures *figures = &profile->figures;
    putchar('\n');
    say_line(stdout, STYLE_STRONG, "%s", model_profile_text(profile, figures->key));
    if (figures->error)
        say_line(stdout, STYLE_BAD, "error: %s", model_profile_text(profile, figures->error));
    if (figures->is_loaded)
        print_facts(figures);
    frame_budget budget = model_profile_budget(profile);
    if (budget.threads > 0)
        print_budget(budget);
    if (profile->timings->len > 0)
        print_timings(profile);
    if (profile->simd_timings->len > 0)
        print_simd_timings(profile->simd_timings);
    if (profile->stages->len > 0)
        print_stages(profile);
    if (profile->objects->len > 0 && top > 0)
        print_objects(profile, top);
    if (figures->is_drawn)
        print_drawing(&figures->drawing);
    fflush(stdout);
}

static number_text median_of(const model_profile *profile, workload work) {
    const timing *row = model_profile_timing(profile, work, false);
    return microseconds(row ? row->median_ns : NAN);
}

void profile_print_library(const library_profile *profile) {
    g_autoptr(GPtrArray) table = text_table_new();
    text_table_add(table, "on one thread", "vertices", "load ms", "random µs", "sweep µs",
                   "motion µs", "frame µs", NULL);
    for (guint i = 0; i < profile->models->len; i++) {
        const model_profile *model = profile->models->pdata[i];
        const model_figures *figures = &model->figures;
        text_table_add(
            table, model_profile_text(model, figures->key),
            rounded(figures->is_loaded ? (double)figures->vertices : NAN).text,
            figure(figures->load_ns / 1e6).text, median_of(model, WORKLOAD_RANDOM).text,
            median_of(model, WORKLOAD_SWEEP).text, median_of(model, WORKLOAD_MOTION).text,
            median_of(model, WORKLOAD_FRAME).text, figures->error ? "error" : NULL, NULL);
    }
    print_table(table);
}
