#include "common/terminal.h"
#include "common/text.h"
#include "profile/output.h"

G_GNUC_PRINTF(1, 2) static number_text spell(const char *format, ...) {
    number_text number;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(number.text, sizeof number.text, format, arguments);
    va_end(arguments);
    return number;
}

// A member times `scale`, to about three digits; or "-" if there is none.
static number_text figure(const json_object *row, const char *key, double scale) {
    double value = js_number(row, key) * scale;
    return js_get(row, key) ? spell("%.*f",
                                    value >= 100  ? 0
                                    : value >= 10 ? 1
                                                  : 2,
                                    value)
                            : spell("-");
}

static number_text percentage(const json_object *row, const char *key, double whole) {
    return js_get(row, key) && whole > 0 ? spell("%.0f%%", 100 * js_number(row, key) / whole)
                                         : spell("-");
}

static number_text rounded(const json_object *row, const char *key) {
    return js_get(row, key) ? format_rounded(js_number(row, key)) : spell("-");
}

static char *remarks(const json_object *row) {
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    if (js_get(row, "times_slower"))
        g_strv_builder_add(parts, spell("%.1f times as long", js_number(row, "times_slower")).text);
    if (js_get(row, "change"))
        g_strv_builder_add(parts,
                           spell("%+.0f%% on baseline", 100 * js_number(row, "change")).text);
    if (js_flag(row, "slower"))
        g_strv_builder_add(parts, "SLOWER");
    if (js_flag(row, "noisy"))
        g_strv_builder_add(parts, "noisy");
    g_auto(GStrv) all = g_strv_builder_end(parts);
    return all[0] ? g_strjoinv(", ", all) : NULL;
}

static void print_table(const GPtrArray *table) {
    putchar('\n');
    text_table_print(table, stdout);
}

static void print_measurements(const json_object *rows) {
    g_autoptr(GPtrArray) table = text_table_new();
    text_table_add(table, "workload", "engine", "threads", "median µs", "spread", "per second",
                   "ns/vertex", "efficiency", NULL);
    for (size_t i = 0; i < js_length(rows); i++) {
        const json_object *row = js_at(rows, i);
        g_autofree char *remark = remarks(row);
        text_table_add(table, js_text(row, "workload"), js_text(row, "engine"),
                       rounded(row, "threads").text, figure(row, "median_ns", 1e-3).text,
                       percentage(row, "spread", 1).text, rounded(row, "per_second").text,
                       figure(row, "ns_per_vertex", 1).text, percentage(row, "efficiency", 1).text,
                       remark, NULL);
    }
    print_table(table);
}

static double total_ns(const json_object *rows) {
    double total = 0;
    for (size_t i = 0; i < js_length(rows); i++)
        total += js_number(js_at(rows, i), "ns");
    return total;
}

static void print_stages(const json_object *rows) {
    g_autoptr(GPtrArray) table = text_table_new();
    text_table_add(table, "stage of a random pose", "µs (timed)", "share", "points (counted)",
                   "keyforms (counted)", NULL);
    double total = total_ns(rows);
    for (size_t i = 0; i < js_length(rows); i++) {
        const json_object *row = js_at(rows, i);
        text_table_add(table, js_text(row, "name"), figure(row, "ns", 1e-3).text,
                       percentage(row, "ns", total).text, rounded(row, "points").text,
                       rounded(row, "keyforms").text, NULL);
    }
    print_table(table);
}

static void print_objects(const json_object *rows, size_t top) {
    g_autoptr(GPtrArray) table = text_table_new();
    text_table_add(table, "costliest objects", "kind", "µs (timed)", "share", "points (counted)",
                   "keyforms (counted)", "depth", NULL);
    double total = total_ns(rows);
    for (size_t i = 0; i < MIN(top, js_length(rows)); i++) {
        const json_object *row = js_at(rows, i);
        text_table_add(table, js_text(row, "id"), js_text(row, "kind"),
                       figure(row, "ns", 1e-3).text, percentage(row, "ns", total).text,
                       rounded(row, "points").text, rounded(row, "keyforms").text,
                       rounded(row, "depth").text, NULL);
    }
    print_table(table);
}

