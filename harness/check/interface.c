// What game code binds to, and the load warnings, as {section: {id: value}} in a readable file.
#include "check/check.h"
#include "explain/cause.h"
#include "store/blob.h"

#include <string.h>

static json_object *describe(const subject *owner, peg_error *error) {
    char *text = peg_model_describe(owner->model, PEG_DESCRIBE_INTERFACE);
    json_object *values = js_parse(text, owner->info->rig_path, error);
    peg_text_free(text);
    for (size_t i = 0; values && i < owner->info->warning_count; i++) {
        const peg_warning *warning = peg_model_warning(owner->model, i);
        js_set_count(js_object_in(values, "warnings"), warning->id, warning->count);
    }
    return values;
}

static void append_value(GString *text, json_object *value) {
    enum { LONGEST = 60 };
    const char *line = value ? js_line(value) : "nothing";
    if (g_utf8_strlen(line, -1) <= LONGEST)
        g_string_append(text, line);
    else
        g_string_append_printf(text, "%.*s...",
                               (int)(g_utf8_offset_to_pointer(line, LONGEST) - line), line);
}

// Names the first field that differs, where the values have fields.
static void append_change(GString *text, json_object *before, json_object *after) {
    JS_EACH (field, js_first(before) ? after : NULL) {
        json_object *old = js_get(before, js_key(field));
        if (!json_object_equal(old, js_value(field))) {
            g_string_append_printf(text, " %s", js_key(field));
            append_change(text, old, js_value(field));
            return;
        }
    }
    g_string_append(text, " changed from ");
    append_value(text, before);
    g_string_append(text, " to ");
    append_value(text, after);
}

static json_object *add_cause(check *self, const char *kind, const char *section, const char *id) {
    findings_fail(&self->found);
    json_object *cause = cause_add(self->found.causes, kind, id, SEEN_IN_DATA);
    js_set_text(cause, "section", section);
    cause_set_file(cause, self->subject, NULL);
    return cause;
}

static void explain_warning(check *self, const char *id, bool is_gone) {
    const char *detail = is_gone ? "is gone" : "";
    for (size_t i = 0; i < self->subject->info->warning_count; i++) {
        const peg_warning *warning = peg_model_warning(self->subject->model, i);
        detail = g_str_equal(warning->id, id) ? warning->message : detail;
    }
    js_set_printf(add_cause(self, "interface", "warnings", id), "message", "the warning %s%s %s",
                  id, is_gone ? "" : ":", detail);
}

static void compare_section(check *self, const char *section, const json_object *before,
                            const json_object *after) {
    bool is_warnings = g_str_equal(section, "warnings");
    g_autoptr(GHashTable) renamed = cause_find_renames(before, after);
    JS_EACH (member, before) {
        const char *id = js_key(member);
        if (json_object_object_get_ex(after, id, NULL))
            continue;
        if (is_warnings)
            explain_warning(self, id, true);
        else
            cause_word_removal(add_cause(self, "removed", section, id), section,
                               g_hash_table_lookup(renamed, id));
    }
    JS_EACH (member, after) {
        const char *id = js_key(member);
        json_object *old = NULL;
        bool existed = json_object_object_get_ex(before, id, &old);
        if (existed && json_object_equal(old, js_value(member)))
            continue;
        if (is_warnings) {
            explain_warning(self, id, false);
        } else if (existed) {
            g_autoptr(GString) text = g_string_new(NULL);
            append_change(text, old, js_value(member));
            js_set_printf(add_cause(self, "interface", section, id), "message", "%s (%s):%s", id,
                          section, text->str);
        } else if (!g_hash_table_contains(renamed, id)) {
            js_set_printf(add_cause(self, "added", section, id), "message", "%s (%s) was added", id,
                          section);
        }
    }
}

static bool compare(check *self, G_GNUC_UNUSED size_t job, G_GNUC_UNUSED toolkit *tools,
                    peg_error *error) {
    const char *name = js_text(self->golden, "file");
    g_auto(peg_bytes) file = {0};
    bool intact = false; // its values count, not its bytes: Git may have changed the line ends
    if (!blob_read(self->subject->golden_folder, name, &file, &intact, error))
        return false;
    g_autoptr(json_object) before = js_parse((const char *)file.data, name, NULL);
    if (!before)
        return blob_fail(name, "is not valid JSON", error);
    g_autoptr(json_object) after = describe(self->subject, error);
    if (!after)
        return false;
    JS_EACH (section, after)
        compare_section(self, js_key(section), js_get(before, js_key(section)), js_value(section));
    JS_EACH (section, before) {
        if (!js_get(after, js_key(section)))
            compare_section(self, js_key(section), js_value(section), NULL);
    }
    return true;
}

static bool record(check *self, G_GNUC_UNUSED size_t job, G_GNUC_UNUSED toolkit *tools,
                   peg_error *error) {
    g_autoptr(json_object) values = describe(self->subject, error);
    if (!values)
        return false;
    g_autofree char *text = g_strconcat(js_pretty(values), "\n", NULL);
    return check_set_file(self->record, blob_write(self->subject->staged_folder, "interface",
                                                   "json", text, strlen(text), error));
}

const check_type interface_check = {
    .flag = CHECK_INTERFACE, .name = "interface", .compare = compare, .record = record};
