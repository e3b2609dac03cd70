#include "explain/blame_context.h"

#include <math.h>
#include <string.h>

void inquiry_rank(const inquiry *state, json_object *cause, change_type type, float amount) {
    const float plainly_from[CHANGE_TYPES] = {state->pixel, 1 / 255.0F, 1};
    visibility seen = amount >= plainly_from[type]         ? SEEN_PLAINLY
                      : amount > 0 && type == CHANGE_PLACE ? SEEN_UNDER_A_PIXEL
                                                           : SEEN_IN_DATA;
    cause_set_visibility(cause, MAX(cause_visibility(cause), seen));
    // A hidden drawable may still show as a mask, and a look is more than a state holds.
    if (seen > SEEN_IN_DATA || type == CHANGE_ORDER)
        js_set_flag(cause, "measured", true);
}

evidence inquiry_plainest_picture(const inquiry *state) {
    const check *failed = state->check;
    evidence_by_level levels = {0};
    for (size_t i = 0; failed->type == &pixels_check && i < failed->compared_count; i++) {
        size_t complexity = pose_complexity(state->subject->model, pose_at(failed->poses, i));
        evidence_keep_larger(&levels.at[MIN(complexity, COMPLEXITY_LEVELS - 1)],
                             (evidence){failed->found.frame_amounts[i], i});
    }
    evidence plainest = evidence_summary(&levels);
    if (plainest.amount > 0)
        plainest.amount = failed->found.frame_amounts[plainest.frame];
    return plainest;
}

json_object *inquiry_add_bare_cause(inquiry *state, const char *kind, const char *object_kind,
                                    const char *id, const char *file) {
    size_t pixels = (size_t)inquiry_plainest_picture(state).amount;
    json_object *cause =
        cause_add(state->causes, kind, id, pixels > 0 ? SEEN_PLAINLY : SEEN_IN_DATA);
    js_set_text(cause, "object_kind", object_kind);
    cause_set_file(cause, state->subject, file);
    if (pixels > 0)
        js_set_count(cause, "pixels", pixels);
    return cause;
}

json_object *inquiry_add_cause(inquiry *state, const char *kind, const char *object_kind,
                               const char *id, const char *file) {
    json_object *cause = inquiry_add_bare_cause(state, kind, object_kind, id, file);
    const findings *found = &state->check->found;
    for (change_type type = 0; type < CHANGE_TYPES; type++) {
        float largest = 0;
        for (size_t i = 0; i < found->drawable_count; i++)
            largest = fmaxf(largest, found->drawables[i].visible_amount[type]);
        if (largest > 0)
            inquiry_rank(state, cause, type, largest);
        if (largest > 0 && type == CHANGE_PLACE)
            js_set_float(cause, "max_px", largest);
    }
    return cause;
}

char *inquiry_set_frame(const inquiry *state, json_object *cause, size_t frame) {
    js_set(cause, "pose", pose_to_json(state->subject->model, pose_at(state->check->poses, frame)));
    js_set_count(cause, "frame", frame);
    // A played pose sets too many controls to say anything.
    if (state->check->frames->trace)
        return g_strconcat("in ", state->check->test->name, NULL);
    g_autofree char *words = pose_in_words(js_get(cause, "pose"));
    return g_strconcat("at ", words, NULL);
}

void inquiry_add_drawable(inquiry *state, json_object *cause, size_t drawable) {
    enum { MAX_LISTED = 24 };
    if (js_count(cause, "drawable_count") < MAX_LISTED)
        js_append_printf(js_array_in(cause, "drawables"), "%s",
                         peg_model_drawable(state->subject->model, drawable)->id);
    js_add_count(cause, "drawable_count", 1);
    state->explained[drawable] = true;
}

const char *inquiry_first_departure(const inquiry *state, const char *id) {
    size_t length = id ? strlen(id) : 0;
    struct lh_entry *first = NULL;
    JS_EACH (member, state->check->found.departures) {
        const char *channel = inquiry_plain_id(js_key(member));
        bool is_own = !id || (strncmp(channel, id, length) == 0 && strchr("/", channel[length]));
        if (is_own && (!first || js_number(js_value(member), "seconds") <
                                     js_number(js_value(first), "seconds")))
            first = member;
    }
    return first ? js_key(first) : NULL;
}

static bool departs_for_another_cause(const inquiry *state, const char *channel) {
    for (size_t i = 0; i < js_length(state->causes); i++) {
        const char *object = js_text(js_at(state->causes, i), "object");
        if (*object && inquiry_first_departure(state, object) == channel)
            return true;
    }
    return false;
}

void inquiry_add_departure(const inquiry *state, json_object *cause) {
    const char *channel = inquiry_first_departure(state, js_text(cause, "object"));
    // Physics and effects drive channels of other names.
    if (!channel && (channel = inquiry_first_departure(state, NULL)) &&
        departs_for_another_cause(state, channel))
        return;
    g_autoptr(GString) text = g_string_new(js_text(cause, "message"));
    if (!channel) {
        if (js_is(cause, "kind", "animation"))
            js_set_printf(cause, "message", "%s, where no traced frame shows it", text->str);
        return;
    }
    const json_object *departure = js_get(state->check->found.departures, channel);
    const peg_model *model = state->subject->model;
    const peg_control *control = peg_model_control(model, peg_model_find_control(model, channel));
    g_autofree char *label = inquiry_label(channel, control ? control->name : NULL);
    g_string_append_printf(text, ": %s departs at %.3g s", label, js_number(departure, "seconds"));
    if (js_number(departure, "amount") > 0)
        g_string_append_printf(text, ", by up to %s",
                               format_rounded(js_number(departure, "amount")).text);
    js_set_text(cause, "message", text->str);
    js_set_text(cause, "parameter", channel);
    js_set_float(cause, "time", js_number(departure, "seconds"));
}

const char *inquiry_plain_id(const char *id) {
    return g_str_has_prefix(id, "part/") ? id + strlen("part/") : id;
}

char *inquiry_label(const char *id, const char *name) {
    return name && *name && !g_str_equal(name, id) ? g_strdup_printf("%s (%s)", id, name)
                                                   : g_strdup(id);
}
