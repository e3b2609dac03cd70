// The causes that are controls: a parameter that came, went, or has another range or default.
#include "common/families.h"
#include "explain/blame_context.h"

static bool is_part(const char *id) {
    return control_own_id(id) != id;
}

static result_cause *add_cause(blame_context *state, cause_kind kind, const char *id, int weight) {
    result_cause *found =
        blame_add_cause(state, kind, is_part(id) ? "part" : "parameter", control_own_id(id), NULL);
    blame_set_weight(state, found, weight);
    return found;
}

static void blame_range(blame_context *state, const snapshot_control *before,
                        const snapshot_control *after) {
    static const char *const fields[] = {"default", "maximum", "minimum"};
    const float old[] = {before->rest, before->maximum, before->minimum};
    const float now[] = {after->rest, after->maximum, after->minimum};
    // The ends tell where pegbar goes to them or a clip may run into them, and seldom elsewhere.
    const case_frames *frames = state->check->frames;
    bool ends_tell = frames->from_rig || frames->trace || state->rule > FITS_EVIDENCE;
    for (size_t i = 0; i < (ends_tell ? G_N_ELEMENTS(fields) : 1); i++) {
        if (old[i] == now[i])
            continue;
        add_cause(state, CAUSE_INTERFACE, after->id, WEIGHT_OF_RANGE)->message =
            g_strdup_printf("the %s of %s changed from %g to %g", fields[i], after->id,
                            (double)old[i], (double)now[i]);
        state->poses_changed |= i == 0 && !frames->from_rig;
        return;
    }
    if (ends_tell && before->repeats != after->repeats)
        add_cause(state, CAUSE_INTERFACE, after->id, WEIGHT_OF_RANGE)->message = g_strdup_printf(
            "%s %s", after->id, after->repeats ? "now repeats" : "no longer repeats");
}

// A part that comes or goes is named as an object.
void blame_controls(blame_context *state) {
    const id_table *before = &state->rig->controls;
    const id_table *after =
        &snapshot_cache_current(state->model->snapshots, SNAPSHOT_RIG)->controls;
    g_autoptr(GHashTable) renamed = id_table_find_renames(before, after, snapshot_same_control);
    const snapshot_control *control = NULL;
    for (size_t i = 0; (control = id_table_at(before, i)); i++) {
        const snapshot_control *now = id_table_find(after, control->id);
        if (now) {
            blame_range(state, control, now);
        } else if (!is_part(control->id)) {
            blame_word_removal(add_cause(state, CAUSE_REMOVED, control->id, WEIGHT_OF_CONTROL),
                               g_hash_table_lookup(renamed, control->id));
            state->controls_came_or_went = state->poses_changed = true;
        }
    }
    for (size_t i = 0; (control = id_table_at(after, i)); i++) {
        const char *id = control->id;
        if (id_table_find(before, id) || g_hash_table_contains(renamed, id) || is_part(id))
            continue;
        add_cause(state, CAUSE_ADDED, id, 0)->message =
            g_strdup_printf("%s (parameter) was added", id);
        state->controls_came_or_went = true;
    }
}
