#include "explain/attribution.h"

#include "common/digest.h"

#include <math.h>

typedef struct suspect {
    edit *one;
    float estimate; // in this frame
    bool is_old;    // for this case
} suspect;

// The largest change that a set of edits without estimates share, at one complexity.
typedef struct shared_change {
    GPtrArray *edits;
    size_t drawable, complexity;
    change_type type;
    sighting seen;
} shared_change;

struct attribution {
    revision *owner;
    GArray *suspects;
    GArray **reaching; // for each drawable, the indices of its suspects
    bool *used;
    edit *reordering; // of the drawables in their file
    GPtrArray *shared;
    GHashTable *shared_by_key;
    size_t case_index, frame, complexity;
};

static bool is_above(const peg_model *model, size_t object, size_t below) {
    while (below != PEG_NONE && below != object)
        below = peg_model_object(model, below)->parent;
    return below == object;
}

// A mask changes the pixels of what it clips, but neither its vertices nor its state.
static bool changes_itself(const peg_model *model, const edit *one, size_t index) {
    const peg_drawable *drawable = peg_model_drawable(model, index);
    bool by_mask = false;
    for (size_t i = 0; one->object != PEG_NONE && i < drawable->mask_count; i++)
        by_mask |= one->reach[drawable->masks[i]];
    return one->reach[index] && (!by_mask || is_above(model, one->object, drawable->object) ||
                                 peg_model_object(model, one->object)->parent == PEG_NONE);
}

attribution *attribution_new(revision *owner) {
    const peg_model_info *info = owner->model->info;
    attribution *self = g_new(attribution, 1);
    *self = (attribution){.owner = owner,
                          .suspects = g_array_new(FALSE, FALSE, sizeof(suspect)),
                          .reaching = g_new(GArray *, info->drawable_count + 1),
                          .used = g_new(bool, info->keyform_count + 1),
                          .shared = g_ptr_array_new(),
                          .shared_by_key = g_hash_table_new(NULL, NULL)};
    for (size_t i = 0; i < info->drawable_count; i++)
        self->reaching[i] = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < owner->edits->len; i++) {
        edit *one = owner->edits->pdata[i];
        if (one->kind == EDIT_REORDERED && one->after->record->object != PEG_NONE &&
            (!self->reordering || g_str_equal(one->after->record->kind, "mesh")))
            self->reordering = one;
        if (!one->reach || (one->kind != EDIT_CHANGED && one->kind != EDIT_ADDED) ||
            one->concern == PEG_CONCERN_TEXTURE)
            continue;
        for (size_t k = 0; k < info->drawable_count; k++) {
            if (changes_itself(owner->model->model, one, k))
                g_array_append_val(self->reaching[k], self->suspects->len);
        }
        g_array_append_vals(self->suspects, &(suspect){.one = one}, 1);
    }
    return self;
}

bool edit_is_in_snapshot(const revision *owner, const edit *one, const snapshot *rig) {
    const peg_object *object = peg_model_object(owner->model->model, one->object);
    if (!object || !rig || rig == owner->old_rig)
        return false;
    g_autofree char *key = snapshot_object_key(object);
    const snapshot *today = snapshot_cache_current(owner->model->snapshots, SNAPSHOT_RIG);
    const snapshot_object *now = id_table_find(&today->objects, key);
    return snapshot_same_object(id_table_find(&rig->objects, key), now) &&
           !snapshot_same_object(id_table_find(&owner->old_rig->objects, key), now);
}

void attribution_begin_case(attribution *self, size_t case_index, const snapshot *old_rig) {
    self->case_index = case_index;
    for (guint i = 0; i < self->suspects->len; i++) {
        suspect *own = &g_array_index(self->suspects, suspect, i);
        own->is_old = edit_is_in_snapshot(self->owner, own->one, old_rig);
    }
}

float edit_estimate_at(const revision *owner, const edit *one, const bool *used_keyforms) {
    const peg_object *object = peg_model_object(owner->model->model, one->object);
    // A track's keys are its clip's.
    if (object && object->target)
        object = peg_model_object(owner->model->model, object->parent);
    size_t count = object ? object->keyform_count : 0;
    float whole = one->estimates ? edit_largest_estimate(one) : INFINITY;
    // An object with other keys may be switched off, and so use none.
    if (count == 0 ||
        (!one->estimates && !peg_model_object(owner->model->model, one->object)->target))
        return whole;
    float largest = 0;
    for (size_t i = 0; i < count; i++) {
        if (used_keyforms[object->first_keyform + i])
            largest =
                fmaxf(largest,
                      one->estimates && one->estimate_count == count ? one->estimates[i] : whole);
    }
    return largest;
}

