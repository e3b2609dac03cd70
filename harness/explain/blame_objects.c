// The causes that are objects of the rig: deformers, meshes, parts, bones, materials.
#include "explain/blame_context.h"
#include "store/snapshot.h"

#include <math.h>
#include <string.h>

#define ASPECT(name) (1U << PEG_ASPECT_##name)
enum { UNMEASURED = CHANGE_TYPES };

// One way in which an object can have been edited.
typedef struct edit_kind {
    cause_kind kind;
    const char *words;
    int shows_as;       // the change_type that a vertex check would see
    bool speaks_for_it; // the figures say all, so `words` is left out beside them
} edit_kind;

static const edit_kind aspect_edits[PEG_ASPECT_COUNT] = {
    [PEG_ASPECT_GEOMETRY] = {CAUSE_GEOMETRY, "changed its shape", CHANGE_PLACE, true},
    [PEG_ASPECT_TOPOLOGY] = {CAUSE_TOPOLOGY, "was remeshed", CHANGE_PLACE, false},
    [PEG_ASPECT_TEXTURE] = {CAUSE_TEXTURE, "is textured differently", UNMEASURED, false},
    [PEG_ASPECT_APPEARANCE] = {CAUSE_APPEARANCE, "changed its appearance", CHANGE_LOOK, true},
    [PEG_ASPECT_ORDER] = {CAUSE_ORDER, "changed its draw order", CHANGE_ORDER, true},
    [PEG_ASPECT_ANIMATION] = {CAUSE_ANIMATION, "is animated differently", CHANGE_PLACE, false},
};
// Its vertices no longer stand for the same points, so only its pixels can say if that shows.
static const edit_kind remeshed_drawable = {CAUSE_TOPOLOGY, "was remeshed", UNMEASURED, false};
static const edit_kind new_keys = {CAUSE_ADDED, "has new keys", CHANGE_PLACE, false};
static const edit_kind new_object = {CAUSE_ADDED, "was added", UNMEASURED, false};

// A changed object, and the drawables that it can change and that nothing else accounts for.
typedef struct suspect {
    const peg_object *object;
    const char *id; // for users: a track goes by its bone
    bool *reached;
    bool reaches_evidence, is_drawable;
} suspect;

static result_cause *add_cause(blame_context *state, const suspect *accused,
                               const edit_kind *edit) {
    const peg_object *object = accused->object;
    result_cause *named =
        blame_add_bare_cause(state, edit->kind, object->kind, accused->id, object->file);
    named->name = g_strdup(object->name);
    return named;
}

static void append_effect(GString *text, const blame_context *state, const suspect *accused,
                          const result_cause *named, change_type type, float amount) {
    static const char *const on_others[] = {"moves", "changes the opacity or colour of",
                                            "restacks"};
    static const char *const on_itself[] = {"moves 1 drawable", "changes in opacity or colour",
                                            "changes its draw order"};
    size_t count = named->drawable_count;
    if (count == 1 && g_str_equal(named->drawables->pdata[0], accused->id))
        g_string_append(text, on_itself[type]);
    else
        g_string_append_printf(text, "%s %zu drawable%s", on_others[type], count, plural(count));
    const char *unit = state->model->info->dimensions == 2 ? " px" : " units";
    if (type != CHANGE_ORDER)
        g_string_append_printf(text, " by up to %s%s", format_rounded(amount).text,
                               type == CHANGE_PLACE ? unit : "");
}

// A cause with figures, if the vertex check saw this type of change within reach.
static bool blame_measured(blame_context *state, const suspect *accused, const edit_kind *edit,
                           int type) {
    const findings *found = &state->check->found;
    evidence_by_level levels = {0};
    float visible = 0;
    result_cause *named = NULL;
    for (size_t i = 0; i < found->drawable_count && type != UNMEASURED; i++) {
        const evidence_by_level *own = &found->drawables[i].changes[type];
        if (!accused->reached[i] || evidence_summary(own).amount == 0)
            continue;
        for (size_t level = 0; level < COMPLEXITY_LEVELS; level++)
            evidence_keep_larger(&levels.at[level], own->at[level]);
        visible = fmaxf(visible, found->drawables[i].visible_amount[type]);
        named = named ? named : add_cause(state, accused, edit);
        blame_add_drawable(state, named, i);
    }
    if (!named)
        return false;
    evidence summary = evidence_summary(&levels);
    blame_rank(state, named, (change_type)type, visible);
    named->max_px = type == CHANGE_PLACE ? summary.amount : 0;
    named->max_change = type == CHANGE_LOOK ? summary.amount : 0;
    g_autofree char *label = blame_label(accused->id, accused->object->name);
    g_autofree char *where = blame_set_frame(state, named, summary.frame);
    g_autoptr(GString) text = g_string_new(label);
    if (!edit->speaks_for_it)
        g_string_append_printf(text, " %s, and", edit->words);
    append_effect(g_string_append_c(text, ' '), state, accused, named, (change_type)type,
                  summary.amount);
    named->message = g_strdup_printf("%s %s", text->str, where);
    return true;
}

