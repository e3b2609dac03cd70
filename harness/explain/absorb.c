// The edits that are not worth telling: those that a tolerance covers, and the remainder of a file
// that other edits account for.
#include "explain/revision.h"

// How far a sketch may overstate an edit that the checked poses found within the tolerance.
#define ESTIMATE_SLACK 32

static bool names_the_same(const revision *self, const edit *one) {
    const field_change *change = NULL;
    for (size_t i = 0; (change = edit_field(one, i)); i++) {
        if (!change->before || !change->after ||
            !match_same_references(&self->before, &self->after, change->before, change->after))
            return false;
    }
    return true;
}

static bool is_covered_in_rig(const revision *self, const edit *one) {
    const tolerance *allowed = &self->tolerance;
    const effect *measured = &one->measured;
    bool is_look = one->concern == PEG_CONCERN_APPEARANCE;
    double own = is_look ? allowed->channel / 255 : allowed->vertex;
    if (one->concern == PEG_CONCERN_ANIMATION)
        own = MAX(own, allowed->trace);
    else if (!is_look && one->concern != PEG_CONCERN_GEOMETRY)
        return false;
    if (own <= 0 || one->is_rekeyed || measured->in_picture || measured->hidden > own ||
        measured->channel_amount > allowed->trace ||
        effect_sighting(measured, CHANGE_PLACE).amount > allowed->vertex ||
        effect_sighting(measured, CHANGE_LOOK).amount > allowed->channel / 255 ||
        effect_sighting(measured, CHANGE_ORDER).amount > 0)
        return false;
    if (one->estimates)
        return edit_largest_estimate(one) <= own * (is_look ? 1.001 : ESTIMATE_SLACK);
    // Nothing says how large it is, so some check must have met a difference and let it pass.
    return self->model->met_tolerated && !(is_look && one->needs_picture && one->fails_texels) &&
           names_the_same(self, one);
}

static bool is_covered_in_clip(const revision *self, const edit *one, const item *file) {
    const revised_case *owner =
        file->partner ? revision_find_case(self, file->partner->file->case_name) : NULL;
    const check *traced = owner ? checked_case_find(owner->checked, SEES_TRACE) : NULL;
    return traced && traced->tolerance.trace > 0 && !traced->found.differs &&
           (one->concern == PEG_CONCERN_ANIMATION || !item_is_file(edit_item(one))) &&
           one->concern != PEG_CONCERN_DATA && one->kind != EDIT_RENAMED &&
           one->kind != EDIT_REORDERED;
}

static bool is_covered(const revision *self, const edit *one) {
    const item *file = edit_file(one);
    if (!file || one->kind == EDIT_WARNING || one->kind == EDIT_REMAINDER)
        return false;
    if (file->file->source->clip != PEG_NONE)
        return is_covered_in_clip(self, one, file);
    if (one->kind == EDIT_RENAMED)
        return self->model->ignores_file_names && item_is_file(one->after);
    if (one->concern == PEG_CONCERN_TEXTURE)
        return self->art && self->tolerance.channel > 0 && !one->needs_picture && !one->leader &&
               one->kind != EDIT_REPACKED && one->kind != EDIT_RESIZED &&
               (one->kind != EDIT_CHANGED || one->measured.steps > 0) &&
               one->measured.steps <= self->tolerance.channel;
    return one->kind == EDIT_CHANGED && one->reach && is_covered_in_rig(self, one);
}

static bool repeats_only_numbers(const edit *remainder) {
    const field_change *change = NULL;
    for (size_t i = 0; (change = edit_field(remainder, i)); i++) {
        if (field_of(change)->concern == PEG_CONCERN_DATA)
            return false;
    }
    return true;
}

static void absorb_remainders(revision *self) {
    g_autoptr(GHashTable) edited = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < self->edits->len; i++) {
        const edit *one = self->edits->pdata[i];
        const item *file = edit_file(one);
        if (one->kind == EDIT_REMAINDER || one->kind == EDIT_WARNING ||
            (one->kind == EDIT_RENAMED && item_is_file(one->after)) ||
            (one->kind == EDIT_CHANGED && one->fields->len == 0))
            continue;
        g_hash_table_add(edited, (item *)file);
        if (!one->is_absorbed)
            g_hash_table_add(told, (item *)file);
    }
    for (guint i = 0; i < self->edits->len; i++) {
        edit *one = self->edits->pdata[i];
        const item *file = one->kind == EDIT_REMAINDER ? one->after->owner : NULL;
        if (file)
            one->is_absorbed = g_hash_table_contains(told, file) ||
                               g_hash_table_contains(self->followers, file) ||
                               (g_hash_table_contains(edited, file) && repeats_only_numbers(one));
    }
}

// An export works out the range of a group's draw orders from the orders in it.
static void absorb_order_ranges(revision *self) {
    bool has_reason = false;
    for (guint i = 0; i < self->edits->len; i++) {
        const edit *one = self->edits->pdata[i];
        has_reason |= (one->concern == PEG_CONCERN_ORDER && one->estimates) || one->is_rekeyed ||
                      (one->kind == EDIT_ADDED && one->object != PEG_NONE);
    }
    for (guint i = 0; has_reason && i < self->edits->len; i++) {
        edit *one = self->edits->pdata[i];
        one->is_absorbed |= one->fields->len == 1 && field_of(edit_field(one, 0))->is_derived &&
                            effect_strength(&one->measured, self->pixel) == 0;
    }
}

static bool has_cause(const revised_case *owner) {
    for (guint i = 0; i < owner->edits->len; i++) {
        if (!((const edit *)owner->edits->pdata[i])->is_absorbed)
            return true;
    }
    return owner->checked->causes->len > 0;
}

void revision_absorb(revision *self) {
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < self->edits->len; i++) {
        edit *one = self->edits->pdata[i];
        if (!one->is_absorbed && is_covered(self, one))
            one->is_absorbed = g_hash_table_add(covered, one);
    }
    // A case whose frames exceed their tolerance needs its causes after all.
    for (size_t i = 0; i < self->case_count; i++) {
        const revised_case *owner = &self->cases[i];
        bool is_needed = !checked_case_differs_only_in_data(owner->checked) && !has_cause(owner);
        for (guint k = 0; is_needed && k < owner->edits->len; k++) {
            if (g_hash_table_remove(covered, owner->edits->pdata[k]))
                ((edit *)owner->edits->pdata[k])->is_absorbed = false;
        }
    }
    absorb_order_ranges(self);
    absorb_remainders(self);
    for (size_t i = 0; i < self->case_count; i++) {
        revised_case *owner = &self->cases[i];
        bool is_covered_whole = false;
        for (guint k = 0; k < owner->edits->len; k++)
            is_covered_whole |= g_hash_table_contains(covered, owner->edits->pdata[k]);
        if (is_covered_whole && !has_cause(owner) &&
            checked_case_differs_only_in_data(owner->checked))
            checked_case_tolerate(owner->checked);
    }
}
