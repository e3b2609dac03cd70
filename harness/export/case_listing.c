#include "export/case_listing.h"

#include "common/js.h"
#include "common/terminal.h"
#include "common/text.h"

void listed_case_free(listed_case *entry) {
    g_free(entry->name);
    g_free(entry->skipped);
    g_free(entry->error);
    g_ptr_array_unref(entry->checks);
    g_free(entry);
}

void listed_case_print(const listed_case *entry) {
    say(stdout, STYLE_PLAIN, "%s:%s", entry->model, entry->name);
    if (entry->error)
        say_line(stdout, STYLE_BAD, "  error: %s", entry->error);
    else if (entry->skipped)
        say_line(stdout, STYLE_WARNING, "  skipped: %s", entry->skipped);
    else
        say_line(stdout, STYLE_FAINT, "  %zu frame%s", entry->frames, plural(entry->frames));
}

static void print_item(json_object *item, bool is_first) {
    printf("%s\n  %s", is_first ? "" : ",", js_line(item));
}

void listed_case_print_json(const listed_case *entry, bool is_first) {
    g_autoptr(json_object) item = json_object_new_object();
    js_set_text(item, "model", entry->model);
    js_set_text(item, "case", entry->name);
    js_set_count(item, "frames", entry->frames);
    js_set_text(item, "skipped", entry->skipped);
    js_set_text(item, "error", entry->error);
    for (guint i = 0; i < entry->checks->len; i++)
        js_append_printf(js_array_in(item, "checks"), "%s", (char *)entry->checks->pdata[i]);
    print_item(item, is_first);
}

void listed_path_print_json(const char *path, bool is_first) {
    g_autoptr(json_object) item = js_new_text(path);
    print_item(item, is_first);
}
