#include "profile/json.h"

#include "common/js.h"
#include "common/page.h"

#include <math.h>
#include <string.h>

static void set_if_measured(json_object *object, const char *key, double value) {
    if (!isnan(value))
        js_set_float(object, key, value);
}

static void write_timing(const model_profile *profile, const timing *row, json_object *out) {
    timing_fields fields;
    timing_list_fields(profile, row, &fields);
    for (size_t i = 0; i < G_N_ELEMENTS(fields.all); i++) {
        const timing_field *field = &fields.all[i];
        if (field->type == FIELD_TEXT)
            js_set_text(out, field->name, field->text);
        else if (field->type == FIELD_COUNT)
            js_set_count(out, field->name, (size_t)field->number);
        else if (field->type == FIELD_NUMBER)
            js_set_float(out, field->name, field->number);
        else if (field->type == FIELD_FLAG)
            js_set_flag(out, field->name, field->number != 0);
    }
}

// As text, a library's objects take a tenth of the memory that they take as a tree.
static json_object *costs_as_text(const model_profile *profile, const GArray *costs) {
    g_autoptr(json_object) rows = json_object_new_array();
    for (guint i = 0; i < costs->len; i++) {
        const cost *one = &g_array_index(costs, cost, i);
        json_object *row = js_append_object(rows);
        js_set_text(row, "kind", model_profile_text(profile, one->kind));
        js_set_text(row, "id", model_profile_text(profile, one->id));
        js_set_text(row, "name", model_profile_text(profile, one->name));
        js_set_float(row, "ns", one->ns);
        js_set_float(row, "points", one->points);
        js_set_float(row, "keyforms", one->keyforms);
        if (!one->kind)
            continue;
        js_set_count(row, "index", one->index);
        if (one->parent != PEG_NONE)
            js_set_count(row, "parent", one->parent);
        js_set_count(row, "depth", one->depth);
        js_set_float(row, "total_ns", one->total_ns);
    }
    json_object *stand_in = json_object_new_array();
    json_object_set_serializer(stand_in, json_object_userdata_to_json_string, strdup(js_line(rows)),
                               json_object_free_userdata);
    return stand_in;
}

static void write_drawing(const drawing_counts *counts, json_object *out) {
    js_set_float(out, "triangles", counts->triangles);
    js_set_float(out, "covered_pixels", counts->covered_pixels);
    js_set_float(out, "fragments", counts->fragments);
    js_set_float(out, "mask_fragments", counts->mask_fragments);
    js_set_float(out, "mask_sets", counts->mask_sets);
    js_set_float(out, "layers", counts->layers);
    js_set_float(out, "overdraw", counts->overdraw);
    js_set_float(out, "mask_share", counts->mask_share);
}

static void write_budget(frame_budget budget, json_object *out) {
    js_set_count(out, "threads", (size_t)budget.threads);
    if (isfinite(budget.deformed))
        js_set_count(out, "deformed", (size_t)budget.deformed);
    if (isfinite(budget.drawn))
        js_set_count(out, "drawn", (size_t)budget.drawn);
}

static void write_model(const model_profile *profile, json_object *out) {
    const model_figures *figures = &profile->figures;
    js_set_text(out, "model", model_profile_text(profile, figures->key));
    js_set_text(out, "error", model_profile_text(profile, figures->error));
    if (!figures->is_loaded)
        return;
    js_set_count(out, "vertices", figures->vertices);
    js_set_count(out, "drawables", figures->drawables);
    js_set_float(out, "load_ns", figures->load_ns);
    js_set_count(out, "rig_bytes", figures->rig_bytes);
    js_set_count(out, "instance_bytes", figures->instance_bytes);
    if (!isnan(figures->texture_ns)) {
        js_set_float(out, "texture_ns", figures->texture_ns);
        js_set_count(out, "texture_bytes", figures->texture_bytes);
    }
    set_if_measured(out, "curves_ns", figures->curves_ns);
    set_if_measured(out, "physics_ns", figures->physics_ns);
    for (workload work = 0; work < WORKLOAD_COUNT; work++) {
        if (figures->skipped[work])
            js_append_printf(js_array_in(out, "skipped"), "%s", workload_names[work]);
    }
    frame_budget budget = model_profile_budget(profile);
    if (budget.threads > 0)
        write_budget(budget, js_object_in(out, "at_60_hz"));
    for (guint i = 0; i < profile->simd_timings->len; i++) {
        const simd_timing *set = &g_array_index(profile->simd_timings, simd_timing, i);
        json_object *row = js_append_object(js_array_in(out, "instruction_sets"));
        js_set_text(row, "simd", peg_simd_name(set->simd));
        set_if_measured(row, "random_ns", set->random_ns);
        set_if_measured(row, "frame_ns", set->frame_ns);
    }
    if (profile->stages->len > 0) {
        js_set(out, "stages", costs_as_text(profile, profile->stages));
        js_set(out, "objects", costs_as_text(profile, profile->objects));
    }
    if (figures->is_drawn)
        write_drawing(&figures->drawing, js_object_in(out, "drawing"));
}

