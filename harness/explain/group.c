#include "explain/group.h"

#include <math.h>

// In pixels: what moves less than this is put down to an export's rounding.
#define ROUNDING 0.05F
// The strength of what is known to be harmless but does change pixels.
#define HARMLESS 0.5F

// Acts of one kind stand by themselves up to a number, which shrinks until the whole fits.
enum { MOST_ALONE = 8, MOST_CAUSES = 18 };

static bool was_shrunk(const edit *resize) {
    const field_change *size = edit_field(resize, 0);
    return size && g_ascii_strtoull(size->after->text, NULL, 10) <
                       g_ascii_strtoull(size->before->text, NULL, 10);
}

// Baking a motion again shifts things by a pixel or so for a moment, which no eye follows.
static float strength_in_play(const revision *owner, const effect *measured) {
    float strength = effect_strength(measured, owner->pixel);
    bool is_played = measured->channel && measured->old_pose && owner->model->info->dimensions == 2;
    if (!is_played || strength >= NOTICEABLE_IN_PLAY / NOTICEABLE_PIXELS)
        return strength;
    return fmaxf(strength * NOTICEABLE_PIXELS / NOTICEABLE_IN_PLAY,
                 effect_strength_of(measured, CHANGE_LOOK, owner->pixel));
}

float edit_strength(const revision *owner, const edit *one) {
    float strength = strength_in_play(owner, &one->measured);
    if (one->kind == EDIT_RESIZED && was_shrunk(one))
        return 1;
    if (one->kind > EDIT_REPAINTED)
        return CLAMP(strength / 16, 0.01F, HARMLESS);
    bool is_never_shown = one->measured.steps >= NOTICEABLE_STEPS && !one->measured.pose;
    return is_never_shown ? 0 : strength;
}

visibility strength_visibility(float strength) {
    return strength >= 1  ? VISIBILITY_VISIBLE
           : strength > 0 ? VISIBILITY_SUBPIXEL
                          : VISIBILITY_DATA;
}

const peg_clip *edit_clip(const revision *owner, const edit *one) {
    const item *file = edit_file(one);
    return file ? peg_model_clip(owner->model->model, file->file->source->clip) : NULL;
}

static bool are_nearly_equal(const field_change *change) {
    char *ends[2] = {NULL, NULL};
    if (!change->before || !change->after || !change->before->text || !change->after->text)
        return false;
    double old = g_ascii_strtod(change->before->text, &ends[0]);
    double now = g_ascii_strtod(change->after->text, &ends[1]);
    return !*ends[0] && !*ends[1] && fabs(now - old) <= 1e-4 * fabs(old);
}

static bool is_rounding(const revision *owner, const edit *one, float strength) {
    if (one->concern == PEG_CONCERN_TEXTURE)
        return one->measured.steps > 0 && one->measured.steps <= 1;
    if (strength >= ROUNDING || one->is_rekeyed || one->concern == PEG_CONCERN_TOPOLOGY)
        return false;
    bool is_place = one->concern == PEG_CONCERN_GEOMETRY;
    if (one->estimates)
        return edit_largest_estimate(one) < (is_place ? 20 * ROUNDING * owner->pixel : 1e-3F);
    bool all_near = one->fields->len > 0;
    for (guint i = 0; i < one->fields->len; i++)
        all_near &= are_nearly_equal(edit_field(one, i));
    return all_near || strength > 0;
}

static bool is_idle(const item *one) {
    return !one || (one->record->field_count > 0 && one->record->fields[0].is_idle);
}

static bool has_only_idle_entries(const act *self) {
    bool is_all = self->strength == 0 && self->root->fields->len == 0 && self->followers->len > 0;
    for (guint i = 0; i < self->followers->len; i++) {
        const edit *one = self->followers->pdata[i];
        is_all &= is_idle(one->before) && is_idle(one->after);
    }
    return is_all;
}

static act_kind kind_of_change(const revision *owner, const act *self) {
    const edit *root = self->root;
    bool is_visible = self->seen == VISIBILITY_VISIBLE;
    const peg_object *object = peg_model_object(owner->model->model, self->named->object);
    if (has_only_idle_entries(self))
        return ACT_IDLE_ENTRIES;
    if ((edit_clip(owner, root) && self->named->concern != PEG_CONCERN_DATA) ||
        (object && object->target))
        return is_visible ? ACT_CLIP : ACT_SLIGHT_CLIP;
    if (is_visible)
        return ACT_OBJECT;
    if (self->followers->len == 0 && is_rounding(owner, root, self->strength))
        return ACT_ROUNDING;
    if (self->seen == VISIBILITY_SUBPIXEL)
        return ACT_SLIGHT_OBJECT;
    return root->object != PEG_NONE ? ACT_UNSEEN_OBJECT : ACT_DATA;
}

