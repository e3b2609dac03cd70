// The differences between paired records, as edits: one for each concern of each record.
#include "explain/revision.h"

static const peg_field *find_field(const peg_record *record, const char *name, size_t likely) {
    if (likely < record->field_count && g_str_equal(record->fields[likely].name, name))
        return &record->fields[likely];
    for (size_t i = 0; i < record->field_count; i++) {
        if (g_str_equal(record->fields[i].name, name))
            return &record->fields[i];
    }
    return NULL;
}

// A field that came with the file that it names says no more than that file's coming.
static bool only_names_lone_files(const side *own, const peg_field *field) {
    for (size_t i = 0; i < field->reference_count; i++) {
        const item *named = side_find(own, field->references[i].kind, field->references[i].id);
        if (!named || !item_is_file(named) || named->partner)
            return false;
    }
    return field->reference_count > 0;
}

static bool differs(revision *self, const item *now, field_change change) {
    if (!change.before || !change.after)
        return !only_names_lone_files(change.after ? &self->after : &self->before,
                                      field_of(&change));
    if (change.before->digest != change.after->digest ||
        !match_same_references(&self->before, &self->after, change.before, change.after))
        return true;
    for (size_t i = 0; i < change.after->reference_count; i++) {
        if (!g_str_equal(change.before->references[i].id, change.after->references[i].id))
            g_hash_table_add(self->followers, now->owner);
    }
    return false;
}

static GArray *list_changes(revision *self, const item *now) {
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(field_change));
    const peg_record *before = now->partner->record;
    const peg_record *after = now->record;
    for (size_t i = 0; i < after->field_count; i++) {
        field_change change = {find_field(before, after->fields[i].name, i), &after->fields[i]};
        if (differs(self, now, change))
            g_array_append_val(changes, change);
    }
    for (size_t i = 0; i < before->field_count; i++) {
        field_change change = {&before->fields[i], NULL};
        if (!find_field(after, before->fields[i].name, i) && differs(self, now, change))
            g_array_append_val(changes, change);
    }
    return changes;
}

size_t revision_old_keyforms(const revision *self, const item *old) {
    g_autofree char *key = g_strconcat(old->record->kind, ":", old->record->id, NULL);
    const snapshot_object *entry = id_table_find(&self->old_rig->objects, key);
    return entry && entry->digests->len > 0
               ? g_array_index(entry->digests, object_digests, 0).keyform_count
               : 0;
}

// A new topology, or other keys, rewrite an object's other data too: that is one edit, not several.
static edit *find_rewriting(revision *self, const item *now, const GArray *changes) {
    const peg_object *object = peg_model_object(self->model->model, now->record->object);
    bool is_rekeyed = object && object->keyform_count != revision_old_keyforms(self, now->partner);
    bool is_remeshed = false;
    for (guint i = 0; i < changes->len; i++)
        is_remeshed |=
            field_of(&g_array_index(changes, field_change, i))->concern == PEG_CONCERN_TOPOLOGY;
    if (changes->len == 0 || (!is_remeshed && !is_rekeyed))
        return NULL;
    edit *whole = revision_add_edit(self, EDIT_CHANGED,
                                    is_remeshed ? PEG_CONCERN_TOPOLOGY : PEG_CONCERN_ANIMATION,
                                    now->partner, now);
    whole->is_rekeyed = is_rekeyed && !is_remeshed;
    return whole;
}

static bool is_rewritten(const revision *self, const edit *whole, const peg_field *field) {
    if (whole->is_rekeyed)
        return field->concern == PEG_CONCERN_ANIMATION || field->sketch.row_count > 0 ||
               (!self->is_complete && field->concern != PEG_CONCERN_TEXTURE);
    return field->concern <= PEG_CONCERN_TEXTURE || !self->is_complete;
}

static void compare_pair(revision *self, const item *now) {
    enum { REMAINDER = PEG_CONCERN_DATA + 1, SKETCHED_LOOK, SLOT_COUNT };
    edit *slots[SLOT_COUNT] = {0};
    g_autoptr(GArray) changes = list_changes(self, now);
    edit *whole = find_rewriting(self, now, changes);
    for (guint i = 0; i < changes->len; i++) {
        field_change change = g_array_index(changes, field_change, i);
        const peg_field *field = field_of(&change);
        bool is_sketched = field->concern == PEG_CONCERN_APPEARANCE && field->sketch.row_count > 0;
        size_t slot = field->is_remainder ? REMAINDER
                      : is_sketched       ? SKETCHED_LOOK
                                          : field->concern;
        edit *into =
            whole && !field->is_remainder && is_rewritten(self, whole, field) ? whole : slots[slot];
        if (!into)
            into = slots[slot] = revision_add_edit(
                self, field->is_remainder ? EDIT_REMAINDER : EDIT_CHANGED,
                field->is_remainder ? PEG_CONCERN_DATA : field->concern, now->partner, now);
        g_array_append_val(into->fields, change);
    }
}

