// The causes that lie outside the rig's objects: controls, textures and clips.
#include "golden/blame.h"

#include "golden/snapshot.h"
#include "golden/table.h"

#include <math.h>
#include <string.h>

// What changes the poses explains more than any object does; a range explains the least.
enum { WEIGHT_OF_RANGE = -1, WEIGHT_OF_SOURCE = 1, WEIGHT_OF_DEPARTURE = 2, WEIGHT_OF_CONTROL = 3 };

char *blame_label(const char *id, const char *name) {
    return name && *name && !g_str_equal(name, id) ? g_strdup_printf("%s (%s)", id, name)
                                                   : g_strdup(id);
}

evidence blame_worst_frame(const check *failed) {
    evidence worst = {0};
    for (size_t i = 0; i < failed->compared_count; i++)
        evidence_keep_larger(&worst, (evidence){failed->found.frame_amounts[i], i});
    return worst;
}

visibility blame_visibility(const check *failed) {
    if (failed->type == &pixels_check)
        return blame_worst_frame(failed).amount > 0 ? SEEN_PLAINLY : SEEN_IN_DATA;
    float moved = 0;
    for (size_t i = 0; i < failed->found.drawable_count; i++)
        moved = fmaxf(moved, failed->found.drawables[i].visible_amount[CHANGE_PLACE]);
    return moved >= 1 ? SEEN_PLAINLY : moved > 0 ? SEEN_UNDER_A_PIXEL : SEEN_IN_DATA;
}

char *blame_set_frame(const inquiry *state, json_object *cause, size_t frame) {
    js_set(cause, "pose", pose_to_json(state->subject->model, pose_at(state->check->poses, frame)));
    js_set_count(cause, "frame", frame);
    const peg_trace *trace = state->check->frames->trace;
    // A played pose sets too many controls to say anything.
    return trace ? g_strdup(state->check->test->name) : pose_in_words(js_get(cause, "pose"));
}

void blame_add_drawable(json_object *cause, const char *id) {
    enum { MAX_LISTED = 24 };
    if (js_count(cause, "drawable_count") < MAX_LISTED)
        js_append_printf(js_array_in(cause, "drawables"), "%s", id);
    js_add_count(cause, "drawable_count", 1);
}

static json_object *add_control_cause(inquiry *state, const char *kind, const char *id,
                                      int weight) {
    json_object *cause = cause_add(state->causes, kind, id, blame_visibility(state->check));
    js_set_text(cause, "object_kind", "parameter");
    js_set_float(cause, "weight", weight);
    cause_set_file(cause, state->subject, NULL);
    return cause;
}

static void blame_range(inquiry *state, const char *id, const json_object *before,
                        const json_object *after) {
    static const char *const fields[] = {"minimum", "maximum", "default"};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        double old = json_object_get_double(js_at(before, i));
        double now = json_object_get_double(js_at(after, i));
        if (old == now)
            continue;
        js_set_printf(add_control_cause(state, "interface", id, WEIGHT_OF_RANGE), "message",
                      "the %s of %s changed from %g to %g", fields[i], id, old, now);
        return;
    }
}

static void blame_controls(inquiry *state) {
    const json_object *before = js_get(state->rig, "controls");
    const json_object *after = js_get(subject_snapshot(state->subject, SNAPSHOT_RIG), "controls");
    g_autoptr(GHashTable) renamed = cause_find_renames(before, after);
    // A part that comes or goes is named as an object.
    JS_EACH (member, before) {
        const char *id = js_key(member);
        if (js_get(after, id)) {
            blame_range(state, id, js_value(member), js_get(after, id));
        } else if (!g_str_has_prefix(id, "part/")) {
            cause_word_removal(add_control_cause(state, "removed", id, WEIGHT_OF_CONTROL),
                               "parameter", g_hash_table_lookup(renamed, id));
            state->controls_changed = true;
        }
    }
    JS_EACH (member, after) {
        const char *id = js_key(member);
        if (js_get(before, id) || g_hash_table_contains(renamed, id) ||
            g_str_has_prefix(id, "part/"))
            continue;
        js_set_printf(add_control_cause(state, "added", id, 0), "message",
                      "%s (parameter) was added", id);
        state->controls_changed = true;
    }
}