static act_kind kind_of(const revision *owner, const act *self) {
    bool is_visible = self->seen == VISIBILITY_VISIBLE;
    switch (self->root->kind) {
    case EDIT_CHANGED:
        return kind_of_change(owner, self);
    case EDIT_RENAMED:
        return is_visible ? ACT_OBJECT : ACT_RENAME;
    case EDIT_REORDERED:
        return is_visible ? ACT_OBJECT : ACT_REORDER;
    case EDIT_ADDED:
        return is_visible ? ACT_ADDITION : ACT_UNSEEN_ADDITION;
    case EDIT_REMOVED:
        return is_visible ? ACT_REMOVAL : ACT_UNSEEN_REMOVAL;
    case EDIT_REPAINTED:
        return is_visible ? ACT_REPAINT : ACT_SLIGHT_REPAINT;
    case EDIT_REPACKED:
        return ACT_REPACK;
    case EDIT_RESIZED:
        return ACT_RESIZE;
    case EDIT_RECOMPRESSED:
        return ACT_RECOMPRESSION;
    case EDIT_WARNING:
        return ACT_WARNING;
    default:
        return ACT_DATA;
    }
}

// Of equal strength, what was seen at all comes first, and what a player reads before the rest.
static int compare_edits(const void *first, const void *second, void *owner) {
    const edit *a = *(edit *const *)first;
    const edit *b = *(edit *const *)second;
    const float differences[] = {
        edit_strength(owner, b) - edit_strength(owner, a), b->measured.hidden - a->measured.hidden,
        b->measured.channel_amount - a->measured.channel_amount,
        (float)(a->concern == PEG_CONCERN_DATA) - (float)(b->concern == PEG_CONCERN_DATA)};
    for (size_t i = 0; i < G_N_ELEMENTS(differences); i++) {
        if (differences[i] != 0)
            return differences[i] > 0 ? 1 : -1;
    }
    return 0;
}

static void weigh(const revision *owner, act *self) {
    g_ptr_array_sort_with_data(self->followers, compare_edits, (revision *)owner);
    const edit *root = self->root;
    const edit *first = self->followers->len > 0 ? self->followers->pdata[0] : root;
    bool is_file = root->kind == EDIT_CHANGED && item_is_file(root->after);
    float own = edit_strength(owner, root);
    self->strongest =
        root->kind < EDIT_REPAINTED && edit_strength(owner, first) > own ? first : root;
    // A file's own fields, such as a fade, stand for it if its entries did next to nothing.
    bool has_own = root->fields->len > 0 && !root->is_absorbed;
    self->named = is_file && (!has_own || 8 * edit_strength(owner, first) > own) ? first : root;
    self->strength = edit_strength(owner, self->strongest);
    self->seen = strength_visibility(self->strength);
    self->kind = kind_of(owner, self);
}

static int compare_acts(const void *first, const void *second) {
    const act *a = *(act *const *)first;
    const act *b = *(act *const *)second;
    if (a->strength != b->strength)
        return a->strength < b->strength ? 1 : -1;
    return (a->kind > b->kind) - (a->kind < b->kind);
}

static int compare_groups(const void *first, const void *second) {
    return compare_acts((*(group *const *)first)->acts->pdata,
                        (*(group *const *)second)->acts->pdata);
}

static void free_act(void *freed) {
    g_ptr_array_unref(((act *)freed)->followers);
    g_free(freed);
}

static void free_group(void *freed) {
    g_ptr_array_unref(((group *)freed)->acts);
    g_free(((group *)freed)->message);
    g_free(freed);
}

// One that only stands for its file says nothing by itself.
static bool is_told(const revision *owner, const edit *one, GHashTable *touching) {
    bool is_empty =
        one->kind == EDIT_CHANGED && one->fields->len == 0 && edit_strength(owner, one) == 0;
    return !one->is_absorbed && !is_empty && g_hash_table_contains(touching, one);
}

