// The order in which causes are sought.
#include "explain/blame.h"

#include "explain/blame_context.h"

#include <math.h>

static bool has_causes(const inquiry *state) {
    return js_length(state->causes) > 0;
}

// Only where a check knows which drawables differ: a picture knows only which lie near a change,
// and a drawable changes places with others that were not edited.
static bool leaves_evidence(const inquiry *state) {
    const findings *found = &state->check->found;
    for (size_t i = 0; i < found->drawable_count && !state->poses_changed; i++) {
        const drawable_findings *own = &found->drawables[i];
        bool differs = state->check->type == &texels_check
                           ? own->touched
                           : evidence_summary(&own->changes[CHANGE_PLACE]).amount > 0 ||
                                 evidence_summary(&own->changes[CHANGE_LOOK]).amount > 0;
        if (differs && !state->explained[i])
            return true;
    }
    return false;
}

// Compares the model with the snapshots that `record` names.
static bool blame_model(inquiry *state, const json_object *record, peg_error *error) {
    const check_type *type = state->check->type;
    state->rig = subject_stored_snapshot(state->subject, js_text(record, "rig"), error);
    if (state->rig && type->needs_textures)
        state->texels = subject_stored_snapshot(state->subject, js_text(record, "texels"), error);
    if (!state->rig || (type->needs_textures && !state->texels))
        return false;
    if (type != &texels_check)
        blame_controls(state);
    // A texture and an object may both have changed one drawable, so neither hides the other.
    size_t bytes = state->subject->info->drawable_count + 1;
    g_autofree bool *by_textures = g_memdup2(state->explained, bytes);
    inquiry for_textures = *state;
    for_textures.explained = by_textures;
    if (type->needs_textures)
        blame_textures(&for_textures);
    blame_objects(state);
    for (size_t i = 0; i < bytes; i++)
        state->explained[i] |= by_textures[i];
    return true;
}

// Equal draw orders are settled by the order of drawables in the file, which is no object's own.
static void blame_stacking(inquiry *state) {
    const findings *found = &state->check->found;
    json_object *drawables = js_get(subject_snapshot(state->subject, SNAPSHOT_RIG), "drawables");
    json_object *cause = NULL;
    evidence shown = {0};
    if (state->check->type == &pixels_check &&
        !json_object_equal(js_get(state->rig, "drawables"), drawables))
        cause = inquiry_add_cause(state, "order", NULL, NULL, NULL);
    for (size_t i = 0; i < found->drawable_count; i++) {
        evidence seen = evidence_summary(&found->drawables[i].changes[CHANGE_ORDER]);
        if (seen.amount < 1)
            continue;
        shown = cause ? shown : seen;
        cause = cause ? cause : inquiry_add_cause(state, "order", NULL, NULL, NULL);
        inquiry_add_drawable(state, cause, i);
    }
    if (!cause)
        return;
    const json_object *ids = js_get(cause, "drawables");
    g_autofree char *where = ids ? inquiry_set_frame(state, cause, shown.frame) : NULL;
    if (ids)
        js_set_printf(cause, "message",
                      "%s changed places with %s %s, though no draw order changed",
                      js_string(js_at(ids, 0)), js_string(js_at(ids, 1)), where);
    else
        js_set_text(cause, "message", "the drawables lie in another order in the file");
}

static void blame_engine(inquiry *state) {
    const check *failed = state->check;
    json_object *cause = inquiry_add_cause(state, "engine", NULL, NULL, NULL);
    json_object_object_del(cause, "file"); // so that all models share the cause
    const char *drawn_by = js_text(failed->golden, "renderer");
    if (failed->found.golden_edited)
        js_set_text(cause, "message",
                    "a golden picture was edited or replaced; the model draws as it did");
    else if (failed->type == &pixels_check &&
             !g_str_equal(drawn_by, state->subject->renderer_version))
        js_set_printf(cause, "message", "the same model gives other pixels with %s than with %s",
                      state->subject->renderer_version, drawn_by);
    else
        js_set_printf(cause, "message", "the same model gives other %s", failed->type->name);
    if (failed->type == &trace_check)
        inquiry_add_departure(state, cause);
}

// A golden that kept passing has an older snapshot than the model's latest, in which edits that
// were accepted long ago would look new. So the latest is asked first.
static bool inquire(inquiry *state, const check *traced, peg_error *error) {
    for (state->rule = FITS_EVIDENCE; state->rule <= MERELY_CHANGED && !has_causes(state);
         state->rule++) {
        if (!blame_sources(state, traced, error))
            return false;
        blame_model(state, state->subject->index, NULL);
        if ((!has_causes(state) || leaves_evidence(state)) &&
            !blame_model(state, state->check->golden, error))
            return false;
        if (!has_causes(state) && state->rule == REACHES_EVIDENCE) {
            blame_stacking(state);
            if (state->texels)
                blame_texture_choice(state);
        }
    }
    return true;
}

// A canvas pixel or, where there is no canvas, one of the case's picture.
static float size_of_pixel(const check *failed) {
    peg_shot shot = settings_shot(&failed->test->settings);
    if (failed->subject->info->dimensions == 2 || failed->type != &vertices_check ||
        !case_shot(failed->test->spec, &failed->test->settings, failed->subject->model,
                   &failed->frames->poses, &shot, NULL))
        return 1;
    return 2 * fmaxf(shot.view.half_width / (float)shot.width,
                     shot.view.half_height / (float)shot.height);
}

bool blame_check(check *failed, const check *traced, json_object *causes, peg_error *error) {
    g_autofree bool *explained = g_new0(bool, failed->found.drawable_count + 1);
    inquiry state = {.check = failed,
                     .subject = failed->subject,
                     .causes = failed->found.causes,
                     .pixel = size_of_pixel(failed),
                     .explained = explained};
    if (!has_causes(&state)) {
        if (!failed->found.golden_edited && !inquire(&state, traced, error))
            return false;
        for (size_t i = 0; failed->type == &trace_check && i < js_length(state.causes); i++)
            inquiry_add_departure(&state, js_at(state.causes, i));
        // What the case's other checks found accounts for this one too.
        if (!has_causes(&state) && js_length(causes) == 0)
            blame_engine(&state);
    }
    causes_merge(causes, state.causes);
    return true;
}
