#include "result/pose.h"

#include "common/text.h"

static void clear_value(void *item) {
    g_free(((named_value *)item)->id);
}

named_pose *named_pose_new(void) {
    named_pose *pose = g_new(named_pose, 1);
    pose->values = g_array_new(FALSE, FALSE, sizeof(named_value));
    g_array_set_clear_func(pose->values, clear_value);
    return pose;
}

void named_pose_add(named_pose *pose, const char *id, float value) {
    named_value added = {g_strdup(id), value};
    g_array_append_val(pose->values, added);
}

// Key poses show every part at once, which is no part of what they are about.
static bool hides_a_part(const peg_model *model, const float *pose) {
    const peg_control *control = NULL;
    for (size_t i = 0; (control = peg_model_control(model, i)); i++) {
        if (control->kind == PEG_CONTROL_PART && pose[i] < control->rig_default)
            return true;
    }
    return false;
}

named_pose *named_pose_of(const peg_model *model, const float *pose) {
    named_pose *named = named_pose_new();
    bool with_parts = hides_a_part(model, pose);
    const peg_control *control = NULL;
    for (size_t i = 0; (control = peg_model_control(model, i)); i++) {
        if (pose[i] != control->rest && (control->kind != PEG_CONTROL_PART || with_parts))
            named_pose_add(named, control->id, pose[i]);
    }
    return named;
}

named_pose *named_pose_copy(const named_pose *pose) {
    named_pose *copy = pose ? named_pose_new() : NULL;
    for (size_t i = 0; pose && i < named_pose_count(pose); i++)
        named_pose_add(copy, named_pose_at(pose, i).id, named_pose_at(pose, i).value);
    return copy;
}

void named_pose_free(named_pose *pose) {
    if (pose)
        g_array_unref(pose->values);
    g_free(pose);
}

char *named_pose_words(const named_pose *pose) {
    enum { MAX_NAMED = 4 };
    size_t count = named_pose_count(pose);
    GString *words = g_string_new(count > 0 ? "" : "rest");
    for (size_t i = 0; i < MIN(count, MAX_NAMED); i++) {
        // From the digits that results hold, so that the words agree with them.
        named_value set = named_pose_at(pose, i);
        g_string_append_printf(words, "%s%s=%.4g", i > 0 ? ", " : "", set.id,
                               g_ascii_strtod(format_float(set.value).text, NULL));
    }
    if (count > MAX_NAMED)
        g_string_append_printf(words, " and %zu more", count - MAX_NAMED);
    return g_string_free(words, FALSE);
}
