#include "store/interface.h"

#include "common/id_table.h"
#include "common/js.h"
#include "store/blob.h"

#include <string.h>

typedef struct interface_entry {
    char *id;
    json_object *value;
} interface_entry;

// The warnings of loading that format 1 counts. A later one must not fail its goldens.
static const char *const counted_warnings[] = {"bone-missing",
                                               "bone-parent-missing",
                                               "clip-index",
                                               "dangling-reference",
                                               "display-names-unreadable",
                                               "effect-bone-missing",
                                               "effect-unsupported",
                                               "many-mask-groups",
                                               "material-missing",
                                               "missing-file",
                                               "missing-sound",
                                               "missing-texture",
                                               "moc3-big-endian",
                                               "pose-unknown-part",
                                               "reference-backslash",
                                               "reference-case",
                                               "reference-unicode",
                                               "spare-bytes",
                                               "unknown-mod",
                                               "unknown-render-state",
                                               "unlisted-expression",
                                               "unlisted-motion",
                                               "unlisted-physics",
                                               "unlisted-pose",
                                               "unlisted-search-limit",
                                               "unused-texture",
                                               "uv-not-finite",
                                               NULL};

static json_object *describe(const peg_model *model, peg_error *error) {
    char *text = peg_model_describe(model, PEG_DESCRIBE_INTERFACE);
    json_object *values = js_parse(text, peg_model_get_info(model)->rig_path, error);
    peg_text_free(text);
    const peg_warning *warning = NULL;
    for (size_t i = 0; values && (warning = peg_model_warning(model, i)); i++) {
        if (g_strv_contains(counted_warnings, warning->id))
            js_set_count(js_object_in(values, INTERFACE_WARNINGS), warning->id, warning->count);
    }
    return values;
}

char *interface_save(const peg_model *model, const char *folder, peg_error *error) {
    g_autoptr(json_object) values = describe(model, error);
    if (!values)
        return NULL;
    g_autofree char *text = g_strconcat(js_pretty(values), "\n", NULL);
    return blob_write(folder, "interface", "json", text, strlen(text), error);
}

static void clear_change(void *item) {
    interface_change *change = item;
    g_free(change->section);
    g_free(change->id);
    g_free(change->renamed_to);
    g_strfreev(change->fields);
    g_free(change->before);
    g_free(change->after);
}

static interface_change *add_change(GArray *changes, interface_event event, const char *section,
                                    const char *id) {
    interface_change added = {.event = event, .section = g_strdup(section), .id = g_strdup(id)};
    g_array_append_val(changes, added);
    return &g_array_index(changes, interface_change, changes->len - 1);
}

static const char *first_differing_field(const json_object *before, const json_object *after) {
    JS_EACH (field, js_first(before) ? after : NULL) {
        if (!json_object_equal(js_get(before, js_key(field)), js_value(field)))
            return js_key(field);
    }
    return NULL;
}

static void locate_difference(interface_change *change, json_object *before, json_object *after) {
    g_autoptr(GStrvBuilder) fields = g_strv_builder_new();
    for (const char *field; (field = first_differing_field(before, after));) {
        g_strv_builder_add(fields, field);
        before = js_get(before, field);
        after = js_get(after, field);
    }
    change->fields = g_strv_builder_end(fields);
    change->before = before ? g_strdup(js_line(before)) : NULL;
    change->after = after ? g_strdup(js_line(after)) : NULL;
}

// A number that was read back may be whole, where json-c holds today's as a double.
static bool are_alike(json_object *a, json_object *b) {
    if (json_object_is_type(a, json_type_double) || json_object_is_type(b, json_type_double))
        return (float)json_object_get_double(a) == (float)json_object_get_double(b);
    if (js_length(a) == 0 || js_length(a) != js_length(b))
        return json_object_equal(a, b);
    for (size_t i = 0; i < js_length(a); i++) {
        if (!are_alike(js_at(a, i), js_at(b, i)))
            return false;
    }
    return true;
}

static bool have_like_values(const void *first, const void *second) {
    return are_alike(((const interface_entry *)first)->value,
                     ((const interface_entry *)second)->value);
}

static id_table list_entries(const json_object *section) {
    id_table entries = {0};
    JS_EACH (member, section) {
        interface_entry *entry = id_table_obtain(&entries, js_key(member), sizeof *entry);
        entry->value = js_value(member);
    }
    return entries;
}

static void compare_section(GArray *changes, const char *section, const json_object *old_values,
                            const json_object *new_values) {
    if (json_object_equal((json_object *)old_values, (json_object *)new_values))
        return;
    g_auto(id_table) before = list_entries(old_values);
    g_auto(id_table) after = list_entries(new_values);
    g_autoptr(GHashTable) renamed = id_table_find_renames(&before, &after, have_like_values);
    if (g_str_equal(section, INTERFACE_WARNINGS))
        g_hash_table_remove_all(renamed);
    const interface_entry *entry = NULL;
    for (size_t i = 0; (entry = id_table_at(&before, i)); i++) {
        if (!id_table_find(&after, entry->id))
            add_change(changes, INTERFACE_REMOVED, section, entry->id)->renamed_to =
                g_strdup(g_hash_table_lookup(renamed, entry->id));
    }
    for (size_t i = 0; (entry = id_table_at(&after, i)); i++) {
        const interface_entry *old = id_table_find(&before, entry->id);
        if (old && !json_object_equal(old->value, entry->value))
            locate_difference(add_change(changes, INTERFACE_CHANGED, section, entry->id),
                              old->value, entry->value);
        else if (!old && !g_hash_table_contains(renamed, entry->id))
            add_change(changes, INTERFACE_ADDED, section, entry->id);
    }
}

GArray *interface_compare(const peg_model *model, const char *folder, const char *name,
                          peg_error *error) {
    g_auto(peg_bytes) file = {0};
    bool intact = false; // its values count, not its bytes: Git may have changed the line ends
    if (!blob_read(folder, name, &file, &intact, error))
        return NULL;
    g_autoptr(json_object) before = js_parse((const char *)file.data, name, NULL);
    if (!before) {
        blob_fail(name, "is not valid JSON", error);
        return NULL;
    }
    g_autoptr(json_object) after = describe(model, error);
    if (!after)
        return NULL;
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(interface_change));
    g_array_set_clear_func(changes, clear_change);
    JS_EACH (section, after)
        compare_section(changes, js_key(section), js_get(before, js_key(section)),
                        js_value(section));
    JS_EACH (section, before) {
        if (!js_get(after, js_key(section)))
            compare_section(changes, js_key(section), js_value(section), NULL);
    }
    return changes;
}
