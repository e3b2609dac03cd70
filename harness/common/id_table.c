#include "common/id_table.h"

static char *id_of(const void *entry) {
    return *(char *const *)entry;
}

static void free_entry(void *entry) {
    g_free(id_of(entry));
    g_free(entry);
}

void *id_table_obtain(id_table *table, const char *id, size_t size) {
    char **entry = id_table_find(table, id);
    if (entry)
        return entry;
    if (!table->entries)
        *table = (id_table){g_ptr_array_new_with_free_func(free_entry),
                            g_hash_table_new(g_str_hash, g_str_equal)};
    g_assert(size >= sizeof *entry);
    entry = g_malloc0(size);
    *entry = g_strdup(id);
    g_ptr_array_add(table->entries, entry);
    g_hash_table_insert(table->by_id, *entry, entry);
    return entry;
}

void *id_table_find(const id_table *table, const char *id) {
    return table->by_id ? g_hash_table_lookup(table->by_id, id) : NULL;
}

size_t id_table_count(const id_table *table) {
    return table->entries ? table->entries->len : 0;
}

void *id_table_at(const id_table *table, size_t index) {
    return index < id_table_count(table) ? table->entries->pdata[index] : NULL;
}

void id_table_clear(id_table *table) {
    g_clear_pointer(&table->by_id, g_hash_table_unref);
    g_clear_pointer(&table->entries, g_ptr_array_unref);
}

static GPtrArray *entries_missing_from(const id_table *table, const id_table *other) {
    GPtrArray *missing = g_ptr_array_new();
    void *entry = NULL;
    for (size_t i = 0; (entry = id_table_at(table, i)); i++) {
        if (!id_table_find(other, id_of(entry)))
            g_ptr_array_add(missing, entry);
    }
    return missing;
}

static const void *only_match(const GPtrArray *entries, const void *wanted,
                              bool (*are_equal)(const void *, const void *)) {
    const void *match = NULL;
    for (guint i = 0; i < entries->len; i++) {
        if (!are_equal(entries->pdata[i], wanted))
            continue;
        if (match)
            return NULL;
        match = entries->pdata[i];
    }
    return match;
}

GHashTable *id_table_find_renames(const id_table *before, const id_table *after,
                                  bool (*are_equal)(const void *, const void *)) {
    enum { MOST_WORTH_PAIRING = 500 };
    GHashTable *pairs = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) gone = entries_missing_from(before, after);
    g_autoptr(GPtrArray) come = entries_missing_from(after, before);
    for (guint i = 0; i < gone->len && gone->len + come->len <= MOST_WORTH_PAIRING; i++) {
        const void *old = gone->pdata[i];
        const void *match = only_match(come, old, are_equal);
        if (match && only_match(gone, old, are_equal)) {
            g_hash_table_insert(pairs, id_of(old), id_of(match));
            g_hash_table_insert(pairs, id_of(match), id_of(old));
        }
    }
    return pairs;
}
