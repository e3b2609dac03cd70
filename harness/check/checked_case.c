#include "check/checked_case.h"

#include "check/checks.h"
#include "explain/illustration.h"

checked_case *checked_case_new(const model_under_test *model, const test_case *test) {
    checked_case *self = g_new(checked_case, 1);
    *self = (checked_case){.model = model,
                           .test = test,
                           .causes = cause_list_new(),
                           .illustrations = g_ptr_array_new_with_free_func(illustration_free),
                           .previews = preview_list_new(),
                           .lost_cases = cause_table_new()};
    return self;
}

void checked_case_free(checked_case *self) {
    for (size_t i = 0; i < self->check_count; i++)
        check_clear(&self->checks[i]);
    g_free(self->checks);
    case_frames_clear(&self->frames);
    g_free(self->failure);
    g_ptr_array_unref(self->causes);
    g_ptr_array_unref(self->illustrations);
    peg_trace_free(self->repeated);
    g_ptr_array_unref(self->previews);
    g_free(self->thumbnail);
    g_hash_table_unref(self->lost_cases);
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

// Such a check runs only for an upgrade, and has no say in the verdict.
static bool awaits_upgrade(const check *one) {
    return one->type->sees == SEES_VALUES && one->model->goldens->format == GOLDENS_WITHOUT_VALUES;
}

case_verdict checked_case_verdict(const checked_case *self) {
    if (self->failure)
        return VERDICT_ERROR;
    case_verdict verdict = self->test->skip.kind ? VERDICT_SKIPPED : VERDICT_SAME;
    for (size_t i = 0; i < self->check_count; i++) {
        if (self->checks[i].found.differs)
            return VERDICT_DIFFERS;
        if (!self->checks[i].golden && !awaits_upgrade(&self->checks[i]))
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

bool checked_case_differs_only_in_data(const checked_case *self) {
    for (size_t i = 0; i < self->check_count; i++) {
        finding_kind sees = self->checks[i].type->sees;
        if (self->checks[i].found.differs && sees != SEES_VALUES && sees != SEES_TEXELS)
            return false;
    }
    return true;
}

void checked_case_tolerate(checked_case *self) {
    for (size_t i = 0; i < self->check_count; i++) {
        check *one = &self->checks[i];
        if (!one->found.differs)
            continue;
        one->found.differs = false;
        one->found.tolerated = !self->model->ignores_file_names || self->model->met_tolerated;
        g_clear_pointer(&one->record, golden_record_unref);
    }
}

// The index is asked, and not the check, which forgets a golden that is damaged.
static void stage(const checked_case *self, staged_edit *edit, const char *name,
                  const golden_record *record) {
    const golden_record *stored = golden_index_find(self->model->goldens, self->test->name, name);
    staged_edit_add(edit, name, golden_record_digest(stored), record);
}

staged_edit checked_case_stage_upgrade(const checked_case *self) {
    staged_edit edit = {.format = GOLDEN_FORMAT};
    for (size_t i = 0; i < self->check_count; i++) {
        if (self->checks[i].record && awaits_upgrade(&self->checks[i]))
            stage(self, &edit, self->checks[i].name, self->checks[i].record);
    }
    return edit;
}

staged_edit checked_case_stage(const checked_case *self) {
    staged_edit edit = {
        .format = self->model->goldens->format == GOLDENS_WITHOUT_VALUES ? 0 : GOLDEN_FORMAT};
    for (size_t i = 0; i < self->check_count; i++) {
        if (self->checks[i].record && !awaits_upgrade(&self->checks[i]))
            stage(self, &edit, self->checks[i].name, self->checks[i].record);
    }
    edit.has_identity = staged_edit_count(&edit) > 0;
    edit.identity = edit.has_identity ? model_identity(self->model->model) : 0;
    g_autoptr(GPtrArray) stored = golden_index_checks(self->model->goldens, self->test->name);
    for (guint i = 0; i < stored->len; i++) {
        if (!case_owns_stored_check(self->test, stored->pdata[i]))
            stage(self, &edit, stored->pdata[i], NULL);
    }
    return edit;
}
