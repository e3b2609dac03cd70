#include "lint/output_json.h"

#include <math.h>

void lint_fill_finding(json_object *entry, const lint_finding *finding) {
    js_set_text(entry, "id", finding->id);
    js_set_text(entry, "severity", severity_names[finding->severity]);
    js_set_text(entry, "message", finding->messages->pdata[0]);
    js_set_text(entry, "fix", finding->fix);
    js_set_count(entry, "count", finding_count(finding));
    for (guint i = 0; i < finding->messages->len; i++)
        js_append_printf(js_array_in(entry, "occurrences"), "%s",
                         (char *)finding->messages->pdata[i]);
}

void lint_fill_atlas(json_object *entry, const atlas_use *atlas) {
    js_set_text(entry, "texture", atlas->id);
    js_set_count(entry, "width", (size_t)atlas->width);
    js_set_count(entry, "height", (size_t)atlas->height);
    js_set_float(entry, "share", round(atlas->share * 1000) / 1000);
}

void lint_print_json_start(void) {
    fputs("{\n  \"findings\": [", stdout);
}

void lint_print_json(const lint_result *result, const lint_totals *totals, GString *atlases) {
    for (guint i = 0; i < result->findings->len; i++) {
        g_autoptr(json_object) entry = json_object_new_object();
        js_set_text(entry, "model", result->key);
        lint_fill_finding(entry, &g_array_index(result->findings, lint_finding, i));
        printf("%s\n    %s", totals->printed + i == 0 ? "" : ",", js_line(entry));
    }
    for (guint i = 0; i < result->atlases->len; i++) {
        g_autoptr(json_object) entry = json_object_new_object();
        js_set_text(entry, "model", result->key);
        lint_fill_atlas(entry, &g_array_index(result->atlases, atlas_use, i));
        g_string_append_printf(atlases, "%s\n    %s", atlases->len == 0 ? "" : ",", js_line(entry));
    }
}

void lint_print_json_totals(const lint_totals *totals, const GString *atlases, exit_status status) {
    fputs("\n  ],\n  \"atlases\": [", stdout);
    fputs(atlases->str, stdout);
    const size_t *found = totals->found;
    printf("\n  ],\n  \"severities\": {\"note\": %zu, \"warning\": %zu, \"severe\": %zu},\n"
           "  \"silenced\": %zu,\n  \"models\": %zu,\n  \"status\": %d\n}\n",
           found[PEG_NOTE], found[PEG_WARNING], found[PEG_SEVERE], totals->silenced, totals->models,
           (int)status);
}
