// Which edits are parts of one act: the entries of one file, a new limb with all that hangs on it,
// a new parameter with the keys that objects got on it.
#include "explain/revision.h"

static bool came_or_went(const edit *one) {
    return one->kind == EDIT_ADDED || one->kind == EDIT_REMOVED;
}

static void follow(edit *follower, edit *leader) {
    if (leader && !follower->leader && edit_root(leader) != follower)
        follower->leader = leader;
}

// The edit by which a reference's target came, if the reference is today's, or went.
static edit *find_lone(const revision *self, const peg_reference *reference, bool is_today) {
    const item *named =
        side_find(is_today ? &self->after : &self->before, reference->kind, reference->id);
    return revision_find_edit(self, named, is_today ? EDIT_ADDED : EDIT_REMOVED, -1);
}

static edit *find_lone_in(const revision *self, const peg_field *field, bool is_today) {
    edit *found = NULL;
    for (size_t i = 0; field && !found && i < field->reference_count; i++)
        found = find_lone(self, &field->references[i], is_today);
    return found;
}

// What came with another thing names it. The later fields hold the place in the rig, which says
// more about what belongs together than the parameters do.
static void follow_company(const revision *self, edit *one) {
    const peg_record *record = edit_item(one)->record;
    bool is_today = one->kind == EDIT_ADDED;
    if (record->subject.kind)
        follow(one, find_lone(self, &record->subject, is_today));
    for (size_t i = record->field_count; i-- > 0;) {
        edit *named = find_lone_in(self, &record->fields[i], is_today);
        if (named && !item_is_file(edit_item(one)))
            follow(one->leader ? edit_root(named) : one, one->leader ? one : named);
    }
}

static void follow_newcomers(const revision *self, edit *one) {
    const field_change *change = NULL;
    for (size_t i = 0; (change = edit_field(one, i)); i++) {
        follow(one, find_lone_in(self, change->after, true));
        follow(one, find_lone_in(self, change->before, false));
    }
}

// Snapshots name nothing, so there any new keys go with any new parameter.
static edit *find_lone_control(const revision *self) {
    for (guint i = 0; !self->is_complete && i < self->edits->len; i++) {
        edit *one = self->edits->pdata[i];
        if (came_or_went(one) && g_str_equal(edit_item(one)->record->kind, "parameter"))
            return one;
    }
    return NULL;
}

static bool holds_objects(GHashTable *known, const item *file) {
    void *answer = g_hash_table_lookup(known, file);
    bool holds = answer == file;
    for (size_t i = 0; !answer && !holds && i < file->file->record_count; i++)
        holds = file[i].record->object != PEG_NONE || file[i].record->control != PEG_NONE;
    g_hash_table_insert(known, (item *)file, holds ? (void *)file : known);
    return holds;
}

// An entry that names a clip's file, as one with its fades does, is a part of that clip.
static const item *find_named_clip(const revision *self, const edit *one) {
    const peg_record *record = one->kind == EDIT_CHANGED ? one->after->record : NULL;
    for (size_t i = 0; record && !item_is_file(one->after) && i < record->field_count; i++) {
        const peg_field *field = &record->fields[i];
        const item *named = field->reference_count == 1
                                ? side_find(&self->after, "file", field->references[0].id)
                                : NULL;
        if (named && named->partner && named->file->source->clip != PEG_NONE &&
            edit_field(one, 0) && field_of(edit_field(one, 0))->reference_count == 0)
            return named;
    }
    return NULL;
}

static void follow_file(revision *self, GHashTable *known, edit *one) {
    const item *own = edit_item(one);
    const item *file = edit_file(one);
    const peg_object *object = peg_model_object(self->model->model, one->object);
    const item *clip = find_named_clip(self, one);
    if (clip)
        follow(one, revision_file_edit(self, clip));
    else if (file && (!holds_objects(known, file) || (object && object->target)) &&
             (!item_is_file(own) || one->kind == EDIT_CHANGED))
        follow(one, revision_file_edit(self, file));
}

void revision_find_leaders(revision *self) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    edit *control = find_lone_control(self);
    guint count = self->edits->len;
    for (guint i = 0; i < count; i++) {
        edit *one = self->edits->pdata[i];
        if (!came_or_went(one) && one->kind != EDIT_CHANGED)
            continue;
        const item *file = edit_file(one);
        bool is_in_clip = file && file->file->source->clip != PEG_NONE;
        bool is_texture = file && file->file->source->texture != PEG_NONE;
        if (came_or_went(one) && !is_in_clip)
            follow_company(self, one);
        else if (!is_in_clip && !item_is_file(edit_item(one)))
            follow_newcomers(self, one);
        if (one->concern == PEG_CONCERN_ANIMATION && one->object != PEG_NONE)
            follow(one, control);
        if (!one->leader && !is_texture)
            follow_file(self, known, one);
    }
}
