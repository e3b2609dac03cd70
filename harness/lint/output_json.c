#include "common/js.h"
#include "lint/output.h"

void lint_print_json_start(void) {
    fputs("{\n  \"findings\": [", stdout);
}

void lint_print_json(const char *key, const lint_finding *finding, bool is_first) {
    g_autoptr(json_object) entry = json_object_new_object();
    js_set_text(entry, "model", key);
    js_set_text(entry, "id", finding->id);
    js_set_text(entry, "severity", severity_names[finding->severity]);
    js_set_text(entry, "message", finding->message);
    js_set_text(entry, "fix", finding->fix);
    js_set_count(entry, "count", finding->count);
    printf("%s\n    %s", is_first ? "" : ",", js_line(entry));
}

void lint_print_json_totals(const lint_totals *totals, exit_status status) {
    const size_t *found = totals->found;
    printf("\n  ],\n  \"severities\": {\"note\": %zu, \"warning\": %zu, \"severe\": %zu},\n"
           "  \"silenced\": %zu,\n  \"models\": %zu,\n  \"status\": %d\n}\n",
           found[PEG_NOTE], found[PEG_WARNING], found[PEG_SEVERE], totals->silenced, totals->models,
           (int)status);
}