static bool uses_texture(const peg_drawable *drawable, size_t texture) {
    for (size_t i = 0; i < drawable->texture_count; i++) {
        if (drawable->textures[i] == texture)
            return true;
    }
    return false;
}

static void blame_texture(inquiry *state, size_t index, const json_object *now) {
    const peg_model *model = state->subject->model;
    const peg_texture_info *texture = peg_model_texture(model, index);
    g_autoptr(json_object) found = json_object_new_array();
    json_object *cause = cause_add(found, "texture", texture->id, blame_visibility(state->check));
    bool reaches = false;
    for (size_t i = 0; i < state->subject->info->drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(model, i);
        json_object *before = js_get(js_get(state->texels, "drawables"), drawable->id);
        json_object *after = js_get(js_get(now, "drawables"), drawable->id);
        if (!uses_texture(drawable, index))
            continue;
        reaches |= state->check->found.drawables[i].touched;
        if (before && !json_object_equal(js_at(before, 0), js_at(after, 0)))
            blame_add_drawable(cause, drawable->id);
    }
    size_t count = js_count(cause, "drawable_count");
    bool is_new = !js_get(js_get(state->texels, "textures"), texture->id);
    if (!reaches || (count == 0 && (is_new || state->check->type != &pixels_check)))
        return;
    js_set_text(cause, "object_kind", "texture");
    cause_set_file(cause, state->subject, texture->path);
    g_autoptr(GString) under = g_string_new(count ? "under" : "beside its drawables");
    for (size_t i = 0; i < MIN(count, 3); i++)
        g_string_append_printf(under, "%s %s", i ? "," : "",
                               js_string(js_at(js_get(cause, "drawables"), i)));
    if (count > 3)
        g_string_append_printf(under, " and %zu more", count - 3);
    js_set_printf(cause, "message", "%s was repainted %s", texture->id, under->str);
    if (state->check->type == &pixels_check && state->check->compared_count > 0)
        g_free(blame_set_frame(state, cause, blame_worst_frame(state->check).frame));
    causes_merge(state->causes, found);
}

static void blame_textures(inquiry *state) {
    const json_object *now = subject_snapshot(state->subject, SNAPSHOT_TEXELS);
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; (texture = peg_model_texture(state->subject->model, i)); i++) {
        if (!js_is(js_get(state->texels, "textures"), texture->id,
                   js_text(js_get(now, "textures"), texture->id)))
            blame_texture(state, i, now);
    }
}

// Says where a trace first departs, after whatever the cause says already.
static void add_departure(const inquiry *state, json_object *cause) {
    const findings *found = &state->check->found;
    const peg_model *model = state->subject->model;
    const peg_control *control =
        peg_model_control(model, peg_model_find_control(model, found->channel));
    g_autofree char *label = blame_label(found->channel, control ? control->name : NULL);
    g_autoptr(GString) text = g_string_new(js_text(cause, "message"));
    g_string_append_printf(text, ": %s departs at %.3g s", label, (double)found->seconds);
    if (found->departure > 0)
        g_string_append_printf(text, ", by up to %s", format_rounded(found->departure).text);
    js_set_text(cause, "message", text->str);
    js_set_text(cause, "parameter", found->channel);
    js_set_float(cause, "time", found->seconds);
}

static void add_source_cause(inquiry *state, const peg_object *source, const char *verb) {
    const char *channel = state->check->found.channel;
    json_object *cause =
        cause_add(state->causes, "animation", source->id, blame_visibility(state->check));
    js_set_text(cause, "object_kind", source->kind);
    js_set_float(cause, "weight",
                 channel && strstr(channel, source->id) ? WEIGHT_OF_DEPARTURE : WEIGHT_OF_SOURCE);
    cause_set_file(cause, state->subject, source->file);
    g_autofree char *file = g_path_get_basename(js_text(cause, "file"));
    js_set_printf(cause, "message", "%s %s %s in %s", source->kind, source->id, verb, file);
}

