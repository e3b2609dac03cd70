// The engine describes a model as JSON, in its family's own terms, and this lays out any such tree.
#include "export/contents.h"

#include "common/js.h"
#include "common/terminal.h"
#include "lint/finding.h"

enum { WIDEST_CELL = 40 };

static char *cell_text(json_object *value) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (json_object_is_type(value, json_type_double))
        g_string_printf(text, "%.6g", json_object_get_double(value));
    else if (value && !json_object_is_type(value, json_type_array))
        g_string_assign(text, json_object_is_type(value, json_type_string) ? js_string(value)
                                                                           : js_line(value));
    for (size_t i = 0; i < js_length(value) && text->len <= 4 * WIDEST_CELL; i++) {
        g_autofree char *item = cell_text(js_at(value, i));
        g_string_append_printf(text, "%s%s", i > 0 ? " " : "", item);
    }
    if (json_object_is_type(value, json_type_string) || g_utf8_strlen(text->str, -1) <= WIDEST_CELL)
        return g_strdup(text->str);
    g_autofree char *start = g_utf8_substring(text->str, 0, WIDEST_CELL - 3);
    return g_strconcat(start, "...", NULL);
}

static void print_table(const json_object *rows) {
    g_autoptr(json_object) columns = json_object_new_object();
    for (size_t i = 0; i < js_length(rows); i++) {
        JS_EACH (member, js_at(rows, i)) {
            if (js_value(member))
                js_set(columns, js_key(member), NULL);
        }
    }
    g_autoptr(GPtrArray) table = text_table_new();
    for (size_t i = 0; i <= js_length(rows); i++) {
        g_autoptr(GStrvBuilder) cells = g_strv_builder_new();
        JS_EACH (column, columns) {
            g_autofree char *text = i ? cell_text(js_get(js_at(rows, i - 1), js_key(column)))
                                      : g_strdup(js_key(column));
            g_strv_builder_add(cells, text);
        }
        g_ptr_array_add(table, g_strv_builder_end(cells));
    }
    text_table_print(table, stdout);
}

static bool is_table(const json_object *value) {
    return js_first(js_at(value, 0)) != NULL;
}

static bool holds_a_table(const json_object *row) {
    JS_EACH (member, row) {
        if (is_table(js_value(member)))
            return true;
    }
    return false;
}

// Facts first, then a table for each list of things.
static void print_contents(const json_object *contents, const char *prefix) {
    JS_EACH (member, contents) {
        json_object *value = js_value(member);
        g_autofree char *text = js_first(value) || is_table(value) ? NULL : cell_text(value);
        if (text && *text) {
            say(stdout, STYLE_FAINT, "%s%-*s ", prefix, 20 - (int)MIN(strlen(prefix), 20),
                js_key(member));
            say_line(stdout, STYLE_PLAIN, "%s", text);
        }
    }
    JS_EACH (member, contents) {
        g_autofree char *name = g_strconcat(prefix, js_key(member), " ", NULL);
        if (js_first(js_value(member)))
            print_contents(js_value(member), name);
    }
    JS_EACH (member, contents) {
        g_autofree char *name = g_strconcat(prefix, js_key(member), " ", NULL);
        if (!is_table(js_value(member)))
            continue;
        putchar('\n');
        say_line(stdout, STYLE_GOOD, "%s(%zu)", name, js_length(js_value(member)));
        const json_object *first = js_at(js_value(member), 0);
        if (js_length(js_value(member)) == 1 && holds_a_table(first))
            print_contents(first, "");
        else
            print_table(js_value(member));
    }
}

static json_object *describe(const peg_model *model, peg_error *error) {
    char *text = peg_model_describe(model, PEG_DESCRIBE_CONTENTS);
    json_object *contents = js_parse(text, peg_model_get_info(model)->rig_path, error);
    peg_text_free(text);
    if (!contents)
        return NULL;
    json_object *warnings = json_object_new_array();
    js_set(contents, "warnings", warnings);
    const peg_warning *warning = NULL;
    for (size_t i = 0; (warning = peg_model_warning(model, i)); i++) {
        json_object *entry = js_append_object(warnings);
        js_set_text(entry, "id", warning->id);
        js_set_text(entry, "severity", severity_names[warning->severity]);
        js_set_count(entry, "count", warning->count);
        js_set_text(entry, "message", warning->message);
    }
    return contents;
}

static bool print(json_object *contents, bool as_json) {
    if (contents && as_json)
        puts(js_pretty(contents));
    else if (contents)
        print_contents(contents, "");
    return contents != NULL;
}

bool contents_print(const peg_model *model, bool as_json, peg_error *error) {
    g_autoptr(json_object) contents = describe(model, error);
    return print(contents, as_json);
}

bool contents_print_picture(peg_loader *loader, const char *path, bool as_json, peg_error *error) {
    char *text = NULL;
    if (!peg_loader_read_picture(loader, path, NULL, &text, error))
        return false;
    g_autoptr(json_object) contents = js_parse(text, path, error);
    peg_text_free(text);
    return print(contents, as_json);
}
