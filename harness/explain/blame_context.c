#include "explain/blame_context.h"

#include "common/families.h"

#include <math.h>
#include <string.h>

void blame_rank(const blame_context *state, result_cause *found, change_type type, float amount) {
    const float plainly_from[CHANGE_TYPES] = {state->pixel, 1 / 255.0F, 1};
    visibility seen = amount >= plainly_from[type]         ? VISIBILITY_VISIBLE
                      : amount > 0 && type == CHANGE_PLACE ? VISIBILITY_SUBPIXEL
                                                           : VISIBILITY_DATA;
    found->seen = MAX(found->seen, seen);
    // A hidden drawable may still show as a mask, and a look is more than a state holds.
    found->measured |= seen > VISIBILITY_DATA || type == CHANGE_ORDER;
}

result_cause *blame_add_bare_cause(blame_context *state, cause_kind kind, const char *object_kind,
                                   const char *id, const char *file) {
    size_t pixels = (size_t)state->picture.amount;
    result_cause *found =
        cause_list_add(state->causes, kind, id, pixels > 0 ? VISIBILITY_VISIBLE : VISIBILITY_DATA);
    found->object_kind = g_strdup(object_kind);
    found->file = model_file_name(state->model, file);
    found->pixels = pixels;
    return found;
}

result_cause *blame_add_cause(blame_context *state, cause_kind kind, const char *object_kind,
                              const char *id, const char *file) {
    result_cause *added = blame_add_bare_cause(state, kind, object_kind, id, file);
    const findings *found = &state->check->found;
    for (change_type type = 0; type < CHANGE_TYPES; type++) {
        float largest = 0;
        for (size_t i = 0; i < found->drawable_count; i++)
            largest = fmaxf(largest, found->drawables[i].visible_amount[type]);
        if (largest > 0)
            blame_rank(state, added, type, largest);
        if (type == CHANGE_PLACE)
            added->max_px = largest;
    }
    return added;
}

void blame_set_weight(const blame_context *state, const result_cause *found, int weight) {
    g_hash_table_insert(state->weights, (result_cause *)found, GINT_TO_POINTER(weight));
}

char *blame_set_frame(const blame_context *state, result_cause *found, size_t frame) {
    g_assert(!found->pose);
    found->pose = named_pose_of(state->model->model, pose_at(state->check->poses, frame));
    found->frame = frame;
    // A played pose sets too many controls to say anything.
    if (state->check->frames->trace)
        return g_strconcat("in ", state->check->test->name, NULL);
    g_autofree char *words = named_pose_words(found->pose);
    return g_strconcat("at ", words, NULL);
}

void blame_add_drawable(blame_context *state, result_cause *found, size_t drawable) {
    enum { MAX_LISTED = 24 };
    if (found->drawable_count++ < MAX_LISTED)
        g_ptr_array_add(found->drawables,
                        g_strdup(peg_model_drawable(state->model->model, drawable)->id));
    state->explained[drawable] = true;
}

const divergence *blame_first_divergence(const blame_context *state, const char *id) {
    size_t length = id ? strlen(id) : 0;
    const divergence *first = NULL;
    const divergence *one = NULL;
    for (size_t i = 0; (one = id_table_at(&state->check->found.divergences, i)); i++) {
        const char *channel = control_own_id(one->channel);
        bool is_own = !id || (strncmp(channel, id, length) == 0 && strchr("/", channel[length]));
        if (is_own && (!first || one->seconds < first->seconds))
            first = one;
    }
    return first;
}

static bool has_another_cause(const blame_context *state, const divergence *first) {
    const result_cause *other = NULL;
    for (size_t i = 0; (other = cause_list_at(state->causes, i)); i++) {
        if (other->object && blame_first_divergence(state, other->object) == first)
            return true;
    }
    return false;
}

// So that words agree with the digits that results hold.
static double as_written(float value) {
    return g_ascii_strtod(format_float(value).text, NULL);
}

void blame_add_divergence(const blame_context *state, result_cause *found) {
    const divergence *first = found->object ? blame_first_divergence(state, found->object) : NULL;
    // Physics and effects drive channels of other names.
    if (!first && (first = blame_first_divergence(state, NULL)) && has_another_cause(state, first))
        return;
    GString *text = g_string_new(found->message);
    if (first) {
        const peg_model *model = state->model->model;
        const peg_control *control =
            peg_model_control(model, peg_model_find_control(model, first->channel));
        g_autofree char *label = blame_label(first->channel, control ? control->name : NULL);
        g_string_append_printf(text, ": %s departs at %.3g s", label, as_written(first->seconds));
        if (first->amount > 0)
            g_string_append_printf(text, ", by up to %s",
                                   format_rounded(as_written(first->amount)).text);
        found->parameter = g_strdup(first->channel);
        found->has_time = true;
        found->time = first->seconds;
    } else if (found->kind == CAUSE_ANIMATION) {
        g_string_append(text, ", where no traced frame shows it");
    }
    g_free(found->message);
    found->message = g_string_free(text, FALSE);
}

void blame_word_removal(result_cause *found, const char *renamed_to) {
    found->renamed_to = g_strdup(renamed_to);
    found->message =
        g_strdup_printf("%s (%s) was %s%s", found->object, found->object_kind,
                        renamed_to ? "renamed to " : "removed", renamed_to ? renamed_to : "");
}

char *blame_label(const char *id, const char *name) {
    return name && *name && !g_str_equal(name, id) ? g_strdup_printf("%s (%s)", id, name)
                                                   : g_strdup(id);
}
