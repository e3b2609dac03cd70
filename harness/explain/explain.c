// Goldens keep a digest of every value, so what was edited is known exactly. What remains is to say
// it briefly, in four steps: match the old records with today's, measure what each edit does by
// itself, group what one act did, and rank by effect.
//
// The values that were accepted last are asked first, so that an edit accepted long ago is not
// told again. A case that they leave unexplained was left behind when others were accepted, and is
// compared with its own snapshots. If those have not changed either, the cause is the engine.
#include "explain/explain.h"

#include "explain/revision.h"

struct explanation {
    const model_under_test *model;
    checked_case *const *cases;
    size_t count;
};

static bool work_out(revision *story, peg_error *error) {
    match_sides(&story->before, &story->after);
    revision_follow_ids(story);
    revision_list_edits(story);
    revision_find_leaders(story);
    revision_measure_art(story);
    if (!revision_measure_rig(story, error) || !revision_measure_clips(story, error))
        return false;
    revision_measure_tracks(story);
    revision_touch_cases(story);
    revision_absorb(story);
    revision_tell(story);
    return true;
}

// The first of its checks that differs and is no check of values, if any is.
static const check *first_difference(const checked_case *one) {
    const check *found = NULL;
    for (size_t i = one->check_count; i-- > 0;) {
        if (one->checks[i].found.differs && (!found || one->checks[i].type->sees != SEES_VALUES))
            found = &one->checks[i];
    }
    return found;
}

static bool needs_textures(checked_case *const *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < cases[i]->check_count; k++) {
            if (cases[i]->checks[k].found.differs &&
                check_needs(&cases[i]->checks[k], NEEDS_TEXTURES))
                return true;
        }
    }
    return false;
}