static bool blame_sources(inquiry *state, peg_error *error) {
    const peg_trace *trace = state->check->frames->trace;
    g_autoptr(json_object) stored = table_read_heading(
        state->subject->golden_folder, js_text(state->check->golden, "sources"), error);
    if (!stored)
        return false;
    json_object *left = js_object_in(stored, "objects");
    for (size_t i = 0; i < trace->source_count; i++) {
        const peg_object *source = peg_trace_source(trace, i);
        g_autofree char *key = snapshot_object_key(source);
        const json_object *before = js_get(left, key);
        if (!before || snapshot_changed_aspects(before, source))
            add_source_cause(state, source, before ? "changed" : "was added");
        json_object_object_del(left, key);
    }
    const test_case *test = state->check->test;
    const peg_clip *clip = peg_model_clip(state->subject->model,
                                          test->clip != PEG_NONE ? test->clip : test->expression);
    JS_EACH (member, left) {
        g_auto(GStrv) parts = g_strsplit(js_key(member), ":", 2);
        if (parts[0] && parts[1])
            add_source_cause(state,
                             &(peg_object){.kind = parts[0], .id = parts[1], .file = clip->path},
                             "was removed");
    }
    return true;
}

static bool blame_model(inquiry *state, const json_object *record, strictness rule,
                        peg_error *error) {
    const check_type *type = state->check->type;
    state->rig = subject_stored_snapshot(state->subject, js_text(record, "rig"), error);
    if (state->rig && type->needs_textures)
        state->texels = subject_stored_snapshot(state->subject, js_text(record, "texels"), error);
    if (!state->rig || (type->needs_textures && !state->texels))
        return false;
    if (type != &texels_check)
        blame_controls(state);
    if (type->needs_textures)
        blame_textures(state);
    if (type != &trace_check || js_length(state->causes) == 0)
        blame_objects(state, rule);
    return true;
}

static void blame_engine(inquiry *state) {
    const check *failed = state->check;
    json_object *cause = cause_add(state->causes, "engine", NULL, blame_visibility(failed));
    const char *drawn_by = js_text(failed->golden, "renderer");
    if (failed->found.golden_edited)
        js_set_text(cause, "message",
                    "a golden picture was edited or replaced; the model draws as it did");
    else if (failed->type == &pixels_check &&
             !g_str_equal(drawn_by, state->subject->renderer_version))
        js_set_printf(cause, "message", "the same model gives other pixels with %s than with %s",
                      state->subject->renderer_version, drawn_by);
    else
        js_set_printf(cause, "message", "the same model gives other %s", failed->type->name);
}

static bool inquire(inquiry *state, bool trace_passed, peg_error *error) {
    check *failed = state->check;
    if (failed->frames->trace && js_get(failed->golden, "sources") && !trace_passed &&
        !blame_sources(state, error))
        return false;
    // A golden that kept passing has an older snapshot than the model's latest, in which edits
    // that were accepted long ago would look new. So the latest is asked first.
    size_t before = js_length(state->causes);
    blame_model(state, state->subject->index, FITS_EVIDENCE, NULL);
    for (strictness rule = FITS_EVIDENCE; rule <= MERELY_CHANGED; rule++) {
        bool explained = js_length(state->causes) > (rule == FITS_EVIDENCE ? before : 0);
        if (!explained && before == 0 && !blame_model(state, failed->golden, rule, error))
            return false;
    }
    if (js_length(state->causes) == 0)
        blame_engine(state);
    return true;
}

bool blame_check(check *failed, bool trace_passed, json_object *causes, peg_error *error) {
    inquiry state = {.check = failed, .subject = failed->subject, .causes = failed->found.causes};
    if (js_length(state.causes) == 0 && !inquire(&state, trace_passed, error))
        return false;
    for (size_t i = 0; i < js_length(state.causes); i++) {
        json_object *cause = js_at(state.causes, i);
        if (failed->found.channel)
            add_departure(&state, cause);
        if (failed->type == &pixels_check && blame_visibility(failed) == SEEN_PLAINLY)
            js_set_count(cause, "pixels", (size_t)blame_worst_frame(failed).amount);
    }
    causes_merge(causes, state.causes);
    return true;
}