static void blame_unmeasured(blame_context *state, const suspect *accused, const edit_kind *edit) {
    const findings *found = &state->check->found;
    result_cause *named = add_cause(state, accused, edit);
    for (size_t i = 0; i < found->drawable_count; i++) {
        if (accused->reached[i] && found->drawables[i].touched)
            blame_add_drawable(state, named, i);
    }
    g_autofree char *label = blame_label(accused->id, accused->object->name);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s %s %s", accused->object->kind, label, edit->words);
    evidence picture = state->picture;
    if (picture.amount >= 1) {
        g_autofree char *where = blame_set_frame(state, named, picture.frame);
        g_string_append_printf(text, "; %.0f pixel%s changed %s", (double)picture.amount,
                               plural((size_t)picture.amount), where);
    } else if (edit == &new_keys && found->added_poses > 0) {
        g_string_append_printf(text, "; %zu pose%s no golden", found->added_poses,
                               found->added_poses == 1 ? " has" : "s have");
    }
    named->message = g_strdup(text->str);
}

// Keys decide which poses a case has, and can drive any value.
static bool changes_poses(const edit_kind *edit) {
    return edit == &new_keys || edit == &new_object || edit == &aspect_edits[PEG_ASPECT_ANIMATION];
}

static bool blame_in_vertices(blame_context *state, const suspect *accused, const edit_kind *edit) {
    if (state->poses_changed)
        return false;
    if (!changes_poses(edit) || edit->shows_as == UNMEASURED)
        return blame_measured(state, accused, edit, edit->shows_as);
    bool blamed = false;
    for (int type = 0; type < CHANGE_TYPES && !blamed; type++)
        blamed = blame_measured(state, accused, edit, type);
    return blamed;
}

// Whether a check of this type can have failed for this edit.
static bool fits(const blame_context *state, const suspect *accused, const edit_kind *edit) {
    const check *failed = state->check;
    if (blame_sees(state, SEES_TRACE))
        return blame_first_divergence(state, accused->id) != NULL;
    if (changes_poses(edit) && failed->found.added_poses > 0)
        return true;
    if (blame_sees(state, SEES_PIXELS))
        return accused->reaches_evidence;
    // What has keyforms, or moves a bone, leaves the texels and style of other objects alone.
    if (blame_sees(state, SEES_TEXELS))
        return accused->reaches_evidence && edit != &aspect_edits[PEG_ASPECT_GEOMETRY] &&
               edit != &aspect_edits[PEG_ASPECT_ORDER] && edit != &new_keys &&
               (accused->is_drawable || accused->object->keyform_count == 0) &&
               !accused->object->target;
    return accused->reaches_evidence && (edit == &remeshed_drawable || edit == &new_object ||
                                         (state->poses_changed && edit->shows_as != UNMEASURED));
}

static void blame_edit(blame_context *state, const suspect *accused, const edit_kind *edit) {
    if (blame_sees(state, SEES_VERTICES) && blame_in_vertices(state, accused, edit))
        return;
    if (state->rule == MERELY_CHANGED ||
        (state->rule == REACHES_EVIDENCE && accused->reaches_evidence) ||
        fits(state, accused, edit))
        blame_unmeasured(state, accused, edit);
}

// A new topology, or other keys, rewrite an object's other data too: that is one edit, not several.
static void blame_edits(blame_context *state, const suspect *accused, const object_digests *entry,
                        unsigned changed) {
    size_t old_keyforms = entry ? entry->keyform_count : 0;
    bool rekeyed = changed & ASPECT(ANIMATION) && accused->object->keyform_count != old_keyforms;
    if (!entry) {
        blame_edit(state, accused, &new_object);
    } else if (changed & ASPECT(TOPOLOGY)) {
        blame_edit(state, accused,
                   accused->is_drawable ? &remeshed_drawable : &aspect_edits[PEG_ASPECT_TOPOLOGY]);
    } else if (rekeyed) {
        // If a parameter came or went, that is the edit.
        if (!state->controls_came_or_went)
            blame_edit(state, accused,
                       accused->object->keyform_count > old_keyforms
                           ? &new_keys
                           : &aspect_edits[PEG_ASPECT_ANIMATION]);
    } else {
        changed &= state->controls_came_or_went ? ~ASPECT(ANIMATION) : ~0U;
        for (size_t i = 0; i < PEG_ASPECT_COUNT; i++) {
            if (changed & 1U << i)
                blame_edit(state, accused, &aspect_edits[i]);
        }
    }
}