static void print_drawing(const json_object *counts) {
    g_autoptr(GPtrArray) table = text_table_new();
    text_table_add(table, "a frame (counted)", "triangles", "pixels", "overdraw", "mask sets",
                   "spent on masks", "layers", NULL);
    text_table_add(table, "mean", rounded(counts, "triangles").text,
                   rounded(counts, "covered_pixels").text, figure(counts, "overdraw", 1).text,
                   rounded(counts, "mask_sets").text, percentage(counts, "mask_share", 1).text,
                   rounded(counts, "layers").text, NULL);
    print_table(table);
}

static void print_facts(const json_object *entry) {
    g_autofree char *rig = g_format_size(js_count(entry, "rig_bytes"));
    g_autofree char *instance = g_format_size(js_count(entry, "instance_bytes"));
    g_autofree char *textures = g_format_size(js_count(entry, "texture_bytes"));
    printf("%zu vertices in %zu drawables; loads in %s ms; holds %s, and %s for each thread\n",
           js_count(entry, "vertices"), js_count(entry, "drawables"),
           figure(entry, "load_ns", 1e-6).text, rig, instance);
    if (js_get(entry, "texture_ns"))
        printf("textures decode in %s ms and hold %s\n", figure(entry, "texture_ns", 1e-6).text,
               textures);
    const json_object *skipped = js_get(entry, "skipped");
    for (size_t i = 0; i < js_length(skipped); i++)
        printf("has nothing for the %s workload\n", js_string(js_at(skipped, i)));
}

void profile_print_model(const json_object *entry, const json_object *measurements, size_t top) {
    putchar('\n');
    say_line(stdout, STYLE_STRONG, "%s", js_text(entry, "model"));
    if (js_get(entry, "error"))
        say_line(stdout, STYLE_BAD, "error: %s", js_text(entry, "error"));
    if (js_get(entry, "load_ns"))
        print_facts(entry);
    if (js_length(measurements) > 0)
        print_measurements(measurements);
    if (js_get(entry, "stages"))
        print_stages(js_get(entry, "stages"));
    if (js_get(entry, "objects") && top > 0)
        print_objects(js_get(entry, "objects"), top);
    if (js_get(entry, "drawing"))
        print_drawing(js_get(entry, "drawing"));
    fflush(stdout);
}

void profile_print_library(const json_object *profile) {
    const json_object *models = js_get(profile, "models");
    const json_object *rows = js_get(profile, "measurements");
    g_autoptr(GPtrArray) table = text_table_new();
    text_table_add(table, "on one thread", "vertices", "load ms", "random µs", "sweep µs",
                   "motion µs", "frame µs", NULL);
    for (size_t i = 0, next = 0; i < js_length(models); i++) {
        const json_object *entry = js_at(models, i);
        g_autoptr(json_object) medians = json_object_new_object();
        // Measurements follow the order of the models, and each workload's first is ours.
        for (; js_is(js_at(rows, next), "model", js_text(entry, "model")); next++) {
            const json_object *row = js_at(rows, next);
            if (!js_get(medians, js_text(row, "workload")))
                js_set_float(medians, js_text(row, "workload"), js_number(row, "median_ns"));
        }
        text_table_add(table, js_text(entry, "model"), rounded(entry, "vertices").text,
                       figure(entry, "load_ns", 1e-6).text, figure(medians, "random", 1e-3).text,
                       figure(medians, "sweep", 1e-3).text, figure(medians, "motion", 1e-3).text,
                       figure(medians, "frame", 1e-3).text, js_get(entry, "error") ? "error" : NULL,
                       NULL);
    }
    print_table(table);
}
