// The order in which causes are sought. An object is blamed when its own data changed since the
// golden's snapshot, and it reaches a drawable that differs. If none does so plainly, the rule is
// loosened a step at a time; and if no data changed at all, the cause is the engine.
#include "explain/blame_context.h"
#include "explain/explain.h"
#include "explain/ranking.h"

#include <math.h>

struct explanation {
    checked_case *const *cases;
};

static bool has_causes(const blame_context *state) {
    return state->causes->len > 0;
}

// Only where a check knows which drawables differ: a picture knows only which lie near a change,
// and a drawable changes places with others that were not edited.
static bool leaves_evidence(const blame_context *state) {
    const findings *found = &state->check->found;
    for (size_t i = 0; i < found->drawable_count && !state->poses_changed; i++) {
        const drawable_findings *own = &found->drawables[i];
        bool differs = blame_sees(state, SEES_TEXELS)
                           ? own->touched
                           : evidence_summary(&own->changes[CHANGE_PLACE]).amount > 0 ||
                                 evidence_summary(&own->changes[CHANGE_LOOK]).amount > 0;
        if (differs && !state->explained[i])
            return true;
    }
    return false;
}

// Compares the model with the snapshots in these files.
static bool blame_model(blame_context *state, const char *rig, const char *texels,
                        peg_error *error) {
    bool needs_textures = check_needs(state->check, NEEDS_TEXTURES);
    state->rig = snapshot_cache_stored(state->model->snapshots, rig, error);
    if (state->rig && needs_textures)
        state->texels = snapshot_cache_stored(state->model->snapshots, texels, error);
    if (!state->rig || (needs_textures && !state->texels))
        return false;
    if (!blame_sees(state, SEES_TEXELS))
        blame_controls(state);
    // A texture and an object may both have changed one drawable, so neither hides the other.
    size_t bytes = state->model->info->drawable_count + 1;
    g_autofree bool *by_textures = g_memdup2(state->explained, bytes);
    blame_context for_textures = *state;
    for_textures.explained = by_textures;
    if (needs_textures)
        blame_textures(&for_textures);
    blame_objects(state);
    for (size_t i = 0; i < bytes; i++)
        state->explained[i] |= by_textures[i];
    return true;
}

// Equal draw orders are settled by the order of drawables in the file, which is no object's own.
static void blame_stacking(blame_context *state) {
    const findings *found = &state->check->found;
    result_cause *order = NULL;
    evidence shown = {0};
    if (blame_sees(state, SEES_PIXELS) &&
        snapshot_layout(state->rig) != model_layout(state->model->model))
        order = blame_add_cause(state, CAUSE_ORDER, NULL, NULL, NULL);
    for (size_t i = 0; i < found->drawable_count; i++) {
        evidence seen = evidence_summary(&found->drawables[i].changes[CHANGE_ORDER]);
        if (seen.amount < 1)
            continue;
        shown = order ? shown : seen;
        order = order ? order : blame_add_cause(state, CAUSE_ORDER, NULL, NULL, NULL);
        blame_add_drawable(state, order, i);
    }
    if (order && order->drawables->len < 2) {
        order->message = g_strdup("the drawables lie in another order in the file");
    } else if (order) {
        g_autofree char *where = blame_set_frame(state, order, shown.frame);
        order->message = g_strdup_printf(
            "%s changed places with %s %s, though no draw order changed",
            (char *)order->drawables->pdata[0], (char *)order->drawables->pdata[1], where);
    }
}

static void blame_engine(blame_context *state) {
    const check *failed = state->check;
    result_cause *engine = blame_add_cause(state, CAUSE_ENGINE, NULL, NULL, NULL);
    g_clear_pointer(&engine->file, g_free); // so that all models share the cause
    const char *drawn_by = failed->golden->renderer ? failed->golden->renderer : "";
    if (failed->found.golden_edited)
        engine->message =
            g_strdup("a golden picture was edited or replaced; the model draws as it did");
    else if (check_needs(failed, NEEDS_RENDERER) &&
             !g_str_equal(drawn_by, state->model->renderer_version))
        engine->message = g_strdup_printf("the same model gives other pixels with %s than with %s",
                                          state->model->renderer_version, drawn_by);
    else
        engine->message = g_strdup_printf("the same model gives other %s", failed->type->name);
    if (blame_sees(state, SEES_TRACE))
        blame_add_divergence(state, engine);
}

