#include "explain/cause.h"

#include <string.h>

enum { MAX_CAUSES = 40, MAX_CAUSES_ABOUT_IDS = 2000 };

const char *const cause_kinds[] = {"geometry",  "topology",  "texture", "appearance", "order",
                                   "animation", "interface", "added",   "removed",    "settings",
                                   "engine",    "moved",     NULL};

json_object *cause_add(json_object *causes, const char *kind, const char *object, visibility seen) {
    json_object *cause = js_append_object(causes);
    js_set_text(cause, "kind", kind);
    js_set_text(cause, "object", object);
    cause_set_visibility(cause, seen);
    return cause;
}

visibility cause_visibility(const json_object *cause) {
    visibility seen = SEEN_PLAINLY;
    while (seen > SEEN_IN_DATA && !js_is(cause, "visibility", visibility_names[seen]))
        seen--;
    return seen;
}

void cause_set_visibility(json_object *cause, visibility seen) {
    js_set_text(cause, "visibility", visibility_names[seen]);
}

void cause_combine_visibility(json_object *kept, const json_object *other) {
    bool is_measured = js_flag(other, "measured");
    if (is_measured == js_flag(kept, "measured")) {
        cause_set_visibility(kept, MAX(cause_visibility(kept), cause_visibility(other)));
    } else if (is_measured) {
        cause_set_visibility(kept, cause_visibility(other));
        js_set_flag(kept, "measured", true);
    }
}

void cause_set_file(json_object *cause, const subject *owner, const char *path) {
    g_autofree char *file = plan_relative_path(owner->planned, path ? path : owner->info->rig_path);
    js_set_text(cause, "file", file);
}

static bool is_about_ids(const json_object *cause) {
    return js_is(cause, "kind", "interface") || js_is(cause, "kind", "added") ||
           js_is(cause, "kind", "removed");
}

// Each model spells the path of a texture in its own way, and a compound puts "OWNER:" before the
// ids that a file gives.
static const char *id_in_file(const json_object *cause) {
    const char *id = js_text(cause, "object");
    if (js_is(cause, "object_kind", "texture"))
        return "";
    return !is_about_ids(cause) && strchr(id, ':') ? strchr(id, ':') + 1 : id;
}

char *cause_identity(const json_object *cause) {
    return g_strjoin("\n", js_text(cause, "kind"), id_in_file(cause), js_text(cause, "file"), NULL);
}

void causes_merge(json_object *causes, const json_object *more) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < js_length(causes); i++)
        g_hash_table_insert(known, cause_identity(js_at(causes, i)), js_at(causes, i));
    for (size_t i = 0; i < js_length(more); i++) {
        json_object *cause = js_at(more, i);
        g_autofree char *identity = cause_identity(cause);
        json_object *same = g_hash_table_lookup(known, identity);
        if (!same) {
            json_object_array_add(causes, json_object_get(cause));
            g_hash_table_insert(known, g_steal_pointer(&identity), cause);
            continue;
        }
        cause_combine_visibility(same, cause);
        if (js_get(cause, "pose") && !js_get(same, "pose") && !js_get(same, "time"))
            js_set_text(same, "message", js_text(cause, "message"));
        JS_EACH (field, cause) {
            if (!js_get(same, js_key(field)))
                js_set(same, js_key(field), json_object_get(js_value(field)));
        }
    }
}

static int compare_causes(const void *first, const void *second) {
    const json_object *a = *(json_object *const *)first;
    const json_object *b = *(json_object *const *)second;
    if (cause_visibility(a) != cause_visibility(b))
        return cause_visibility(a) > cause_visibility(b) ? -1 : 1;
    static const char *const measures[] = {"weight", "max_px", "drawable_count"};
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        double difference = js_number(a, measures[i]) - js_number(b, measures[i]);
        if (difference != 0)
            return difference > 0 ? -1 : 1;
    }
    return 0;
}

json_object *causes_ranked(const json_object *causes, bool with_every_id) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (size_t i = 0; i < js_length(causes); i++)
        g_ptr_array_add(all, js_at(causes, i));
    g_ptr_array_sort(all, compare_causes); // stable
    json_object *ranked = json_object_new_array();
    g_autoptr(GHashTable) kinds = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < all->len; i++) {
        json_object *cause = all->pdata[i];
        json_object_object_del(cause, "weight");
        guint most = with_every_id && is_about_ids(cause) ? MAX_CAUSES_ABOUT_IDS : MAX_CAUSES;
        if (g_hash_table_add(kinds, (char *)js_text(cause, "kind")) || i < most)
            json_object_array_add(ranked, json_object_get(cause));
    }
    return ranked;
}

static GPtrArray *members_missing_from(const json_object *object, const json_object *other) {
    GPtrArray *members = g_ptr_array_new();
    JS_EACH (member, object) {
        if (!json_object_object_get_ex(other, js_key(member), NULL))
            g_ptr_array_add(members, member);
    }
    return members;
}

// A number that was read back may be whole, where json-c holds today's as a double.
static bool are_equal(json_object *a, json_object *b) {
    if (json_object_is_type(a, json_type_double) || json_object_is_type(b, json_type_double))
        return (float)json_object_get_double(a) == (float)json_object_get_double(b);
    if (js_length(a) == 0 || js_length(a) != js_length(b))
        return json_object_equal(a, b);
    for (size_t i = 0; i < js_length(a); i++) {
        if (!are_equal(js_at(a, i), js_at(b, i)))
            return false;
    }
    return true;
}

// The only member with this value, or NULL.
static struct lh_entry *only_match(const GPtrArray *members, json_object *value) {
    struct lh_entry *match = NULL;
    for (guint i = 0; i < members->len; i++) {
        struct lh_entry *member = members->pdata[i];
        if (!are_equal(js_value(member), value))
            continue;
        if (match)
            return NULL;
        match = member;
    }
    return match;
}

GHashTable *cause_find_renames(const json_object *before, const json_object *after) {
    enum { MOST_WORTH_PAIRING = 500 };
    GHashTable *pairs = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) gone = members_missing_from(before, after);
    g_autoptr(GPtrArray) come = members_missing_from(after, before);
    for (guint i = 0; i < gone->len && gone->len + come->len <= MOST_WORTH_PAIRING; i++) {
        struct lh_entry *old = gone->pdata[i];
        struct lh_entry *match = only_match(come, js_value(old));
        if (match && only_match(gone, js_value(old))) {
            g_hash_table_insert(pairs, (char *)js_key(old), (char *)js_key(match));
            g_hash_table_insert(pairs, (char *)js_key(match), (char *)js_key(old));
        }
    }
    return pairs;
}

void cause_word_removal(json_object *cause, const char *what, const char *renamed_to) {
    const char *id = js_text(cause, "object");
    js_set_text(cause, "renamed_to", renamed_to);
    if (renamed_to)
        js_set_printf(cause, "message", "%s (%s) was renamed to %s", id, what, renamed_to);
    else
        js_set_printf(cause, "message", "%s (%s) was removed", id, what);
}