static bool suits(const edit *one, change_type type) {
    switch (one->concern) {
    case PEG_CONCERN_GEOMETRY:
    case PEG_CONCERN_TOPOLOGY:
        return type == CHANGE_PLACE;
    case PEG_CONCERN_APPEARANCE:
        return type == CHANGE_LOOK;
    case PEG_CONCERN_ORDER:
        return type == CHANGE_ORDER;
    default:
        return one->concern == PEG_CONCERN_ANIMATION;
    }
}

static void give(attribution *self, edit *one, size_t drawable, change_type type, float amount,
                 bool is_shown) {
    revision_touch(&self->owner->cases[self->case_index], one);
    if (!is_shown) {
        one->measured.hidden = fmaxf(one->measured.hidden, amount);
        return;
    }
    effect_add_sighting(&one->measured, type, (sighting){amount, self->case_index, self->frame},
                        self->complexity);
    effect_add_drawable(&one->measured, drawable, self->owner->model->info->drawable_count, amount);
}

static void share(attribution *self, GPtrArray *edits, size_t drawable, change_type type,
                  float amount) {
    size_t level = MIN(self->complexity, COMPLEXITY_LEVELS - 1);
    uint64_t key = hash_bytes((drawable * CHANGE_TYPES + type) * COMPLEXITY_LEVELS + level,
                              edits->pdata, edits->len * sizeof(void *));
    shared_change *kept = g_hash_table_lookup(self->shared_by_key, GSIZE_TO_POINTER(key));
    if (!kept) {
        kept = g_new(shared_change, 1);
        *kept = (shared_change){g_ptr_array_ref(edits), drawable, level, type, {.amount = 0}};
        g_hash_table_insert(self->shared_by_key, GSIZE_TO_POINTER(key), kept);
        g_ptr_array_add(self->shared, kept);
    }
    if (amount > kept->seen.amount)
        kept->seen = (sighting){amount, self->case_index, self->frame};
    for (guint i = 0; i < edits->len; i++)
        revision_touch(&self->owner->cases[self->case_index], edits->pdata[i]);
}

// Those of the right concern or, if there are none, any other without an estimate.
static GPtrArray *find_unestimated(const attribution *self, size_t drawable, change_type type,
                                   bool any_concern) {
    GPtrArray *found = NULL;
    for (guint i = 0; i < self->reaching[drawable]->len; i++) {
        const suspect *own = &g_array_index(self->suspects, suspect,
                                            g_array_index(self->reaching[drawable], guint, i));
        if (isinf(own->estimate) && (any_concern || suits(own->one, type)))
            g_ptr_array_add(found = found ? found : g_ptr_array_new(), own->one);
    }
    return found;
}

// False if no edit can have done it.
static bool attribute(attribution *self, size_t drawable, change_type type, float amount,
                      bool is_shown) {
    const GArray *reaching = self->reaching[drawable];
    const suspect *top = NULL;
    float sum = 0;
    for (guint i = 0; i < reaching->len; i++) {
        const suspect *own =
            &g_array_index(self->suspects, suspect, g_array_index(reaching, guint, i));
        if (own->estimate > 0 && !isinf(own->estimate) && suits(own->one, type)) {
            sum += own->estimate;
            top = !top || own->estimate > top->estimate ? own : top;
        }
    }
    bool is_covered = 4 * sum >= amount;
    g_autoptr(GPtrArray) unknown =
        is_covered ? NULL : find_unestimated(self, drawable, type, false);
    if (!unknown && !is_covered)
        unknown = find_unestimated(self, drawable, type, true);
    for (guint i = 0; top && i < reaching->len; i++) {
        const suspect *own =
            &g_array_index(self->suspects, suspect, g_array_index(reaching, guint, i));
        if (own->estimate == 0 || isinf(own->estimate) || !suits(own->one, type))
            continue;
        float others = sum - own->estimate;
        float part = fminf(amount, own->estimate);
        if (own == top && !unknown)
            part =
                8 * others < amount || type == CHANGE_ORDER ? amount : fmaxf(part, amount - others);
        give(self, own->one, drawable, type, part,
             is_shown && (type != CHANGE_ORDER || part == amount));
    }
    if (unknown && (unknown->len == 1 || !is_shown))
        give(self, unknown->pdata[unknown->len - 1], drawable, type, amount, is_shown);
    else if (unknown)
        share(self, unknown, drawable, type, amount);
    return top || unknown;
}

