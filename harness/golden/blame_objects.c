// The causes that are objects of the rig: deformers, meshes, parts, bones, materials.
#include "golden/blame.h"
#include "golden/snapshot.h"

#include <math.h>
#include <string.h>

#define ASPECT(name) (1U << PEG_ASPECT_##name)

typedef struct aspect_words {
    const char *kind;
    int shows_as;       // the change_type that the vertex check would see, or -1
    const char *edit;   // what happened to the object
    const char *effect; // what that does to drawables
    float plainly_from; // the amount from which it is plain to see
} aspect_words;

static const aspect_words aspects[PEG_ASPECT_COUNT] = {
    [PEG_ASPECT_GEOMETRY] = {"geometry", CHANGE_PLACE, "changed its shape", "moves", 1},
    [PEG_ASPECT_TOPOLOGY] = {"topology", CHANGE_PLACE, "was remeshed", "was remeshed, and moves",
                             1},
    [PEG_ASPECT_TEXTURE] = {"texture", -1, "maps its texture differently", NULL, 0},
    [PEG_ASPECT_APPEARANCE] = {"appearance", CHANGE_LOOK,
                               "changed its opacity, colour, blending or masks",
                               "changes the opacity or colour of", 1 / 255.0F},
    [PEG_ASPECT_ORDER] = {"order", CHANGE_ORDER, "changed its draw order", "restacks", 1},
    [PEG_ASPECT_ANIMATION] = {"animation", CHANGE_PLACE, "is keyed or timed differently",
                              "is keyed differently, and moves", 1},
};

// A changed object, and the drawables that it can change.
typedef struct suspect {
    const peg_object *object;
    bool *reached;
    bool reaches_evidence;
} suspect;

static json_object *add_cause(inquiry *state, const char *kind, const peg_object *object) {
    bool in_pixels = state->check->type == &pixels_check;
    json_object *cause = cause_add(state->causes, kind, object->id,
                                   in_pixels ? blame_visibility(state->check) : SEEN_IN_DATA);
    js_set_text(cause, "object_kind", object->kind);
    js_set_text(cause, "name", object->name);
    cause_set_file(cause, state->subject, object->file);
    return cause;
}

// A cause with figures, if the vertex check saw this aspect's kind of change within reach.
static bool blame_measured(inquiry *state, const suspect *accused, const aspect_words *words) {
    const findings *found = &state->check->found;
    evidence_by_level levels = {0};
    float visible = 0;
    json_object *cause = NULL;
    for (size_t i = 0; i < found->drawable_count && words->shows_as >= 0; i++) {
        const evidence_by_level *own = &found->drawables[i].changes[words->shows_as];
        if (!accused->reached[i] || evidence_summary(own).amount == 0)
            continue;
        for (size_t level = 0; level < COMPLEXITY_LEVELS; level++)
            evidence_keep_larger(&levels.at[level], own->at[level]);
        visible = fmaxf(visible, found->drawables[i].visible_amount[words->shows_as]);
        cause = cause ? cause : add_cause(state, words->kind, accused->object);
        blame_add_drawable(cause, peg_model_drawable(state->subject->model, i)->id);
    }
    if (!cause)
        return false;
    evidence summary = evidence_summary(&levels);
    bool moves = words->shows_as == CHANGE_PLACE;
    cause_set_visibility(cause, visible >= words->plainly_from ? SEEN_PLAINLY
                                : visible > 0 && moves         ? SEEN_UNDER_A_PIXEL
                                                               : SEEN_IN_DATA);
    if (moves)
        js_set_float(cause, "max_px", summary.amount);
    g_autofree char *label = blame_label(accused->object->id, accused->object->name);
    g_autofree char *where = blame_set_frame(state, cause, summary.frame);
    const char *unit = state->subject->info->dimensions == 2 ? " px" : " units";
    g_autofree char *amount = words->shows_as == CHANGE_ORDER
                                  ? g_strdup("")
                                  : g_strconcat(" by up to ", format_rounded(summary.amount).text,
                                                moves ? unit : "", NULL);
    size_t count = js_count(cause, "drawable_count");
    js_set_printf(cause, "message", "%s %s %zu drawable%s%s at %s", label, words->effect, count,
                  plural(count), amount, where);
    return true;
}

static void blame_unmeasured(inquiry *state, const suspect *accused, const char *kind,
                             const char *edit) {
    const check *failed = state->check;
    json_object *cause = add_cause(state, kind, accused->object);
    for (size_t i = 0; i < failed->found.drawable_count; i++) {
        if (accused->reached[i] && failed->found.drawables[i].touched)
            blame_add_drawable(cause, peg_model_drawable(state->subject->model, i)->id);
    }
    g_autofree char *label = blame_label(accused->object->id, accused->object->name);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s %s", label, edit);
    evidence worst = blame_worst_frame(failed);
    if (failed->type == &pixels_check && worst.amount >= 1) {
        g_autofree char *where = blame_set_frame(state, cause, worst.frame);
        g_string_append_printf(text, "; %.0f pixel%s changed at %s", (double)worst.amount,
                               plural((size_t)worst.amount), where);
    }
    js_set_text(cause, "message", text->str);
}

