#include "profile/results.h"

#include <math.h>
#include <string.h>

enum { ARRAY_COUNT = 5 };
#define FRAME_AT_60_HZ_NS (1e9 / 60)

static void list_arrays(const model_profile *profile, GArray *arrays[ARRAY_COUNT]) {
    GArray *all[ARRAY_COUNT] = {profile->timings, profile->simd_timings, profile->stages,
                                profile->objects, profile->texts};
    memcpy(arrays, all, sizeof all);
}

model_profile *model_profile_create(const char *key) {
    model_profile *profile = g_new(model_profile, 1);
    *profile = (model_profile){
        .figures = {.load_ns = NAN, .texture_ns = NAN, .curves_ns = NAN, .physics_ns = NAN},
        .timings = g_array_new(FALSE, FALSE, sizeof(timing)),
        .simd_timings = g_array_new(FALSE, FALSE, sizeof(simd_timing)),
        .stages = g_array_new(FALSE, FALSE, sizeof(cost)),
        .objects = g_array_new(FALSE, FALSE, sizeof(cost)),
        .texts = g_array_new(FALSE, FALSE, sizeof(char))};
    profile->figures.key = model_profile_add_text(profile, key);
    return profile;
}

void model_profile_free(model_profile *profile) {
    GArray *arrays[ARRAY_COUNT];
    list_arrays(profile, arrays);
    for (size_t i = 0; i < ARRAY_COUNT; i++)
        g_array_unref(arrays[i]);
    g_free(profile);
}

text_place model_profile_add_text(model_profile *profile, const char *text) {
    if (!text)
        return 0;
    text_place place = profile->texts->len + 1;
    g_array_append_vals(profile->texts, text, (guint)strlen(text) + 1);
    return place;
}

const char *model_profile_text(const model_profile *profile, text_place place) {
    return place ? profile->texts->data + place - 1 : NULL;
}

static GVariant *pack_bytes(const void *data, size_t size) {
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, size, 1);
}

GVariant *model_profile_pack(const model_profile *profile) {
    GArray *arrays[ARRAY_COUNT];
    list_arrays(profile, arrays);
    GVariant *parts[ARRAY_COUNT + 1];
    for (size_t i = 0; i < ARRAY_COUNT; i++)
        parts[i] =
            pack_bytes(arrays[i]->data, arrays[i]->len * g_array_get_element_size(arrays[i]));
    parts[ARRAY_COUNT] = pack_bytes(&profile->figures, sizeof profile->figures);
    return g_variant_new_tuple(parts, G_N_ELEMENTS(parts));
}

model_profile *model_profile_unpack(GVariant *packed) {
    model_profile *profile = model_profile_create(NULL);
    GArray *arrays[ARRAY_COUNT];
    list_arrays(profile, arrays);
    for (size_t i = 0; i < ARRAY_COUNT; i++) {
        g_autoptr(GVariant) part = g_variant_get_child_value(packed, i);
        g_array_append_vals(arrays[i], g_variant_get_data(part),
                            (guint)g_variant_get_size(part) / g_array_get_element_size(arrays[i]));
    }
    g_autoptr(GVariant) figures = g_variant_get_child_value(packed, ARRAY_COUNT);
    g_assert(g_variant_get_size(figures) == sizeof profile->figures);
    g_variant_store(figures, &profile->figures);
    return profile;
}

const timing *model_profile_timing(const model_profile *profile, workload work, bool most_threads) {
    const timing *found = NULL;
    for (guint i = 0; i < profile->timings->len; i++) {
        const timing *row = &g_array_index(profile->timings, timing, i);
        if (row->work == work && isnan(row->times_slower) && (most_threads || !found))
            found = row;
    }
    return found;
}

// Playback was timed on one thread, and is taken to share out as well as the poses did.
static double copies_that_fit(const model_figures *figures, const timing *row) {
    if (!row)
        return NAN;
    double playback_ns = fmax(figures->curves_ns, 0) + fmax(figures->physics_ns, 0);
    return floor(FRAME_AT_60_HZ_NS / (row->median_ns + playback_ns / row->speedup));
}

frame_budget model_profile_budget(const model_profile *profile) {
    const timing *motion = model_profile_timing(profile, WORKLOAD_MOTION, true);
    const timing *posed = motion ? motion : model_profile_timing(profile, WORKLOAD_RANDOM, true);
    const timing *drawn = model_profile_timing(profile, WORKLOAD_FRAME, true);
    const timing *either = posed ? posed : drawn;
    return (frame_budget){either ? either->threads : 0, copies_that_fit(&profile->figures, posed),
                          copies_that_fit(&profile->figures, drawn)};
}

number_text timing_size(const timing *row) {
    number_text size = {""};
    if (row->width > 0)
        g_snprintf(size.text, sizeof size.text, "%dx%d", row->width, row->height);
    return size;
}

static timing_field text_field(const char *name, const char *text) {
    return (timing_field){name, text && *text ? FIELD_TEXT : FIELD_ABSENT, .text = text};
}

static timing_field number_field(const char *name, field_type type, double number) {
    return (timing_field){name, isnan(number) ? FIELD_ABSENT : type, .number = number};
}

void timing_list_fields(const model_profile *profile, const timing *row, timing_fields *fields) {
    fields->size = timing_size(row);
    const timing_field all[] = {
        text_field("model", model_profile_text(profile, profile->figures.key)),
        text_field("workload", workload_names[row->work]),
        text_field("engine", engine_names[row->engine]),
        number_field("threads", FIELD_COUNT, row->threads),
        number_field("poses", FIELD_COUNT, (double)row->poses),
        text_field("size", fields->size.text),
        number_field("median_ns", FIELD_NUMBER, row->median_ns),
        number_field("min_ns", FIELD_NUMBER, row->min_ns),
        number_field("max_ns", FIELD_NUMBER, row->max_ns),
        number_field("cpu_ns", FIELD_NUMBER, row->cpu_ns),
        number_field("spread", FIELD_NUMBER, row->spread),
        number_field("per_second", FIELD_NUMBER, 1e9 / row->median_ns),
        number_field("ns_per_vertex", FIELD_NUMBER,
                     row->median_ns / (double)profile->figures.vertices),
        number_field("speedup", FIELD_NUMBER, row->speedup),
        number_field("efficiency", FIELD_NUMBER, row->speedup / row->threads),
        number_field("times_slower", FIELD_NUMBER, row->times_slower),
        number_field("noisy", FIELD_FLAG, row->noisy),
        number_field("baseline_ns", FIELD_NUMBER, row->baseline_ns),
        number_field("change", FIELD_NUMBER, row->median_ns / row->baseline_ns - 1),
        number_field("slower", FIELD_FLAG, isnan(row->baseline_ns) ? NAN : (float)row->slower),
        number_field("p99_ns", FIELD_NUMBER, row->p99_ns)};
    G_STATIC_ASSERT(sizeof all == sizeof fields->all);
    memcpy(fields->all, all, sizeof all);
}
