#include "check/checked_case.h"

#include "check/checks.h"

checked_case *checked_case_new(const model_under_test *model, const test_case *test) {
    checked_case *self = g_new(checked_case, 1);
    *self = (checked_case){
        .model = model, .test = test, .causes = cause_list_new(), .previews = preview_list_new()};
    return self;
}

void checked_case_free(checked_case *self) {
    for (size_t i = 0; i < self->check_count; i++)
        check_clear(&self->checks[i]);
    g_free(self->checks);
    case_frames_clear(&self->frames);
    g_free(self->failure);
    g_ptr_array_unref(self->causes);
    g_ptr_array_unref(self->previews);
    g_free(self);
}

bool checked_case_prepare(checked_case *self, peg_error *error) {
    g_assert(!self->test->skip.kind && !self->checks);
    if (!case_frames_make(self->test, self->model->model, &self->frames, error))
        return false;
    while (case_check_type(self->test, self->check_count))
        self->check_count++;
    self->checks = g_new(check, self->check_count);
    for (size_t i = 0; i < self->check_count; i++)
        check_init(&self->checks[i], case_check_type(self->test, i), self->model, self->test,
                   &self->frames);
    return true;
}

void checked_case_fail(checked_case *self, const peg_error *error) {
    if (!self->failure)
        self->failure = g_memdup2(error, sizeof *error);
}

case_verdict checked_case_verdict(const checked_case *self) {
    if (self->failure)
        return VERDICT_ERROR;
    case_verdict verdict = self->test->skip.kind ? VERDICT_SKIPPED : VERDICT_SAME;
    for (size_t i = 0; i < self->check_count; i++) {
        if (self->checks[i].found.differs)
            return VERDICT_DIFFERS;
        if (!self->checks[i].golden)
            verdict = VERDICT_NO_GOLDEN;
    }
    return verdict;
}

const check *checked_case_find(const checked_case *self, finding_kind sees) {
    for (size_t i = 0; i < self->check_count; i++) {
        if (self->checks[i].type->sees == sees && self->checks[i].golden)
            return &self->checks[i];
    }
    return NULL;
}

static bool has_check(const checked_case *self, const char *stored_name) {
    for (size_t i = 0; i < self->check_count; i++) {
        if (check_type_owns(self->checks[i].type, stored_name))
            return true;
    }
    return false;
}

// The index is asked, and not the check, which forgets a golden that is damaged.
static void stage(const checked_case *self, staged_edit *edit, const char *name,
                  const golden_record *record) {
    const golden_record *stored = golden_index_find(self->model->goldens, self->test->name, name);
    staged_edit_add(edit, name, golden_record_digest(stored), record);
}

staged_edit checked_case_stage(const checked_case *self) {
    staged_edit edit = {0};
    for (size_t i = 0; i < self->check_count; i++) {
        if (self->checks[i].record)
            stage(self, &edit, self->checks[i].name, self->checks[i].record);
    }
    edit.has_identity = staged_edit_count(&edit) > 0;
    edit.identity = edit.has_identity ? model_identity(self->model->model) : 0;
    g_autoptr(GPtrArray) stored = golden_index_checks(self->model->goldens, self->test->name);
    for (guint i = 0; i < stored->len; i++) {
        if (!has_check(self, stored->pdata[i]))
            stage(self, &edit, stored->pdata[i], NULL);
    }
    return edit;
}
