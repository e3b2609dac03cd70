// Journal entries as JSON.
#include "result/json.h"
#include "result/json_fields.h"

static const char *const state_names[] = {"started", "finished", "stopped", "failed earlier", NULL};

void coverage_counts_write(json_object *value, const coverage_counts *counts) {
    js_set_count(value, "keyforms", counts->keyforms);
    js_set_count(value, "keyforms_exercised", counts->keyforms_exercised);
    js_set_count(value, "drawables", counts->drawables);
    js_set_count(value, "drawables_seen", counts->drawables_seen);
}

json_object *model_coverage_to_json(const char *model, const model_coverage *coverage) {
    json_object *value = json_object_new_object();
    js_set_text(value, "model", model);
    json_object *unexercised = js_array_in(value, "unexercised");
    for (guint i = 0; i < coverage->unexercised->len; i++) {
        const unexercised_object *object =
            &g_array_index(coverage->unexercised, unexercised_object, i);
        json_object *entry = js_append_object(unexercised);
        js_set_text(entry, "object", object->object);
        js_set_count(entry, "keyforms", object->keyforms);
        js_set_count(entry, "exercised", object->exercised);
    }
    js_array_in(value, "never_seen");
    put_texts(value, "never_seen", coverage->never_seen);
    coverage_counts_write(value, &coverage->counts);
    return value;
}

static model_coverage *read_coverage(const json_object *value) {
    model_coverage *coverage = model_coverage_new();
    for (size_t i = 0; i < js_length(js_get(value, "unexercised")); i++) {
        const json_object *entry = js_at(js_get(value, "unexercised"), i);
        unexercised_object object = {g_strdup(js_text(entry, "object")),
                                     js_count(entry, "keyforms"), js_count(entry, "exercised")};
        g_array_append_val(coverage->unexercised, object);
    }
    get_texts(value, "never_seen", coverage->never_seen);
    coverage->counts =
        (coverage_counts){js_count(value, "keyforms"), js_count(value, "keyforms_exercised"),
                          js_count(value, "drawables"), js_count(value, "drawables_seen")};
    return coverage;
}

static void put_numbers(json_object *value, const char *key, const GArray *numbers) {
    json_object *list = js_array_in(value, key);
    for (guint i = 0; i < numbers->len; i++)
        json_object_array_add(list, json_object_new_uint64(g_array_index(numbers, size_t, i)));
}

static void get_numbers(const json_object *value, const char *key, GArray *numbers) {
    for (size_t i = 0; i < js_length(js_get(value, key)); i++) {
        size_t number = json_object_get_uint64(js_at(js_get(value, key), i));
        g_array_append_val(numbers, number);
    }
}

json_object *journal_entry_to_json(const journal_entry *entry) {
    json_object *value = json_object_new_object();
    if (entry->state == MODEL_FINISHED || entry->state == MODEL_STOPPED)
        put_numbers(value, "applied", entry->applied);
    if (entry->inputs)
        put_numbers(value, "applied_places", entry->applied_places);
    if (entry->lacks_values)
        js_set_flag(value, "lacks_values", true);
    put_texts(value, "failed_cases", entry->failed_cases);
    put_digest(value, "stamp", entry->stamp);
    put_digest(value, "checked", entry->checked);
    put_digest(value, "inputs", entry->inputs);
    put_digest(value, "goldens", entry->goldens);
    if (entry->coverage)
        js_set(value, "coverage", model_coverage_to_json(entry->model, entry->coverage));
    for (guint i = 0; i < entry->times->len; i++) {
        const case_time *time = &g_array_index(entry->times, case_time, i);
        js_set_count(js_object_in(value, "milliseconds"), time->name, time->milliseconds);
    }
    js_set_text(value, "model", entry->model);
    js_set_text(value, "state", state_names[entry->state]);
    return value;
}

journal_entry *journal_entry_from_json(const json_object *value) {
    journal_entry *entry =
        journal_entry_new(js_text(value, "model"),
                          (model_state)get_choice(value, "state", state_names, MODEL_STOPPED));
    get_numbers(value, "applied", entry->applied);
    get_numbers(value, "applied_places", entry->applied_places);
    get_texts(value, "failed_cases", entry->failed_cases);
    entry->lacks_values = js_flag(value, "lacks_values");
    entry->stamp = get_digest(value, "stamp");
    entry->checked = get_digest(value, "checked");
    const json_object *times = js_get(value, "milliseconds");
    JS_EACH (member, times)
        journal_entry_add_time(entry, js_key(member), js_count(times, js_key(member)));
    entry->inputs = get_digest(value, "inputs");
    entry->goldens = get_digest(value, "goldens");
    if (js_get(value, "coverage"))
        entry->coverage = read_coverage(js_get(value, "coverage"));
    return entry;
}
