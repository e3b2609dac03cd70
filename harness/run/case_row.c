#include "run/case_row.h"

#include "plan/settle.h"

result_row *case_row_begin(const checked_case *done, outcome result) {
    result_row *row =
        result_row_new(SCOPE_CASE, done->model->planned->key, done->test->name, result, NULL);
    row->frames = case_frame_count(done->test, &done->frames);
    for (size_t i = 0; i < done->check_count; i++) {
        if (done->checks[i].type->warn)
            done->checks[i].type->warn(&done->checks[i], row);
    }
    g_autoptr(GPtrArray) idle = case_idle_axes(done->test, done->model->model);
    for (guint i = 0; i < idle->len; i++)
        result_row_warn(row, "sweep-moves-nothing", idle->pdata[i]);
    return row;
}

static size_t count_failed_frames(const checked_case *done) {
    size_t failed = 0;
    for (size_t frame = 0; frame < done->frames.poses.count; frame++) {
        bool any = false;
        for (size_t i = 0; i < done->check_count; i++) {
            const findings *found = &done->checks[i].found;
            any |= found->differs && frame < found->frame_count && found->frame_amounts[frame] > 0;
        }
        failed += any;
    }
    return failed;
}

static void share(GPtrArray **kept, GPtrArray *shared) {
    g_ptr_array_unref(*kept);
    *kept = g_ptr_array_ref(shared);
}

void case_row_take_causes(result_row *row, const checked_case *done) {
    share(&row->causes, done->causes);
    share(&row->previews, done->previews);
    text_set(&row->thumbnail, done->thumbnail);
    if (row->causes->len > 0)
        text_set(&row->message, cause_list_at(row->causes, 0)->message);
}

// Lets a changed row pass if none of its causes is as plain as the settings' `fail_on`.
static void apply_fail_on(result_row *row, const settings *chosen) {
    for (guint i = 0; i < row->causes->len; i++) {
        if (cause_list_at(row->causes, i)->kind == CAUSE_SETTINGS)
            return;
    }
    if (row->outcome == OUTCOME_CHANGED && (int)result_row_rank(row) < chosen->fail_on) {
        row->outcome = OUTCOME_PASS;
        row->failed_frames = 0;
    }
}

result_row *compared_case_row(const checked_case *done) {
    bool differs = checked_case_verdict(done) == VERDICT_DIFFERS;
    result_row *row = case_row_begin(done, differs ? OUTCOME_CHANGED : OUTCOME_PASS);
    for (size_t i = 0; i < done->check_count; i++) {
        const check *one = &done->checks[i];
        row->within_tolerance |= !differs && one->found.tolerated;
        const char *drawn_by = one->found.differs ? one->golden->renderer : NULL;
        if (drawn_by && !g_str_equal(drawn_by, done->model->renderer_version))
            text_set(&row->golden_renderer, drawn_by);
    }
    if (!differs)
        return row;
    case_row_take_causes(row, done);
    row->failed_frames = count_failed_frames(done);
    apply_fail_on(row, &done->test->settings);
    return row;
}

result_row *lost_case_row(const checked_case *done) {
    const test_case *test = done->test;
    g_autofree char *reason = skip_reason_text(&test->skip);
    result_row *row =
        result_row_new(SCOPE_CASE, done->model->planned->key, test->name, OUTCOME_CHANGED, reason);
    result_cause *removal =
        cause_list_add(row->causes, CAUSE_REMOVED, test->skip.id, VISIBILITY_DATA);
    removal->file = model_file_name(done->model, NULL);
    removal->message = g_steal_pointer(&reason);
    return row;
}

result_row *moved_model_row(const run_plan *plan, const planned_model *planned,
                            const char *moved_from) {
    const char *key = planned->key;
    char *message = g_strdup_printf("%s moved to %s", moved_from, key);
    result_row *row = result_row_new(SCOPE_MODEL, key, MOVE_CASE, OUTCOME_CHANGED, message);
    cause_list_add(row->causes, CAUSE_MOVED, moved_from, VISIBILITY_DATA)->message = message;
    settings chosen = plan_settings(plan, planned);
    apply_fail_on(row, &chosen);
    return row;
}

// With other settings nothing was compared, so the rank says nothing.
