#include "run/coverage.h"

enum { MAX_LISTED = 200 };

static bool any_marked(const worker *workers, size_t count, size_t index, bool is_keyform) {
    for (size_t i = 0; i < count; i++) {
        const bool *marks = is_keyform ? workers[i].keyforms_used : workers[i].drawables_seen;
        if (marks && marks[index])
            return true;
    }
    return false;
}

model_coverage *coverage_describe(const peg_model *model, const worker *workers, size_t count) {
    const peg_model_info *info = peg_model_get_info(model);
    model_coverage *coverage = model_coverage_new();
    coverage->counts =
        (coverage_counts){.keyforms = info->keyform_count, .drawables = info->drawable_count};
    const peg_object *object = NULL;
    for (size_t i = 0; (object = peg_model_object(model, i)); i++) {
        size_t own = 0;
        for (size_t k = 0; k < object->keyform_count; k++)
            own += any_marked(workers, count, object->first_keyform + k, true);
        coverage->counts.keyforms_exercised += own;
        if (own == object->keyform_count || coverage->unexercised->len >= MAX_LISTED)
            continue;
        unexercised_object entry = {g_strdup(object->id), object->keyform_count, own};
        g_array_append_val(coverage->unexercised, entry);
    }
    for (size_t i = 0; i < info->drawable_count; i++) {
        if (any_marked(workers, count, i, false))
            coverage->counts.drawables_seen++;
        else if (coverage->never_seen->len < MAX_LISTED)
            g_ptr_array_add(coverage->never_seen, g_strdup(peg_model_drawable(model, i)->id));
    }
    return coverage;
}
