// What a pass is worth: the keyforms that had weight in some frame, and the drawables that some
// picture showed or was clipped by.
#include "run/model_run.h"

enum { MAX_LISTED = 200 };

static bool any_marked(const toolkit *toolkits, size_t count, size_t index, bool is_keyform) {
    for (size_t i = 0; i < count; i++) {
        const bool *marks = is_keyform ? toolkits[i].keyforms_used : toolkits[i].drawables_seen;
        if (marks && marks[index])
            return true;
    }
    return false;
}

json_object *coverage_describe(const subject *owner, const toolkit *toolkits, size_t count) {
    json_object *coverage = json_object_new_object();
    js_set_text(coverage, "model", owner->planned->key);
    json_object *unexercised = js_array_in(coverage, "unexercised");
    json_object *never_seen = js_array_in(coverage, "never_seen");
    size_t exercised = 0;
    const peg_object *object = NULL;
    for (size_t i = 0; (object = peg_model_object(owner->model, i)); i++) {
        size_t own = 0;
        for (size_t k = 0; k < object->keyform_count; k++)
            own += any_marked(toolkits, count, object->first_keyform + k, true);
        exercised += own;
        if (own == object->keyform_count || js_length(unexercised) >= MAX_LISTED)
            continue;
        json_object *entry = js_append_object(unexercised);
        js_set_text(entry, "object", object->id);
        js_set_count(entry, "keyforms", object->keyform_count);
        js_set_count(entry, "exercised", own);
    }
    size_t seen = 0;
    for (size_t i = 0; i < owner->info->drawable_count; i++) {
        if (any_marked(toolkits, count, i, false))
            seen++;
        else if (js_length(never_seen) < MAX_LISTED)
            js_append_printf(never_seen, "%s", peg_model_drawable(owner->model, i)->id);
    }
    js_set_count(coverage, "keyforms", owner->info->keyform_count);
    js_set_count(coverage, "keyforms_exercised", exercised);
    js_set_count(coverage, "drawables", owner->info->drawable_count);
    js_set_count(coverage, "drawables_seen", seen);
    return coverage;
}
