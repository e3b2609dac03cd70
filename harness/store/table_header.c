#include "store/table_header.h"

#include "common/digest.h"
#include "store/snapshot_json.h"

static void clear_event(void *event) {
    g_free(((trace_event *)event)->value);
}

static GArray *new_event_list(void) {
    GArray *events = g_array_new(FALSE, FALSE, sizeof(trace_event));
    g_array_set_clear_func(events, clear_event);
    return events;
}

GArray *trace_events_list(const peg_trace *trace) {
    GArray *events = new_event_list();
    for (size_t i = 0; i < trace->event_count; i++) {
        const peg_event *event = peg_trace_event(trace, i);
        trace_event copy = {event->frame, event->seconds, g_strdup(event->value)};
        g_array_append_val(events, copy);
    }
    return events;
}

static json_object *events_to_json(const GArray *events) {
    json_object *list = json_object_new_array();
    for (guint i = 0; i < events->len; i++) {
        const trace_event *event = &g_array_index(events, trace_event, i);
        json_object *entry = js_append_object(list);
        js_set_count(entry, "frame", event->frame);
        js_set_float(entry, "seconds", event->seconds);
        js_set_text(entry, "value", event->value);
    }
    return list;
}

static GArray *events_from_json(const json_object *list) {
    GArray *events = new_event_list();
    for (size_t i = 0; i < js_length(list); i++) {
        const json_object *entry = js_at(list, i);
        trace_event event = {js_count(entry, "frame"), (float)js_number(entry, "seconds"),
                             g_strdup(js_text(entry, "value"))};
        g_array_append_val(events, event);
    }
    return events;
}

uint64_t trace_events_digest(const GArray *events) {
    g_autoptr(json_object) list = events_to_json(events);
    return hash_text(0, js_line(list));
}

char *table_header_spell(const table_header *header, size_t width, size_t rows) {
    g_autoptr(json_object) value =
        header->snapshot ? snapshot_to_json(header->snapshot) : json_object_new_object();
    for (guint i = 0; header->ids && i < header->ids->len; i++)
        json_object_array_add(js_array_in(value, "ids"), js_new_text(header->ids->pdata[i]));
    if (header->events)
        js_set(value, "events", events_to_json(header->events));
    js_set_count(value, "width", width);
    js_set_count(value, "rows", rows);
    return g_strdup(js_line(value));
}

bool table_header_parse(const char *text, table_header *header, size_t *width, size_t *rows) {
    g_autoptr(json_object) value = js_parse(text, "", NULL);
    *header = (table_header){g_ptr_array_new_with_free_func(g_free),
                             events_from_json(js_get(value, "events")), snapshot_from_json(value)};
    const json_object *ids = js_get(value, "ids");
    for (size_t i = 0; i < js_length(ids); i++)
        g_ptr_array_add(header->ids, g_strdup(js_string(js_at(ids, i))));
    *width = js_count(value, "width");
    *rows = js_count(value, "rows");
    return value != NULL;
}

void table_header_clear(table_header *header) {
    g_clear_pointer(&header->ids, g_ptr_array_unref);
    g_clear_pointer(&header->events, g_array_unref);
    g_clear_pointer(&header->snapshot, snapshot_free);
}
