// The causes that are controls: a parameter that came, went, or has another range or default.
#include "explain/blame_context.h"

static bool is_part(const char *id) {
    return inquiry_plain_id(id) != id;
}

static json_object *add_cause(inquiry *state, const char *kind, const char *id, int weight) {
    json_object *cause = inquiry_add_cause(state, kind, is_part(id) ? "part" : "parameter",
                                           inquiry_plain_id(id), NULL);
    js_set_float(cause, "weight", weight);
    return cause;
}

static void blame_range(inquiry *state, const char *id, const json_object *before,
                        const json_object *after) {
    enum { MINIMUM, MAXIMUM, DEFAULT, REPEATS };
    static const char *const fields[] = {"minimum", "maximum", "default"};
    // The ends tell where pegbar goes to them or a clip may run into them, and seldom elsewhere.
    const case_frames *frames = state->check->frames;
    bool ends_tell = frames->from_rig || frames->trace || state->rule > FITS_EVIDENCE;
    for (int field = DEFAULT; field >= (ends_tell ? MINIMUM : DEFAULT); field--) {
        double old = json_object_get_double(js_at(before, (size_t)field));
        double now = json_object_get_double(js_at(after, (size_t)field));
        if (old == now)
            continue;
        js_set_printf(add_cause(state, "interface", id, WEIGHT_OF_RANGE), "message",
                      "the %s of %s changed from %g to %g", fields[field], id, old, now);
        state->poses_changed |= field == DEFAULT && !frames->from_rig;
        return;
    }
    if (ends_tell && !js_at(before, REPEATS) != !js_at(after, REPEATS))
        js_set_printf(add_cause(state, "interface", id, WEIGHT_OF_RANGE), "message", "%s %s", id,
                      js_at(after, REPEATS) ? "now repeats" : "no longer repeats");
}

// A part that comes or goes is named as an object.
void blame_controls(inquiry *state) {
    const json_object *before = js_get(state->rig, "controls");
    const json_object *after = js_get(subject_snapshot(state->subject, SNAPSHOT_RIG), "controls");
    g_autoptr(GHashTable) renamed = cause_find_renames(before, after);
    JS_EACH (member, before) {
        const char *id = js_key(member);
        if (js_get(after, id)) {
            blame_range(state, id, js_value(member), js_get(after, id));
        } else if (!is_part(id)) {
            cause_word_removal(add_cause(state, "removed", id, WEIGHT_OF_CONTROL), "parameter",
                               g_hash_table_lookup(renamed, id));
            state->controls_came_or_went = state->poses_changed = true;
        }
    }
    JS_EACH (member, after) {
        const char *id = js_key(member);
        if (js_get(before, id) || g_hash_table_contains(renamed, id) || is_part(id))
            continue;
        js_set_printf(add_cause(state, "added", id, 0), "message", "%s (parameter) was added", id);
        state->controls_came_or_went = true;
    }
}
