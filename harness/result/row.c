#include "result/row.h"

const char *const outcome_names[OUTCOME_COUNT + 1] = {
    "error", "changed", "new", "orphan", "expected", "updated", "skipped", "pass", NULL};

static void clear_warning(void *item) {
    row_warning *warning = item;
    g_free(warning->id);
    g_free(warning->message);
}

result_row *result_row_new(row_scope scope, const char *model, const char *case_name,
                           outcome result, const char *message) {
    result_row *row = g_atomic_rc_box_new(result_row);
    *row = (result_row){.scope = scope,
                        .model = g_strdup(model),
                        .case_name = g_strdup(case_name),
                        .outcome = result,
                        .message = g_strdup(message ? message : ""),
                        .causes = cause_list_new(),
                        .previews = preview_list_new(),
                        .warnings = g_array_new(FALSE, FALSE, sizeof(row_warning))};
    g_array_set_clear_func(row->warnings, clear_warning);
    return row;
}

visibility result_row_rank(const result_row *row) {
    visibility plainest =
        row->causes->len > 0 && row->outcome != OUTCOME_NEW ? VISIBILITY_DATA : VISIBILITY_VISIBLE;
    for (guint i = 0; i < row->causes->len; i++)
        plainest = MAX(plainest, cause_list_at(row->causes, i)->seen);
    return plainest;
}

result_row *result_row_ref(const result_row *row) {
    return g_atomic_rc_box_acquire((result_row *)row);
}

static void clear_row(void *item) {
    result_row *row = item;
    char *texts[] = {row->model,      row->case_name,       row->message,  row->expected.reason,
                     row->moved_from, row->golden_renderer, row->thumbnail};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_ptr_array_unref(row->causes);
    g_ptr_array_unref(row->previews);
    g_array_unref(row->warnings);
    staged_edit_clear(&row->staged);
}

void result_row_unref(result_row *row) {
    if (row)
        g_atomic_rc_box_release_full(row, clear_row);
}

static void drop_row(void *item) {
    result_row_unref(item);
}

GPtrArray *result_row_list_new(void) {
    return g_ptr_array_new_with_free_func(drop_row);
}

accept_action result_row_accept_action(const result_row *row) {
    if (row->outcome == OUTCOME_PASS && staged_edit_count(&row->staged) > 0)
        return row->causes->len > 0 ? ACCEPT_STORE : ACCEPT_PRUNE;
    if (row->outcome == OUTCOME_ORPHAN)
        return ACCEPT_PRUNE;
    return row->outcome == OUTCOME_CHANGED || row->outcome == OUTCOME_NEW ? ACCEPT_STORE
                                                                          : ACCEPT_NOTHING;
}

void result_row_warn(result_row *row, const char *id, const char *message) {
    row_warning added = {g_strdup(id), g_strdup(message)};
    g_array_append_val(row->warnings, added);
}
