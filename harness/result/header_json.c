// The run header as JSON.
#include "result/json.h"
#include "result/json_fields.h"

static void write_manifest(json_object *value, const run_header *header) {
    js_set_text(value, "manifest", header->manifest);
    for (guint i = 0; i < header->expected->len; i++) {
        const header_expectation *entry = &g_array_index(header->expected, header_expectation, i);
        json_object *written = js_append_object(js_array_in(value, "expected"));
        js_set_text(written, "place", entry->place);
        js_set_text(written, "match", entry->match);
        js_set_text(written, "until", entry->until);
        js_set_flag(written, "expired", entry->expired);
    }
    for (guint i = 0; i < header->cases->len; i++) {
        const header_case *spec = &g_array_index(header->cases, header_case, i);
        json_object *written = js_append_object(js_array_in(value, "cases"));
        js_set_count(written, "number", spec->number);
        js_set_text(written, "name", spec->name);
        js_set_text(written, "place", spec->place);
    }
}

static void read_manifest(const json_object *value, run_header *header) {
    header->manifest = get_text(value, "manifest");
    for (size_t i = 0; i < js_length(js_get(value, "expected")); i++) {
        const json_object *stored = js_at(js_get(value, "expected"), i);
        header_expectation entry = {g_strdup(js_text(stored, "place")),
                                    g_strdup(js_text(stored, "match")), get_text(stored, "until"),
                                    js_flag(stored, "expired")};
        g_array_append_val(header->expected, entry);
    }
    for (size_t i = 0; i < js_length(js_get(value, "cases")); i++) {
        const json_object *stored = js_at(js_get(value, "cases"), i);
        header_case spec = {js_count(stored, "number"), g_strdup(js_text(stored, "name")),
                            g_strdup(js_text(stored, "place"))};
        g_array_append_val(header->cases, spec);
    }
}

json_object *run_header_to_json(const run_header *header) {
    json_object *value = json_object_new_object();
    js_set_count(value, "pegbar_results", RESULTS_FORMAT);
    js_set(value, "plan", js_new_digest(header->plan));
    js_set_count(value, "shard", header->shard);
    js_set_count(value, "shards", header->shards);
    js_set_text(value, "renderer", header->renderer);
    js_set_text(value, "renderer_version", header->renderer_version);
    js_set(value, "goldens", header->goldens ? js_new_text(header->goldens) : NULL);
    js_set_flag(value, "goldens_named", header->goldens_named);
    put_digest(value, "goldens_digest", header->goldens_digest);
    put_texts(value, "bases", header->bases);
    js_set_flag(value, "may_be_empty", header->may_be_empty);
    js_set_flag(value, "whole", header->whole);
    put_texts(value, "notices", header->notices);
    write_manifest(value, header);
    js_set_text(value, "command", header->command);
    if (run_header_is_diff(header)) {
        js_set_text(js_object_in(value, "diff"), "old", header->old_side);
        js_set_text(js_object_in(value, "diff"), "new", header->new_side);
        js_set_flag(value, "nothing_compared", header->nothing_compared);
    }
    put_flag(value, "superseded", header->superseded);
    js_set_flag(value, "complete", header->complete);
    return value;
}

run_header *run_header_from_json(const json_object *value) {
    run_header *header = run_header_new();
    header->plan = get_digest(value, "plan");
    header->shard = js_count(value, "shard");
    header->shards = MAX(js_count(value, "shards"), 1);
    header->renderer = get_text(value, "renderer");
    header->renderer_version = get_text(value, "renderer_version");
    header->goldens = get_text(value, "goldens");
    header->goldens_named = js_flag(value, "goldens_named");
    header->goldens_digest = get_digest(value, "goldens_digest");
    get_texts(value, "bases", header->bases);
    header->may_be_empty = js_flag(value, "may_be_empty");
    header->whole = js_flag(value, "whole");
    get_texts(value, "notices", header->notices);
    read_manifest(value, header);
    header->command = get_text(value, "command");
    if (js_get(value, "diff")) {
        header->old_side = g_strdup(js_text(js_get(value, "diff"), "old"));
        header->new_side = g_strdup(js_text(js_get(value, "diff"), "new"));
    }
    header->nothing_compared = js_flag(value, "nothing_compared");
    header->superseded = js_flag(value, "superseded");
    header->complete = js_flag(value, "complete");
    return header;
}
