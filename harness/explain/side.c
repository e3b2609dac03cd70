// One side of a revision, and following its references to the other.
#include "explain/match.h"

#include "common/text.h"

static guint hash_reference(const void *key) {
    const peg_reference *reference = key;
    return g_str_hash(reference->kind) * 31 + g_str_hash(reference->id);
}

static gboolean same_reference(const void *first, const void *second) {
    const peg_reference *a = first;
    const peg_reference *b = second;
    return g_str_equal(a->id, b->id) && g_str_equal(a->kind, b->kind);
}

static const peg_record *records_of(side *self, const inventory_file *file) {
    if (file->record_count > 0)
        return file->records;
    peg_record *record = inventory_alloc(self->content, 1, sizeof *record);
    *record = (peg_record){.kind = "file", .id = file->id, .object = PEG_NONE, .control = PEG_NONE};
    return record;
}

static void add_file(side *self, const inventory_file *file, item **last_file) {
    const peg_record *records = records_of(self, file);
    g_autoptr(GHashTable) last_of_kind = g_hash_table_new(g_str_hash, g_str_equal);
    item *owner = &self->items[self->count];
    for (size_t i = 0; i < MAX(file->record_count, 1); i++) {
        const peg_record *record = &records[i];
        item *added = &self->items[self->count++];
        item *previous = i > 0 ? g_hash_table_lookup(last_of_kind, record->kind) : *last_file;
        *added = (item){record, file, owner, previous, NULL, previous ? previous->place + 1 : 0};
        g_hash_table_insert(last_of_kind, (char *)record->kind, added);
        peg_reference key = {record->kind, record->id};
        if (!record->subject.kind && !g_hash_table_contains(self->by_id, &key))
            g_hash_table_insert(self->by_id, g_memdup2(&key, sizeof key), added);
    }
    *last_file = owner;
}

void side_init(side *self, inventory *content) {
    size_t count = 0;
    const inventory_file *file = NULL;
    for (size_t i = 0; (file = inventory_file_at(content, i)); i++)
        count += MAX(file->record_count, 1);
    *self = (side){content, g_new(item, count + 1), 0,
                   g_hash_table_new_full(hash_reference, same_reference, g_free, NULL)};
    item *last_file = NULL;
    for (size_t i = 0; (file = inventory_file_at(content, i)); i++)
        add_file(self, file, &last_file);
}

void side_clear(side *self) {
    g_clear_pointer(&self->by_id, g_hash_table_unref);
    g_clear_pointer(&self->items, g_free);
    g_clear_pointer(&self->content, inventory_free);
}

item *side_find(const side *self, const char *kind, const char *id) {
    return g_hash_table_lookup(self->by_id, &(peg_reference){kind, id});
}

const char *match_follow(const side *before, const peg_reference *reference) {
    const item *named = side_find(before, reference->kind, reference->id);
    return named && named->partner ? named->partner->record->id : reference->id;
}

bool match_same_references(const side *before, const side *after, const peg_field *old,
                           const peg_field *now) {
    size_t count = old->reference_count;
    if (count != now->reference_count || count == 0)
        return count == now->reference_count;
    g_autofree const char **ids = g_new(const char *, 2 * count);
    for (size_t i = 0; i < count; i++) {
        const peg_reference *was = &old->references[i];
        bool dangles =
            g_str_equal(was->id, now->references[i].id) && !side_find(after, was->kind, was->id);
        ids[i] = dangles ? was->id : match_follow(before, was);
        ids[count + i] = now->references[i].id;
    }
    if (now->is_set) {
        qsort(ids, count, sizeof *ids, compare_texts);
        qsort(ids + count, count, sizeof *ids, compare_texts);
    }
    for (size_t i = 0; i < count; i++) {
        if (!g_str_equal(ids[i], ids[count + i]))
            return false;
    }
    return true;
}
