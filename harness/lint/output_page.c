// One file with the pictures in it, so that it can be sent.
#include "common/files.h"
#include "common/output.h"
#include "common/page.h"
#include "lint/output_json.h"

extern const char embedded_common_page_base_css[], embedded_common_page_elements_js[];
extern const char embedded_lint_page_page_html[], embedded_lint_page_page_css[],
    embedded_lint_page_lint_js[];

bool lint_page_open(lint_page *page, const char *path, const GPtrArray *notices, peg_error *error) {
    if (!(page->stream = output_open(path, error)))
        return false;
    page->rest = page_write_up_to(page->stream, embedded_lint_page_page_html, "/*@style*/");
    fputs(embedded_common_page_base_css, page->stream);
    fputs(embedded_lint_page_page_css, page->stream);
    page->rest = page_write_up_to(page->stream, page->rest, "/*@data*/");
    g_autoptr(json_object) texts = json_object_new_array();
    for (guint i = 0; i < notices->len; i++)
        js_append_printf(texts, "%s", (char *)notices->pdata[i]);
    page_write_json(page->stream, "{\"notices\":", texts);
    fputs(",\"models\":[", page->stream);
    return true;
}

void lint_page_add(const lint_page *page, const lint_result *result, bool is_first) {
    g_autoptr(json_object) entry = json_object_new_object();
    js_set_text(entry, "model", result->key);
    js_set_count(entry, "silenced", result->silenced);
    json_object *findings = js_array_in(entry, "findings");
    for (guint i = 0; i < result->findings->len; i++)
        lint_fill_finding(js_append_object(findings),
                          &g_array_index(result->findings, lint_finding, i));
    json_object *atlases = js_array_in(entry, "atlases");
    for (guint i = 0; i < result->atlases->len; i++)
        lint_fill_atlas(js_append_object(atlases), &g_array_index(result->atlases, atlas_use, i));
    if (result->portrait.data && result->findings->len > 0) {
        g_autofree char *encoded = g_base64_encode(result->portrait.data, result->portrait.size);
        js_set_printf(entry, "portrait", "data:image/png;base64,%s", encoded);
    }
    page_write_json(page->stream, is_first ? "\n" : ",\n", entry);
}

bool lint_page_close(const lint_page *page, const char *path, peg_error *error) {
    fputs("]}", page->stream);
    const char *rest = page_write_up_to(page->stream, page->rest, "/*@script*/");
    fputs(embedded_common_page_elements_js, page->stream);
    fputs(embedded_lint_page_lint_js, page->stream);
    fputs(rest, page->stream);
    return stream_close(page->stream, path, error);
}