// A new topology, or new keys, rewrite an object's other data too: that is one edit, not several.
static unsigned leading_aspects(unsigned changed) {
    if (changed & ASPECT(TOPOLOGY))
        return ASPECT(TOPOLOGY);
    return changed & ASPECT(ANIMATION) ? changed & -changed : changed;
}

static void blame_in_vertices(inquiry *state, const suspect *accused, unsigned changed) {
    bool is_remeshed = changed & ASPECT(TOPOLOGY);
    const peg_model *model = state->subject->model;
    const peg_drawable *drawable = NULL;
    bool is_drawable = false;
    for (size_t i = 0; is_remeshed && (drawable = peg_model_drawable(model, i)); i++)
        is_drawable |= peg_model_object(model, drawable->object) == accused->object;
    // Its vertices no longer stand for the same points, so only its pixels can say if that shows.
    if (is_drawable && accused->reaches_evidence) {
        blame_unmeasured(state, accused, "topology", aspects[PEG_ASPECT_TOPOLOGY].edit);
        return;
    }
    bool blamed = is_remeshed && blame_measured(state, accused, &aspects[PEG_ASPECT_TOPOLOGY]);
    for (size_t i = 0; i < PEG_ASPECT_COUNT; i++) {
        bool is_side_effect = i == PEG_ASPECT_TOPOLOGY ||
                              (is_remeshed && i == PEG_ASPECT_GEOMETRY) ||
                              (blamed && i == PEG_ASPECT_ANIMATION);
        if (changed & 1U << i && !is_side_effect)
            blamed |= blame_measured(state, accused, &aspects[i]);
    }
    if (!blamed && changed & ASPECT(ANIMATION) && accused->reaches_evidence)
        blame_unmeasured(state, accused, "animation", aspects[PEG_ASPECT_ANIMATION].edit);
}

static void blame_changed(inquiry *state, const suspect *accused, unsigned changed,
                          strictness rule) {
    const check *failed = state->check;
    size_t before = js_length(state->causes);
    if (rule == FITS_EVIDENCE && failed->type == &vertices_check) {
        blame_in_vertices(state, accused, changed);
    } else if (accused->reaches_evidence || rule == MERELY_CHANGED) {
        if (rule == FITS_EVIDENCE && failed->type == &texels_check)
            changed &= changed & (ASPECT(TOPOLOGY) | ASPECT(TEXTURE))
                           ? ASPECT(TOPOLOGY) | ASPECT(TEXTURE)
                           : 0;
        unsigned leading = rule == FITS_EVIDENCE
                               ? leading_aspects(changed)
                               : leading_aspects(changed) & -leading_aspects(changed);
        for (size_t i = 0; i < PEG_ASPECT_COUNT; i++) {
            if (leading & 1U << i)
                blame_unmeasured(state, accused, aspects[i].kind, aspects[i].edit);
        }
    }
    size_t added = failed->found.added_poses;
    if (added > 0 && changed & ASPECT(ANIMATION) && js_length(state->causes) == before) {
        g_autofree char *edit =
            g_strdup_printf("has new keys, and the case %zu new pose%s", added, plural(added));
        blame_unmeasured(state, accused, "added", edit);
    }
}

static void blame_removed(inquiry *state, const json_object *before, const json_object *after,
                          GHashTable *renamed) {
    JS_EACH (member, before) {
        g_auto(GStrv) parts = g_strsplit(js_key(member), ":", 2);
        if (js_get(after, js_key(member)) || !parts[0] || !parts[1])
            continue;
        const char *new_key = g_hash_table_lookup(renamed, js_key(member));
        json_object *cause =
            add_cause(state, "removed", &(peg_object){.kind = parts[0], .id = parts[1]});
        cause_word_removal(cause, parts[0], new_key ? strchr(new_key, ':') + 1 : NULL);
    }
}

void blame_objects(inquiry *state, strictness rule) {
    const peg_model *model = state->subject->model;
    const findings *found = &state->check->found;
    const json_object *before = js_get(state->rig, "objects");
    const json_object *after = js_get(subject_snapshot(state->subject, SNAPSHOT_RIG), "objects");
    g_autoptr(GHashTable) renamed = cause_find_renames(before, after);
    g_autofree bool *reached = g_new(bool, found->drawable_count + 1);
    const peg_object *object = NULL;
    for (size_t index = 0; (object = peg_model_object(model, index)); index++) {
        g_autofree char *key = snapshot_object_key(object);
        const json_object *entry = js_get(before, key);
        unsigned changed = snapshot_changed_aspects(entry, object);
        bool is_rebound = entry && state->controls_changed && changed & ASPECT(ANIMATION);
        if ((entry && !changed) || is_rebound || g_hash_table_contains(renamed, key))
            continue;
        memset(reached, 0, found->drawable_count);
        peg_model_mark_reach(model, index, reached);
        suspect accused = {object, reached, state->check->type == &trace_check};
        for (size_t i = 0; i < found->drawable_count; i++)
            accused.reaches_evidence |= reached[i] && found->drawables[i].touched;
        if (entry)
            blame_changed(state, &accused, changed, rule);
        else if (accused.reaches_evidence || found->added_poses > 0 || rule == MERELY_CHANGED)
            blame_unmeasured(state, &accused, "added", "was added");
    }
    blame_removed(state, before, after, renamed);
}
