// Gives each case the causes that touch it. A row lists a cause's members only if no row before it
// did, so that many cases with one large cause do not each repeat it.
#include "explain/illustrate.h"
#include "explain/words.h"

enum { MAX_LISTED_DRAWABLES = 24 };

static cause_kind kind_of(const revision *owner, const edit *one) {
    static const cause_kind BY_CONCERN[] = {
        [PEG_CONCERN_GEOMETRY] = CAUSE_GEOMETRY,   [PEG_CONCERN_TOPOLOGY] = CAUSE_TOPOLOGY,
        [PEG_CONCERN_TEXTURE] = CAUSE_TEXTURE,     [PEG_CONCERN_APPEARANCE] = CAUSE_APPEARANCE,
        [PEG_CONCERN_ORDER] = CAUSE_ORDER,         [PEG_CONCERN_ANIMATION] = CAUSE_ANIMATION,
        [PEG_CONCERN_INTERFACE] = CAUSE_INTERFACE, [PEG_CONCERN_DATA] = CAUSE_DATA};
    bool came_or_went = one->kind == EDIT_ADDED || one->kind == EDIT_REMOVED;
    if (came_or_went && edit_clip(owner, one) && !item_is_file(edit_item(one)))
        return CAUSE_ANIMATION;
    if (came_or_went || one->kind == EDIT_RENAMED)
        return one->kind == EDIT_ADDED ? CAUSE_ADDED : CAUSE_REMOVED;
    const peg_object *object = peg_model_object(owner->model->model, one->object);
    if (one->is_rekeyed && object->keyform_count > revision_old_keyforms(owner, one->before))
        return CAUSE_ADDED;
    return BY_CONCERN[one->concern];
}

static char *file_of(const revision *owner, const edit *one) {
    const item *file = edit_file(one);
    if (!file)
        return g_strdup(one->before->file->id);
    char *name = g_hash_table_lookup(owner->file_names, file);
    if (!name)
        g_hash_table_insert(owner->file_names, (item *)file,
                            name = model_file_name(owner->model, file->file->source->path));
    return g_strdup(name);
}

static result_cause *name_cause(const revision *owner, const edit *one) {
    const item *own = edit_item(one);
    const char *id = one->kind == EDIT_RENAMED     ? one->before->record->id
                     : one->kind == EDIT_WARNING   ? one->warning->id
                     : one->kind == EDIT_REORDERED ? NULL
                                                   : edit_object_id(owner, one);
    result_cause *cause = cause_new(kind_of(owner, one), id, VISIBILITY_DATA);
    bool is_texture = item_is_file(own) && g_str_equal(own->file->format, "texture");
    cause->object_kind = g_strdup(one->warning ? "warning"
                                  : is_texture ? "texture"
                                               : own->record->kind);
    cause->file = file_of(owner, one);
    cause->section = g_strdup(one->section);
    if (one->kind == EDIT_REORDERED)
        return cause;
    cause->name = g_strdup(edit_display_name(owner, one));
    cause->part = g_strdup(edit_part_name(owner, one));
    cause->renamed_to = one->kind == EDIT_RENAMED ? g_strdup(one->after->record->id) : NULL;
    return cause;
}

static void add_effect(const revision *owner, result_cause *cause, const edit *one, bool in_full) {
    const effect *measured = &one->measured;
    const peg_model *model = owner->model->model;
    cause->effect = edit_strength(owner, one);
    cause->seen = strength_visibility(cause->effect);
    cause->measured = cause->effect > 0 && !measured->in_picture;
    cause->max_px = effect_sighting(measured, CHANGE_PLACE).amount;
    cause->max_change = MAX(effect_sighting(measured, CHANGE_LOOK).amount, measured->steps / 255);
    cause->pixels = measured->pixels;
    cause->parameter = g_strdup(measured->channel);
    cause->has_time = measured->channel != NULL;
    cause->time = measured->seconds;
    // An atlas's noise lies under all its meshes alike.
    g_autoptr(GArray) drawables = effect_list_drawables(
        measured, one->kind <= EDIT_REPAINTED ? owner->model->info->drawable_count : 0);
    cause->drawable_count = drawables->len;
    for (guint i = 0; in_full && i < MIN(drawables->len, MAX_LISTED_DRAWABLES); i++)
        g_ptr_array_add(
            cause->drawables,
            g_strdup(peg_model_drawable(model, g_array_index(drawables, size_t, i))->id));
    sighting where;
    const float *pose = edit_pose(owner, one, &where);
    // A played pose sets too many controls to be worth keeping for each curve.
    if (pose && (in_full || !measured->old_pose))
        cause->pose = named_pose_of(model, pose);
    cause->frame = where.frame;
}

static result_cause *cause_of_edit(const revision *owner, const edit *one) {
    result_cause *cause = name_cause(owner, one);
    add_effect(owner, cause, one, false);
    cause->message = words_of_edit(owner, one);
    return cause;
}