static void write_machine(const host_info *host, json_object *out) {
    js_set_text(out, "cpu", host->cpu);
    js_set_count(out, "cores", host->cores);
    js_set_text(out, "simd", host->simd);
    js_set_text(out, "compiler", host->compiler);
    js_set_text(out, "pegbar", host->pegbar);
    js_set_text(out, "core", host->core);
    js_set_text(out, "osmesa", host->osmesa);
}

static json_object *profile_to_json(const library_profile *profile) {
    json_object *out = json_object_new_object();
    write_machine(&profile->machine, js_object_in(out, "machine"));
    json_object *measurements = js_array_in(out, "measurements");
    json_object *models = js_array_in(out, "models");
    for (guint i = 0; i < profile->models->len; i++) {
        const model_profile *model = profile->models->pdata[i];
        write_model(model, js_append_object(models));
        for (guint k = 0; k < model->timings->len; k++)
            write_timing(model, &g_array_index(model->timings, timing, k),
                         js_append_object(measurements));
    }
    js_set_count(out, "repeats", profile->repeats);
    js_set_count(out, "peak_memory_bytes", profile->peak_memory_bytes);
    json_object *warnings = js_array_in(out, "warnings");
    for (guint i = 0; i < profile->warnings->len; i++)
        js_append_printf(warnings, "%s", (const char *)profile->warnings->pdata[i]);
    return out;
}

void profile_print_json(const library_profile *profile) {
    g_autoptr(json_object) all = profile_to_json(profile);
    puts(js_pretty(all));
}

void profile_write_page_data(FILE *stream, const library_profile *profile) {
    g_autoptr(json_object) all = profile_to_json(profile);
    page_write_json(stream, "", all);
}

static host_info read_machine(const json_object *host) {
    return (host_info){.cpu = g_strdup(js_text(host, "cpu")),
                       .simd = g_strdup(js_text(host, "simd")),
                       .compiler = g_strdup(js_text(host, "compiler")),
                       .pegbar = g_strdup(js_text(host, "pegbar")),
                       .cores = js_count(host, "cores"),
                       .core = js_get(host, "core") ? g_strdup(js_text(host, "core")) : NULL,
                       .osmesa = js_get(host, "osmesa") ? g_strdup(js_text(host, "osmesa")) : NULL};
}

bool profile_read_baseline(const char *path, baseline *earlier, peg_error *error) {
    g_autoptr(json_object) all = js_read(path, error);
    if (!all)
        return false;
    const json_object *measurements = js_get(all, "measurements");
    if (js_length(measurements) == 0)
        return FAIL(error, PEG_ERROR_FORMAT,
                    "%s: holds no measurements; write a baseline with `pegbar profile --json`",
                    path);
    for (size_t i = 0; i < js_length(measurements); i++) {
        const json_object *row = js_at(measurements, i);
        double median = js_number(row, "median_ns");
        if (!(median > 0 && isfinite(median)))
            return FAIL(error, PEG_ERROR_FORMAT,
                        "%s: measurements[%zu]: median_ns is not a positive number; write the "
                        "baseline again with `pegbar profile --json`",
                        path, i);
        baseline_add(earlier, js_text(row, "model"), js_text(row, "workload"),
                     js_text(row, "engine"), js_count(row, "threads"), js_text(row, "size"),
                     median);
    }
    earlier->machine = read_machine(js_get(all, "machine"));
    return true;
}
