// Structs looked up by id, which keep the order in which they were added. The first member of each
// struct is `char *id`. All zeros is an empty table.
#ifndef COMMON_ID_TABLE_H
#define COMMON_ID_TABLE_H

#include <glib.h>
#include <stdbool.h>

typedef struct id_table {
    GPtrArray *entries;
    GHashTable *by_id;
} id_table;

// The entry with this id, added with `size` zeroed bytes if there is none.
void *id_table_obtain(id_table *table, const char *id, size_t size);

// These return NULL for an id or an index that the table lacks.
void *id_table_find(const id_table *table, const char *id);
void *id_table_at(const id_table *table, size_t index);
size_t id_table_count(const id_table *table);

void id_table_clear(id_table *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(id_table, id_table_clear)

// Pairs ids that only `before` has with ids that only `after` has, where the entries are equal but
// for their ids, and to no other. Each id of a pair maps to the other. The ids stay the tables'.
GHashTable *id_table_find_renames(const id_table *before, const id_table *after,
                                  bool (*are_equal)(const void *, const void *));

#endif