static void gather_acts(const revision *owner, grouping *self) {
    g_autoptr(GHashTable) touching = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_root = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < owner->case_count; i++) {
        for (guint k = 0; k < owner->cases[i].edits->len; k++)
            g_hash_table_add(touching, owner->cases[i].edits->pdata[k]);
    }
    for (guint i = 0; i < owner->edits->len; i++) {
        edit *one = owner->edits->pdata[i];
        bool is_touched = g_hash_table_contains(touching, edit_root(one));
        if (is_touched)
            g_hash_table_add(touching, one);
        if (!is_told(owner, one, touching))
            continue;
        act *whole = g_hash_table_lookup(by_root, edit_root(one));
        if (!whole) {
            whole = g_new(act, 1);
            *whole = (act){.root = edit_root(one), .followers = g_ptr_array_new()};
            g_ptr_array_add(self->acts, whole);
            g_hash_table_insert(by_root, whole->root, whole);
            g_hash_table_insert(self->act_of, whole->root, whole);
        }
        g_hash_table_insert(self->act_of, one, whole);
        if (one != whole->root)
            g_ptr_array_add(whole->followers, one);
    }
}

// How many of a kind stand by themselves. What is routine is one cause however few there are.
static size_t count_alone(act_kind kind, const size_t *counts, size_t most) {
    size_t count = counts[kind];
    if (kind <= ACT_REMOVAL)
        return count <= most + 1 ? count : most;
    bool is_routine = kind != ACT_DATA && kind != ACT_WARNING && kind != ACT_UNSEEN_ADDITION &&
                      kind != ACT_UNSEEN_REMOVAL &&
                      (kind != ACT_UNSEEN_OBJECT || counts[ACT_ROUNDING] > 1);
    return count <= (is_routine ? 1 : MAX(most / 3, 1)) ? count : 0;
}

static size_t count_causes(const size_t *counts, size_t most) {
    size_t causes = 0;
    for (act_kind kind = 0; kind < ACT_KINDS; kind++) {
        size_t alone = count_alone(kind, counts, most);
        causes += alone + (alone < counts[kind]);
    }
    return causes;
}

grouping grouping_make(const revision *owner) {
    grouping self = {g_ptr_array_new_with_free_func(free_act),
                     g_ptr_array_new_with_free_func(free_group), g_hash_table_new(NULL, NULL)};
    size_t counts[ACT_KINDS] = {0};
    gather_acts(owner, &self);
    for (guint i = 0; i < self.acts->len; i++) {
        weigh(owner, self.acts->pdata[i]);
        counts[((act *)self.acts->pdata[i])->kind]++;
    }
    g_ptr_array_sort(self.acts, compare_acts);
    act_kind host = counts[ACT_RENAME] > 0 ? ACT_RENAME : ACT_SLIGHT_CLIP;
    for (guint i = 0; i < self.acts->len; i++) {
        act *one = self.acts->pdata[i];
        one->kind = one->kind == ACT_IDLE_ENTRIES ? host : one->kind;
    }
    counts[host] += counts[ACT_IDLE_ENTRIES];
    counts[ACT_IDLE_ENTRIES] = 0;
    size_t most = MOST_ALONE;
    while (most > 1 && count_causes(counts, most) > MOST_CAUSES)
        most--;
    size_t placed[ACT_KINDS] = {0};
    group *shared[ACT_KINDS] = {0};
    for (guint i = 0; i < self.acts->len; i++) {
        act *one = self.acts->pdata[i];
        size_t alone = count_alone(one->kind, counts, most);
        bool is_alone = placed[one->kind]++ < alone;
        one->group = is_alone ? NULL : shared[one->kind];
        if (!one->group) {
            one->group = g_new(group, 1);
            *one->group = (group){.acts = g_ptr_array_new(), .is_rest = !is_alone && alone > 0};
            g_ptr_array_add(self.groups, one->group);
            shared[one->kind] = is_alone ? NULL : one->group;
        }
        g_ptr_array_add(one->group->acts, one);
    }
    g_ptr_array_sort(self.groups, compare_groups);
    for (guint i = 0; i < self.groups->len; i++)
        ((group *)self.groups->pdata[i])->rank = i;
    return self;
}

void grouping_clear(grouping *self) {
    g_ptr_array_unref(self->groups);
    g_ptr_array_unref(self->acts);
    g_hash_table_unref(self->act_of);
}