// Sets `reached`, less the drawables that are `settled`.
static suspect accuse(const blame_context *state, size_t index, const bool *settled,
                      bool *reached) {
    const peg_model *model = state->model->model;
    const findings *found = &state->check->found;
    const peg_object *object = peg_model_object(model, index);
    suspect accused = {object, object->target ? object->target : object->id, reached, false, false};
    memset(reached, 0, found->drawable_count);
    peg_model_mark_reach(model, index, reached);
    for (size_t i = 0; i < found->drawable_count; i++) {
        reached[i] &= !settled[i];
        accused.reaches_evidence |= reached[i] && found->drawables[i].touched;
        accused.is_drawable |= peg_model_drawable(model, i)->object == index;
    }
    return accused;
}

// `new_key` is NULL unless it was renamed.
static void blame_removal(blame_context *state, const char *key, const char *new_key) {
    g_auto(GStrv) parts = g_strsplit(key, ":", 2);
    if (!parts[0] || !parts[1])
        return;
    result_cause *named = blame_add_bare_cause(state, CAUSE_REMOVED, parts[0], parts[1], NULL);
    blame_word_removal(named, new_key ? strchr(new_key, ':') + 1 : NULL);
    if (new_key)
        named->seen = VISIBILITY_DATA;
}

// Objects name each other by id, so all that refer to a renamed one look edited. A check of texels
// cannot tell them from real edits, and takes the renaming as the cause of all that it reaches.
static void blame_renamed(blame_context *state, GHashTable *renamed, bool *settled, bool *reached) {
    const peg_object *object = NULL;
    for (size_t index = 0; (object = peg_model_object(state->model->model, index)); index++) {
        g_autofree char *key = snapshot_object_key(object);
        const char *old_key = g_hash_table_lookup(renamed, key);
        if (!old_key)
            continue;
        suspect accused = accuse(state, index, settled, reached);
        if (accused.reaches_evidence || state->rule == MERELY_CHANGED)
            blame_removal(state, old_key, key);
        for (size_t i = 0; i < state->model->info->drawable_count; i++) {
            bool is_itself = peg_model_drawable(state->model->model, i)->object == index;
            if (reached[i] && (is_itself || blame_sees(state, SEES_TEXELS)))
                settled[i] = state->explained[i] = true;
        }
    }
}

// As bits. `entry` may be NULL.
static unsigned changed_aspects(const object_digests *entry, const peg_object *object) {
    unsigned aspects = 0;
    for (size_t i = 0; entry && i < PEG_ASPECT_COUNT; i++)
        aspects |= entry->aspects[i] != object->digests[i] ? 1U << i : 0;
    return aspects;
}

void blame_objects(blame_context *state) {
    size_t drawables = state->model->info->drawable_count;
    const id_table *before = &state->rig->objects;
    const id_table *after = &snapshot_cache_current(state->model->snapshots, SNAPSHOT_RIG)->objects;
    g_autoptr(GHashTable) renamed = id_table_find_renames(before, after, snapshot_same_object);
    g_autofree bool *settled = g_memdup2(state->explained, drawables + 1);
    g_autofree bool *reached = g_new(bool, drawables + 1);
    blame_renamed(state, renamed, settled, reached);
    const peg_object *object = NULL;
    for (size_t index = 0; (object = peg_model_object(state->model->model, index)); index++) {
        g_autofree char *key = snapshot_object_key(object);
        const snapshot_object *old = id_table_find(before, key);
        const object_digests *entry = old ? &g_array_index(old->digests, object_digests, 0) : NULL;
        unsigned changed = changed_aspects(entry, object);
        if ((entry && !changed) || g_hash_table_contains(renamed, key))
            continue;
        suspect accused = accuse(state, index, settled, reached);
        blame_edits(state, &accused, entry, changed);
    }
    const snapshot_object *old = NULL;
    for (size_t i = 0; (old = id_table_at(before, i)); i++) {
        if (!id_table_find(after, old->key) && !g_hash_table_contains(renamed, old->key))
            blame_removal(state, old->key, NULL);
    }
}
