// summary.json.
#include "report/summary_json.h"

#include "common/files.h"
#include "report/writers.h"
#include "result/json.h"
#include "result/reader.h"

#include <string.h>

static json_object *group_to_json(const cause_group *group, member_detail detail) {
    json_object *value = json_object_new_object();
    js_set(value, "id", js_new_digest(group->id));
    js_set_text(value, "outcome", outcome_names[group->outcome]);
    js_set_text(value, "message", group->message);
    js_set(value, "cause", NULL);
    if (group->cause) {
        result_cause whole = *group->cause;
        g_autoptr(GPtrArray) none = g_ptr_array_new();
        whole.members = detail == MEMBERS_IN_FULL ? group->members : none;
        whole.member_count = cause_group_member_count(group);
        js_set(value, "cause", cause_to_json(&whole));
        for (guint i = 0; detail == MEMBERS_IN_WORDS && i < group->members->len; i++)
            js_set_text(js_append_object(js_array_in(js_get(value, "cause"), "members")), "message",
                        cause_list_at(group->members, i)->message);
        js_set_text(value, "visibility", visibility_names[group->seen]);
    }
    if (group->measured)
        js_set_flag(value, "measured", true);
    js_set_count(value, "models", group->models);
    js_set_count(value, "cases", group->cases);
    js_set_count(value, "failed_frames", group->failed_frames);
    for (size_t i = 0; i < MIN(group->cases, MAX_EXAMPLES); i++) {
        json_object *example = js_append_object(js_array_in(value, "examples"));
        js_set_text(example, "model", group->examples[i].model);
        js_set_text(example, "case", group->examples[i].case_name);
    }
    return value;
}

json_object *summary_to_json(const run_summary *summary, member_detail detail) {
    const run_header *header = summary->header;
    json_object *value = json_object_new_object();
    js_set_count(value, "pegbar_results", RESULTS_FORMAT);
    js_set_text(value, "run", summary->id.text);
    js_set_flag(value, "complete", header->complete);
    js_set_text(value, "renderer", header->renderer ? header->renderer : "");
    if (run_header_is_diff(header)) {
        js_set_text(js_object_in(value, "diff"), "old", header->old_side);
        js_set_text(js_object_in(value, "diff"), "new", header->new_side);
    }
    js_set_count(value, "status", summary->status);
    js_set_count(value, "models", summary->models);
    js_set_count(value, "cases", summary->cases);
    js_set_count(value, "frames", summary->frames);
    js_set_count(value, "failed_frames", summary->failed_frames);
    js_set_count(value, "within_tolerance", summary->within_tolerance);
    js_set_count(value, "below_fail_on", summary->below_fail_on);
    for (size_t i = 0; i < OUTCOME_COUNT; i++)
        js_set_count(js_object_in(value, "outcomes"), outcome_names[i], summary->outcomes[i]);
    json_object *notices = js_array_in(value, "notices");
    for (guint i = 0; i < summary->notices->len; i++)
        json_object_array_add(notices, js_new_text(summary->notices->pdata[i]));
    json_object *warnings = js_object_in(value, "warnings");
    for (guint i = 0; i < summary->warnings->len; i++) {
        const warning_total *total = &g_array_index(summary->warnings, warning_total, i);
        js_set_text(js_object_in(warnings, total->id), "first", total->first);
        js_set_count(js_object_in(warnings, total->id), "cases", total->cases);
    }
    json_object *groups = js_array_in(value, "groups");
    for (guint i = 0; i < summary->groups->len; i++)
        json_object_array_add(groups, group_to_json(summary->groups->pdata[i], detail));
    if (summary->ungrouped > 0)
        js_set_count(value, "ungrouped", summary->ungrouped);
    coverage_counts_write(js_object_in(value, "coverage_totals"), &summary->coverage);
    return value;
}

void summary_json_print(const run_summary *summary) {
    g_autoptr(json_object) value = summary_to_json(summary, MEMBERS_IN_FULL);
    puts(js_pretty(value));
}

bool summary_json_write(const run_summary *summary, peg_error *error) {
    g_autofree char *path = results_path(summary->folder, "summary.json");
    FILE *stream = stream_open(path, error);
    if (!stream)
        return false;
    // Coverage grows with the library, so it is streamed in before the closing brace.
    g_autoptr(json_object) value = summary_to_json(summary, MEMBERS_IN_FULL);
    const char *text = js_pretty(value);
    fprintf(stream, "%.*s,\n  \"coverage\": [", (int)(strlen(text) - strlen("\n}")), text);
    g_auto(result_reader) journal = result_reader_open(summary->folder, RESULTS_JOURNAL, error);
    const char *separator = "";
    for (const journal_entry *entry; (entry = result_reader_next_entry(&journal));) {
        if (!entry->coverage)
            continue;
        g_autoptr(json_object) coverage = model_coverage_to_json(entry->model, entry->coverage);
        fprintf(stream, "%s\n    %s", separator, js_line(coverage));
        separator = ",";
    }
    fputs("\n  ]\n}\n", stream);
    return stream_close(stream, path, error) && !journal.failed;
}
