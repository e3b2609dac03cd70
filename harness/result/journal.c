#include "result/journal.h"

static void clear_unexercised(void *item) {
    g_free(((unexercised_object *)item)->object);
}

model_coverage *model_coverage_new(void) {
    model_coverage *coverage = g_new(model_coverage, 1);
    *coverage =
        (model_coverage){.unexercised = g_array_new(FALSE, FALSE, sizeof(unexercised_object)),
                         .never_seen = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(coverage->unexercised, clear_unexercised);
    return coverage;
}

void model_coverage_free(model_coverage *coverage) {
    if (!coverage)
        return;
    g_array_unref(coverage->unexercised);
    g_ptr_array_unref(coverage->never_seen);
    g_free(coverage);
}

static void clear_time(void *item) {
    g_free(((case_time *)item)->name);
}

journal_entry *journal_entry_new(const char *model, model_state state) {
    journal_entry *entry = g_new(journal_entry, 1);
    *entry = (journal_entry){.model = g_strdup(model),
                             .state = state,
                             .applied = g_array_new(FALSE, FALSE, sizeof(size_t)),
                             .applied_places = g_array_new(FALSE, FALSE, sizeof(size_t)),
                             .failed_cases = g_ptr_array_new_with_free_func(g_free),
                             .times = g_array_new(FALSE, FALSE, sizeof(case_time))};
    g_array_set_clear_func(entry->times, clear_time);
    return entry;
}

void journal_entry_add_time(journal_entry *entry, const char *case_name, size_t milliseconds) {
    case_time added = {g_strdup(case_name), milliseconds};
    g_array_append_val(entry->times, added);
}

void journal_entry_free(journal_entry *entry) {
    if (!entry)
        return;
    model_coverage_free(entry->coverage);
    g_array_unref(entry->applied_places);
    g_ptr_array_unref(entry->failed_cases);
    g_array_unref(entry->applied);
    g_array_unref(entry->times);
    g_free(entry->model);
    g_free(entry);
}
