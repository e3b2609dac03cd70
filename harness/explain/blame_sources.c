// The causes that feed a playback: curves, expression values, tracks and physics settings.
#include "explain/blame_context.h"
#include "store/snapshot.h"

static void add_cause(inquiry *state, const peg_object *source, const char *verb) {
    const char *id = inquiry_plain_id(source->id);
    json_object *cause = inquiry_add_cause(state, "animation", source->kind, id, source->file);
    js_set_float(cause, "weight",
                 inquiry_first_departure(state, id) ? WEIGHT_OF_DEPARTURE : WEIGHT_OF_SOURCE);
    g_autofree char *file = g_path_get_basename(js_text(cause, "file"));
    bool says_its_kind = g_ascii_strncasecmp(id, source->kind, strlen(source->kind)) == 0;
    js_set_printf(cause, "message", "%s%s%s %s%s%s", says_its_kind ? "" : source->kind,
                  says_its_kind ? "" : " ", id, verb, source->file ? " in " : "",
                  source->file ? file : "");
    state->poses_changed = true;
}

// A source that several clips share, as physics is, may have been edited and accepted without
// touching this case. Some other golden then holds it as it is today.
static bool was_accepted(const inquiry *state, const json_object *now, const peg_object *source) {
    if (g_strcmp0(source->file, check_clip(state->check)->path) == 0)
        return false;
    JS_EACH (member, js_get(state->subject->index, "cases")) {
        const char *name = js_text(js_get(js_value(member), trace_check.name), "sources");
        if (*name &&
            snapshot_same_source(subject_stored_snapshot(state->subject, name, NULL), now, source))
            return true;
    }
    return false;
}

static void blame_changed(inquiry *state, const json_object *before, const json_object *now) {
    const peg_trace *trace = state->check->frames->trace;
    for (size_t i = 0; i < trace->source_count; i++) {
        const peg_object *source = peg_trace_source(trace, i);
        if (snapshot_same_source(before, now, source) ||
            (state->rule == FITS_EVIDENCE && was_accepted(state, now, source)))
            continue;
        g_autofree char *key = snapshot_object_key(source);
        add_cause(state, source, js_get(js_get(before, "objects"), key) ? "changed" : "was added");
    }
}

// The file that holds a playback's other sources of this kind, the clip's own first; or NULL.
static const char *file_with_kind(const check *failed, const char *kind) {
    const char *file = NULL;
    const peg_object *source = NULL;
    for (size_t i = 0; (source = peg_trace_source(failed->frames->trace, i)); i++) {
        if (g_str_equal(source->kind, kind) &&
            (!file || g_strcmp0(source->file, check_clip(failed)->path) == 0))
            file = source->file;
    }
    return file;
}

static void blame_removed(inquiry *state, const json_object *before, const json_object *now) {
    JS_EACH (member, js_get(before, "objects")) {
        g_auto(GStrv) parts = g_strsplit(js_key(member), ":", 2);
        if (js_get(js_get(now, "objects"), js_key(member)) || !parts[0] || !parts[1])
            continue;
        peg_object gone = {
            .kind = parts[0], .id = parts[1], .file = file_with_kind(state->check, parts[0])};
        add_cause(state, &gone, "was removed");
    }
}

bool blame_sources(inquiry *state, const check *traced, peg_error *error) {
    const char *name = js_text((traced ? traced : state->check)->golden, "sources");
    if (!state->check->frames->trace || !*name || (traced && !traced->found.differs))
        return true;
    const json_object *before = subject_stored_snapshot(state->subject, name, error);
    if (!before)
        return false;
    g_autoptr(json_object) now = snapshot_sources(state->check->frames->trace);
    blame_changed(state, before, now);
    blame_removed(state, before, now);
    return true;
}