static result_cause *cause_of_act(const revision *owner, const act *whole, bool with_members,
                                  bool in_full) {
    result_cause *cause = name_cause(owner, whole->named);
    add_effect(owner, cause, whole->strongest, in_full);
    if (whole->named->measured.channel && whole->named != whole->strongest)
        text_set(&cause->parameter, whole->named->measured.channel);
    cause->has_time |= cause->parameter != NULL;
    cause->message = words_of_act(owner, whole);
    if (whole->root->kind >= EDIT_REPAINTED)
        cause->id = g_strdup_printf("%d:%s", (int)whole->root->kind, cause->file);
    // A file's one change is the cause itself.
    bool has_own = whole->root->kind == EDIT_CHANGED && whole->root->fields->len > 0 &&
                   whole->followers->len > 0;
    if (whole->followers->len == 1 && whole->named != whole->root && !has_own)
        return cause;
    cause->member_count = whole->followers->len + has_own;
    for (guint i = 0; with_members && i < cause->member_count; i++)
        g_ptr_array_add(cause->members,
                        cause_of_edit(owner, i < whole->followers->len ? whole->followers->pdata[i]
                                                                       : whole->root));
    return cause;
}

static result_cause *cause_of_group(const revision *owner, group *several,
                                    const GPtrArray *touching) {
    act *first = several->acts->pdata[0];
    bool is_alone = several->acts->len == 1;
    result_cause *cause = cause_of_act(owner, first, is_alone && !first->is_listed, true);
    first->is_listed |= is_alone;
    if (is_alone)
        return cause;
    if (!several->message)
        several->message = words_of_group(owner, several);
    text_set(&cause->message, several->message);
    text_set_printf(&cause->id, "group %d:%s", (int)first->kind, owner->model->planned->key);
    g_clear_pointer(&cause->renamed_to, g_free);
    cause->member_count = several->acts->len;
    for (guint i = 0; i < touching->len; i++) {
        act *member = touching->pdata[i];
        if (member->group == several && !member->is_listed)
            g_ptr_array_add(cause->members, cause_of_act(owner, member, true, false));
        member->is_listed |= member->group == several;
    }
    return cause;
}

static int compare_by_rank(const void *first, const void *second) {
    const act *a = *(act *const *)first;
    const act *b = *(act *const *)second;
    if (a->group != b->group)
        return a->group->rank < b->group->rank ? -1 : 1;
    return (a->strength < b->strength) - (a->strength > b->strength);
}

static void note_lost_cases(revised_case *owner, const group *several, const result_cause *cause) {
    for (guint i = 0; i < several->acts->len; i++) {
        const edit *root = ((const act *)several->acts->pdata[i])->root;
        if ((root->kind == EDIT_RENAMED || root->kind == EDIT_REMOVED) &&
            item_is_file(root->before) && root->before->file->case_name)
            g_hash_table_insert(owner->checked->lost_cases, g_strdup(root->before->file->case_name),
                                cause_ref(cause));
    }
}

// The illustration of a visible cause goes to the case in which it was seen, or else to the first.
static void tell_case(revision *self, const grouping *all, revised_case *owner,
                      GHashTable *staged) {
    g_autoptr(GPtrArray) touching = g_ptr_array_new();
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < owner->edits->len; i++) {
        act *whole = g_hash_table_lookup(all->act_of, owner->edits->pdata[i]);
        if (whole && g_hash_table_add(known, whole))
            g_ptr_array_add(touching, whole);
    }
    g_ptr_array_sort(touching, compare_by_rank);
    const group *last = NULL;
    for (guint i = 0; i < touching->len; i++) {
        const act *whole = touching->pdata[i];
        if (whole->group == last)
            continue;
        last = whole->group;
        result_cause *cause = cause_of_group(self, whole->group, touching);
        g_ptr_array_add(owner->checked->causes, cause);
        note_lost_cases(owner, last, cause);
        const edit *shown = ((const act *)last->acts->pdata[0])->strongest;
        sighting where;
        edit_pose(self, shown, &where);
        bool is_its_case =
            where.case_index >= self->case_count || &self->cases[where.case_index] == owner;
        if (cause->seen == VISIBILITY_VISIBLE && is_its_case &&
            g_hash_table_add(staged, whole->group))
            revision_illustrate(self, owner, cause, shown);
    }
}

void revision_tell(revision *self) {
    g_auto(grouping) all = grouping_make(self);
    g_autoptr(GHashTable) staged = g_hash_table_new(NULL, NULL);
    // The cases that compare values are touched by every edit, so they list the members.
    for (size_t turn = 0; turn < 2 * self->case_count; turn++) {
        revised_case *owner = &self->cases[turn % self->case_count];
        if ((revised_check(owner, SEES_VALUES) != NULL) == (turn < self->case_count))
            tell_case(self, &all, owner, staged);
    }
}