static void compare_item(revision *self, const item *now) {
    if (!now->partner) {
        if (item_is_file(now) || (now->owner->partner && item_has_values(now->owner->partner)))
            revision_add_edit(self, EDIT_ADDED, PEG_CONCERN_INTERFACE, NULL, now);
        return;
    }
    if (!g_str_equal(now->record->id, now->partner->record->id)) {
        if (now->record->subject.kind)
            g_hash_table_add(self->followers, now->owner);
        else
            revision_add_edit(self, EDIT_RENAMED, PEG_CONCERN_INTERFACE, now->partner, now);
    }
    if (item_has_values(now) && item_has_values(now->partner))
        compare_pair(self, now);
    // Once for each kind in each file. The order of the files follows from their names.
    const item *previous = now->previous;
    while (previous && !previous->partner)
        previous = previous->previous;
    if (!previous || item_is_file(now) || previous->partner->place < now->partner->place)
        return;
    const item *first = now;
    while (first->previous)
        first = first->previous;
    if (!revision_find_edit(self, first, EDIT_REORDERED, -1))
        revision_add_edit(self, EDIT_REORDERED, PEG_CONCERN_ORDER, NULL, first)->object = PEG_NONE;
}

// What a warning concerns may have been renamed, and its file too.
static char *warning_key(const side *own, GHashTable *renames, const inventory_warning *warning) {
    const char *subject = renames ? g_hash_table_lookup(renames, warning->subject) : NULL;
    const char *file =
        renames ? match_follow(own, &(peg_reference){"file", warning->file}) : warning->file;
    return g_strjoin("\n", warning->id, subject ? subject : warning->subject, file, NULL);
}

static void list_new_warnings(revision *self) {
    g_autoptr(GHashTable) renames = revision_list_renames(self);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const GArray *old = self->before.content->warnings;
    const GArray *now = self->after.content->warnings;
    for (guint i = 0; i < old->len; i++) {
        const inventory_warning *one = &g_array_index(old, inventory_warning, i);
        g_hash_table_add(known, warning_key(&self->before, renames, one));
        g_hash_table_add(known, warning_key(&self->before, NULL, one));
    }
    for (guint i = 0; i < now->len; i++) {
        const inventory_warning *one = &g_array_index(now, inventory_warning, i);
        const item *file = side_find(&self->after, "file", one->file);
        if (file && file->partner && item_has_values(file) &&
            file->file->bytes != file->partner->file->bytes &&
            g_hash_table_add(known, warning_key(&self->after, NULL, one)))
            revision_add_edit(self, EDIT_WARNING, PEG_CONCERN_INTERFACE, NULL, file)->warning = one;
    }
}

// A file's own fields, such as a canvas's, bear on every object in it.
static void find_reach(const revision *self, edit *one) {
    const peg_model *model = self->model->model;
    size_t count = self->model->info->drawable_count;
    bool is_whole_file =
        one->kind == EDIT_CHANGED && item_is_file(one->after) && one->concern != PEG_CONCERN_DATA;
    size_t records = is_whole_file ? one->after->file->record_count : 1;
    for (size_t i = 0; one->after && one->kind != EDIT_REORDERED && i < records; i++) {
        size_t object = one->after[i].record->object;
        if (object == PEG_NONE)
            continue;
        one->reach = one->reach ? one->reach : g_new0(bool, count + 1);
        if (is_whole_file && records > count)
            memset(one->reach, true, count);
        else
            peg_model_mark_reach(model, object, one->reach);
    }
}

// Particles have no vertices, and moving UVs are in no state.
static bool reaches_unmeasured(const revision *self, const edit *one) {
    const peg_object *object = peg_model_object(self->model->model, one->object);
    const peg_drawable *drawable = NULL;
    if (!object || object->target || object->keyform_count > 0 ||
        one->concern > PEG_CONCERN_ANIMATION)
        return false;
    for (size_t i = 0; (drawable = peg_model_drawable(self->model->model, i)); i++) {
        if (one->reach[i] && !drawable->is_layer &&
            (drawable->vertex_count == 0 || drawable->uvs_move))
            return true;
    }
    return false;
}

static bool is_of_empty_mesh(const revision *self, const edit *one) {
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(self->model->model, i)); i++) {
        if (drawable->object == one->object)
            return drawable_is_empty(drawable) && one->concern != PEG_CONCERN_TOPOLOGY;
    }
    return false;
}

void revision_list_edits(revision *self) {
    for (size_t i = 0; i < self->after.count; i++)
        compare_item(self, &self->after.items[i]);
    for (const item *old = self->before.items; old < self->before.items + self->before.count;
         old++) {
        if (!old->partner &&
            (item_is_file(old) || (old->owner->partner && item_has_values(old->owner->partner))))
            revision_add_edit(self, EDIT_REMOVED, PEG_CONCERN_INTERFACE, old, NULL);
    }
    list_new_warnings(self);
    for (guint i = 0; i < self->edits->len; i++) {
        edit *one = self->edits->pdata[i];
        find_reach(self, one);
        if (one->kind != EDIT_CHANGED)
            continue;
        edit_estimate(one);
        one->needs_picture = one->likely_shows =
            one->reach && !one->estimates && !one->is_rekeyed && !is_of_empty_mesh(self, one) &&
            (one->concern == PEG_CONCERN_TOPOLOGY || one->concern == PEG_CONCERN_TEXTURE ||
             one->concern == PEG_CONCERN_APPEARANCE || reaches_unmeasured(self, one));
    }
}