// Adds the cases that it leaves unexplained to `left`. Without `own`, the latest goldens are asked.
static bool explain_cases(const model_under_test *model, checked_case *const *cases, size_t count,
                          const golden_record *own, worker *tools, GPtrArray *left,
                          peg_error *error) {
    g_auto(revision) story;
    revision_init(&story, model, cases, count, tools);
    const char *texels = !needs_textures(cases, count) ? NULL
                         : own                         ? own->texels
                                                       : model->goldens->texels;
    bool has_values = !own && revision_read_values(&story);
    if (has_values && texels)
        story.old_art = snapshot_cache_stored(model->snapshots, texels, NULL);
    bool is_read =
        has_values || revision_read_snapshots(&story, own ? own->rig : model->goldens->rig, texels);
    if (is_read && !work_out(&story, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (first_difference(cases[i]) &&
            (cases[i]->causes->len == 0 || story.cases[i].is_unexplained))
            g_ptr_array_add(left, cases[i]);
    }
    return true;
}

static const golden_record *own_snapshots(const checked_case *one) {
    const golden_record *found = first_difference(one)->golden;
    for (size_t i = 0; i < one->check_count; i++) {
        if (one->checks[i].found.differs && one->checks[i].golden->texels && !found->texels)
            found = one->checks[i].golden;
    }
    return found;
}

static bool explain_left_behind(const model_under_test *model, GPtrArray *cases, worker *tools,
                                GPtrArray *left, peg_error *error) {
    while (cases->len > 0) {
        const golden_record *own = own_snapshots(cases->pdata[0]);
        g_autoptr(GPtrArray) alike = g_ptr_array_new();
        guint kept = 0;
        for (guint i = 0; i < cases->len; i++) {
            const golden_record *other = own_snapshots(cases->pdata[i]);
            if (g_strcmp0(other->rig, own->rig) == 0 && g_strcmp0(other->texels, own->texels) == 0)
                g_ptr_array_add(alike, cases->pdata[i]);
            else
                cases->pdata[kept++] = cases->pdata[i];
        }
        g_ptr_array_set_size(cases, (gint)kept);
        if (!explain_cases(model, (checked_case *const *)alike->pdata, alike->len, own, tools, left,
                           error))
            return false;
    }
    return true;
}

static visibility rank_of(const check *failed) {
    const findings *found = &failed->found;
    float moved = 0;
    for (size_t i = 0; i < found->drawable_count; i++) {
        const float *amounts = found->drawables[i].visible_amount;
        moved =
            MAX(moved, MAX(amounts[CHANGE_PLACE], amounts[CHANGE_LOOK] * 255 / NOTICEABLE_STEPS));
        moved = MAX(moved, amounts[CHANGE_ORDER]);
    }
    // Without an edit to measure, nothing shows that other differences are slight.
    if (failed->type->sees != SEES_VERTICES || failed->model->info->dimensions != 2)
        return check_needs(failed, NEEDS_FRAMES) || failed->type->sees == SEES_TRACE
                   ? VISIBILITY_VISIBLE
                   : VISIBILITY_DATA;
    return moved >= 1 ? VISIBILITY_VISIBLE : moved > 0 ? VISIBILITY_SUBPIXEL : VISIBILITY_DATA;
}

// It names no file, so that all models share it.
static void blame_engine(checked_case *one) {
    const check *failed = first_difference(one);
    const char *drawn_by = failed->golden->renderer ? failed->golden->renderer : "";
    const char *version = one->model->renderer_version;
    if (failed->type->sees == SEES_VALUES) {
        result_cause *cause = cause_list_add(one->causes, CAUSE_DATA, NULL, VISIBILITY_DATA);
        cause->file = model_file_name(one->model, NULL);
        cause->message =
            g_strdup("the values of its files changed; add the case `values` to learn which");
        return;
    }
    result_cause *cause = cause_list_add(one->causes, CAUSE_ENGINE, NULL, rank_of(failed));
    if (failed->found.golden_edited)
        cause->message =
            g_strdup("a golden picture was edited or replaced; the model draws as it did");
    else if (check_needs(failed, NEEDS_RENDERER) && !g_str_equal(drawn_by, version))
        cause->message = g_strdup_printf("the same model gives other pixels with %s than with %s",
                                         version, drawn_by);
    else
        cause->message = g_strdup_printf("the same model gives other %s", failed->type->name);
}

static int compare_causes(const void *first, const void *second) {
    const result_cause *a = *(result_cause *const *)first;
    const result_cause *b = *(result_cause *const *)second;
    return a->seen != b->seen ? (int)b->seen - (int)a->seen
                              : (a->effect < b->effect) - (a->effect > b->effect);
}

// A case that was explained twice may have a cause twice.
static void rank(checked_case *one) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_ptr_array_sort(one->causes, compare_causes);
    for (guint i = 0; i < one->causes->len;) {
        if (g_hash_table_add(known, cause_key(one->causes->pdata[i])))
            i++;
        else
            g_ptr_array_remove_index(one->causes, i);
    }
}

static void take_own_causes(checked_case *one) {
    for (size_t i = 0; i < one->check_count; i++) {
        const result_cause *own = cause_list_at(one->checks[i].found.causes, 0);
        if (own && own->kind == CAUSE_SETTINGS)
            g_ptr_array_add(one->causes, cause_ref(own));
    }
}

explanation *explanation_begin(const model_under_test *model, checked_case *const *cases,
                               size_t count, size_t *jobs) {
    *jobs = 1;
    return g_memdup2(&(explanation){model, cases, count}, sizeof(explanation));
}

void explanation_work(explanation *self, G_GNUC_UNUSED size_t job, worker *tools) {
    g_autoptr(GPtrArray) behind = g_ptr_array_new();
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    peg_error error;
    for (size_t i = 0; i < self->count; i++)
        take_own_causes(self->cases[i]);
    bool ok = explain_cases(self->model, self->cases, self->count, NULL, tools, behind, &error) &&
              explain_left_behind(self->model, behind, tools, left, &error);
    for (guint i = 0; i < left->len; i++)
        blame_engine(left->pdata[i]);
    for (size_t i = 0; i < self->count; i++) {
        rank(self->cases[i]);
        if (!ok)
            checked_case_fail(self->cases[i], &error);
    }
}

void explanation_end(explanation *self) {
    g_free(self);
}
