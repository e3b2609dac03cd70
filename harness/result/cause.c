#include "result/cause.h"

#include <string.h>

const char *const cause_kind_names[] = {
    [CAUSE_GEOMETRY] = "geometry",   [CAUSE_TOPOLOGY] = "topology",
    [CAUSE_TEXTURE] = "texture",     [CAUSE_APPEARANCE] = "appearance",
    [CAUSE_ORDER] = "order",         [CAUSE_ANIMATION] = "animation",
    [CAUSE_INTERFACE] = "interface", [CAUSE_ADDED] = "added",
    [CAUSE_REMOVED] = "removed",     [CAUSE_SETTINGS] = "settings",
    [CAUSE_ENGINE] = "engine",       [CAUSE_MOVED] = "moved",
    [CAUSE_DATA] = "data",           [CAUSE_UNKNOWN] = NULL};

const char *const visibility_names[] = {"data", "subpixel", "visible", NULL};

result_cause *cause_new(cause_kind kind, const char *object, visibility seen) {
    result_cause *cause = g_atomic_rc_box_new(result_cause);
    *cause = (result_cause){.kind = kind,
                            .seen = seen,
                            .object = g_strdup(object),
                            .drawables = g_ptr_array_new_with_free_func(g_free),
                            .members = cause_list_new()};
    return cause;
}

result_cause *cause_ref(const result_cause *cause) {
    return cause ? g_atomic_rc_box_acquire((result_cause *)cause) : NULL;
}

static void clear_cause(void *item) {
    result_cause *cause = item;
    char *texts[] = {cause->message,    cause->id,       cause->object, cause->object_kind,
                     cause->name,       cause->part,     cause->file,   cause->section,
                     cause->renamed_to, cause->parameter};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    named_pose_free(cause->pose);
    g_ptr_array_unref(cause->drawables);
    g_ptr_array_unref(cause->members);
}

void cause_unref(result_cause *cause) {
    if (cause)
        g_atomic_rc_box_release_full(cause, clear_cause);
}

static void drop_cause(void *item) {
    cause_unref(item);
}

GPtrArray *cause_list_new(void) {
    return g_ptr_array_new_with_free_func(drop_cause);
}

GHashTable *cause_table_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_cause);
}

result_cause *cause_list_add(GPtrArray *causes, cause_kind kind, const char *object,
                             visibility seen) {
    result_cause *added = cause_new(kind, object, seen);
    g_ptr_array_add(causes, added);
    return added;
}

// Whether it tells of an id that came, went or changed its meaning.
static bool cause_is_about_ids(const result_cause *cause) {
    return cause->kind == CAUSE_INTERFACE || cause->kind == CAUSE_ADDED ||
           cause->kind == CAUSE_REMOVED;
}

// Each model spells the path of a texture in its own way, and a model made of others puts "OWNER:"
// before the ids that a file gives.
static const char *id_in_file(const result_cause *cause) {
    if (!cause->object || g_strcmp0(cause->object_kind, "texture") == 0)
        return "";
    const char *colon = strchr(cause->object, ':');
    return colon && !cause_is_about_ids(cause) ? colon + 1 : cause->object;
}

char *cause_key(const result_cause *cause) {
    if (cause->id)
        return g_strdup(cause->id);
    return g_strjoin("\n", cause->kind < CAUSE_UNKNOWN ? cause_kind_names[cause->kind] : "",
                     id_in_file(cause), cause->file ? cause->file : "", NULL);
}

void visibility_combine(visibility *seen, bool *measured, const result_cause *other) {
    if (other->measured == *measured) {
        *seen = MAX(*seen, other->seen);
    } else if (other->measured) {
        *seen = other->seen;
        *measured = true;
    }
}