// A golden that kept passing has an older snapshot than the model's latest, in which edits that
// were accepted long ago would look new. So the latest is asked first.
static bool seek_causes(blame_context *state, const check *traced, peg_error *error) {
    const golden_index *latest = state->model->goldens;
    const golden_record *own = state->check->golden;
    for (state->rule = FITS_EVIDENCE; state->rule <= MERELY_CHANGED && !has_causes(state);
         state->rule++) {
        if (!blame_sources(state, traced, error))
            return false;
        blame_model(state, latest->rig, latest->texels, NULL);
        if ((!has_causes(state) || leaves_evidence(state)) &&
            !blame_model(state, own->rig, own->texels, error))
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
    if (failed->model->info->dimensions == 2 || failed->type->sees != SEES_VERTICES ||
        !case_shot(failed->test->spec, &failed->test->settings, failed->model->model,
                   &failed->frames->poses, &shot, NULL))
        return 1;
    return 2 * fmaxf(shot.view.half_width / (float)shot.width,
                     shot.view.half_height / (float)shot.height);
}

static evidence plainest_picture(const check *failed) {
    evidence_by_level levels = {0};
    for (size_t i = 0; failed->type->sees == SEES_PIXELS && i < failed->compared_count; i++) {
        size_t complexity = pose_complexity(failed->model->model, pose_at(failed->poses, i));
        evidence_keep_larger(&levels.at[MIN(complexity, COMPLEXITY_LEVELS - 1)],
                             (evidence){failed->found.frame_amounts[i], i});
    }
    evidence plainest = evidence_summary(&levels);
    if (plainest.amount > 0)
        plainest.amount = failed->found.frame_amounts[plainest.frame];
    return plainest;
}

static bool blame_check(checked_case *owner, check *failed, GHashTable *weights, peg_error *error) {
    g_autofree bool *explained = g_new0(bool, failed->found.drawable_count + 1);
    blame_context state = {.check = failed,
                           .model = failed->model,
                           .causes = failed->found.causes,
                           .weights = weights,
                           .pixel = size_of_pixel(failed),
                           .picture = plainest_picture(failed),
                           .explained = explained};
    if (!has_causes(&state)) {
        if (!failed->found.golden_edited &&
            !seek_causes(&state, checked_case_find(owner, SEES_TRACE), error))
            return false;
        for (guint i = 0; blame_sees(&state, SEES_TRACE) && i < state.causes->len; i++)
            blame_add_divergence(&state, state.causes->pdata[i]);
        // What the case's other checks found accounts for this one too.
        if (!has_causes(&state) && owner->causes->len == 0)
            blame_engine(&state);
    }
    causes_merge(owner->causes, state.causes, weights);
    return true;
}

explanation *explanation_begin(G_GNUC_UNUSED const model_under_test *model,
                               checked_case *const *cases, size_t count, size_t *jobs) {
    *jobs = count;
    return g_memdup2(&(explanation){cases}, sizeof(explanation));
}

void explanation_work(explanation *self, size_t job, G_GNUC_UNUSED worker *tools) {
    checked_case *owner = self->cases[job];
    g_autoptr(GHashTable) weights = g_hash_table_new(NULL, NULL);
    peg_error error;
    for (size_t i = 0; i < owner->check_count && !owner->failure; i++) {
        check *one = &owner->checks[i];
        if (one->found.differs && !blame_check(owner, one, weights, &error))
            checked_case_fail(owner, &error);
    }
    // Between them, these two cases name every id that came or went.
    case_kind kind = owner->test->spec->kind;
    owner->causes_left_out =
        causes_rank(owner->causes, weights, kind == CASE_INTERFACE || kind == CASE_KEYS);
    for (size_t i = 0; i < owner->check_count; i++)
        g_ptr_array_set_size(owner->checks[i].found.causes, 0);
}

void explanation_end(explanation *self) {
    g_free(self);
}