// A drawable that was ruled out for being clipped by an edited mesh may be glued to one as well.
static bool attribute_by_glue(attribution *self, size_t drawable, float amount, bool is_shown) {
    const suspect *top = NULL;
    for (guint i = 0; i < self->suspects->len; i++) {
        const suspect *own = &g_array_index(self->suspects, suspect, i);
        if (own->one->reach[drawable] && suits(own->one, CHANGE_PLACE) &&
            own->estimate > (top ? top->estimate : 0))
            top = own;
    }
    if (top)
        give(self, top->one, drawable, CHANGE_PLACE, amount, is_shown);
    return top != NULL;
}

// Two drawables change places through an edit to either, or to the order in which the file lists
// them, which settles ties.
static bool attribute_order(attribution *self, const drawable_difference *differences) {
    size_t count = self->owner->model->info->drawable_count;
    bool is_explained = false;
    bool is_restacked = false;
    for (int pass = 0; pass < 2 && !is_explained; pass++) {
        for (size_t i = 0; i < count; i++) {
            const drawable_difference *own = &differences[i];
            bool shows = own->amounts[CHANGE_ORDER] > 0;
            is_restacked |= shows;
            if (pass == 0 ? own->renumbered : shows && !self->reordering)
                is_explained |= attribute(self, i, CHANGE_ORDER, 1, shows) && shows;
        }
    }
    for (size_t i = 0; !is_explained && self->reordering && i < count; i++) {
        if (differences[i].amounts[CHANGE_ORDER] > 0)
            give(self, self->reordering, i, CHANGE_ORDER, 1, true);
    }
    return is_explained || !is_restacked || self->reordering;
}

void attribution_add_frame(attribution *self, size_t frame, const float *pose,
                           const drawable_difference *differences, edit *whole) {
    const model_under_test *model = self->owner->model;
    revised_case *failed = &self->owner->cases[self->case_index];
    self->frame = frame;
    self->complexity = pose_complexity(model->model, pose);
    memset(self->used, 0, model->info->keyform_count);
    peg_model_mark_keyforms(model->model, pose, self->used);
    for (guint i = 0; i < self->suspects->len; i++) {
        suspect *own = &g_array_index(self->suspects, suspect, i);
        own->estimate = own->is_old ? 0 : edit_estimate_at(self->owner, own->one, self->used);
    }
    const double allowed[] = {self->owner->tolerance.vertex, self->owner->tolerance.channel / 255};
    for (size_t i = 0; i < model->info->drawable_count; i++) {
        for (change_type type = 0; type < CHANGE_TYPES; type++) {
            float amount = differences[i].amounts[type];
            if (amount > 0 && whole)
                give(self, whole, i, type, amount, differences[i].is_shown);
            else if (amount > 0 && type != CHANGE_ORDER &&
                     !attribute(self, i, type, amount, differences[i].is_shown) &&
                     !(type == CHANGE_PLACE &&
                       attribute_by_glue(self, i, amount, differences[i].is_shown)))
                failed->is_unexplained |= amount > allowed[type];
        }
    }
    if (!whole && !attribute_order(self, differences))
        failed->is_unexplained = true;
}

// One of them that was seen to do as much by itself accounts for it. Otherwise it goes to the one
// that reaches the least, since one that reaches more would have shown elsewhere too.
static void settle(attribution *self, const shared_change *change) {
    size_t count = self->owner->model->info->drawable_count;
    edit *chosen = NULL;
    size_t least = SIZE_MAX;
    for (guint i = 0; i < change->edits->len; i++) {
        edit *one = change->edits->pdata[i];
        size_t reach = 0;
        for (size_t k = 0; k < count; k++)
            reach += one->reach[k];
        if (2 * effect_sighting(&one->measured, change->type).amount >= change->seen.amount)
            reach = 0;
        if (reach <= least)
            chosen = one;
        least = MIN(least, reach);
    }
    g_assert(chosen);
    effect_add_sighting(&chosen->measured, change->type, change->seen, change->complexity);
    effect_add_drawable(&chosen->measured, change->drawable, count, change->seen.amount);
}

void attribution_finish(attribution *self) {
    for (guint i = 0; i < self->shared->len; i++) {
        shared_change *change = self->shared->pdata[i];
        settle(self, change);
        g_ptr_array_unref(change->edits);
        g_free(change);
    }
    for (size_t i = 0; i < self->owner->model->info->drawable_count; i++)
        g_array_unref(self->reaching[i]);
    g_ptr_array_unref(self->shared);
    g_hash_table_unref(self->shared_by_key);
    g_array_unref(self->suspects);
    g_free(self->reaching);
    g_free(self->used);
    g_free(self);
}
