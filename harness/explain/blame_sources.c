// The causes that feed a playback: curves, expression values, tracks and physics settings.
#include "common/families.h"
#include "explain/blame_context.h"

static void add_cause(blame_context *state, const peg_object *source, const char *verb) {
    const char *id = control_own_id(source->id);
    result_cause *named = blame_add_cause(state, CAUSE_ANIMATION, source->kind, id, source->file);
    blame_set_weight(state, named,
                     blame_first_divergence(state, id) ? WEIGHT_OF_DIVERGENCE : WEIGHT_OF_SOURCE);
    g_autofree char *file = g_path_get_basename(named->file);
    bool says_its_kind = g_ascii_strncasecmp(id, source->kind, strlen(source->kind)) == 0;
    named->message = g_strdup_printf("%s%s%s %s%s%s", says_its_kind ? "" : source->kind,
                                     says_its_kind ? "" : " ", id, verb, source->file ? " in " : "",
                                     source->file ? file : "");
    state->poses_changed = true;
}

// A source that several clips share, as physics is, may have been edited and accepted without
// touching this case. Some other golden then holds it as it is today.
static bool was_accepted(const blame_context *state, const snapshot *now,
                         const peg_object *source) {
    if (g_strcmp0(source->file, check_clip(state->check)->path) == 0)
        return false;
    const golden_index *goldens = state->model->goldens;
    g_autoptr(GPtrArray) cases = golden_index_cases(goldens);
    for (guint i = 0; i < cases->len; i++) {
        const golden_record *trace = golden_index_find(goldens, cases->pdata[i], "trace");
        const snapshot *stored =
            trace ? snapshot_cache_stored(state->model->snapshots, trace->sources, NULL) : NULL;
        if (stored && snapshot_same_source(stored, now, source))
            return true;
    }
    return false;
}

static void blame_changed(blame_context *state, const snapshot *before, const snapshot *now) {
    const peg_trace *trace = state->check->frames->trace;
    for (size_t i = 0; i < trace->source_count; i++) {
        const peg_object *source = peg_trace_source(trace, i);
        if (snapshot_same_source(before, now, source) ||
            (state->rule == FITS_EVIDENCE && was_accepted(state, now, source)))
            continue;
        g_autofree char *key = snapshot_object_key(source);
        add_cause(state, source, id_table_find(&before->objects, key) ? "changed" : "was added");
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

static void blame_removed(blame_context *state, const snapshot *before, const snapshot *now) {
    const snapshot_object *old = NULL;
    for (size_t i = 0; (old = id_table_at(&before->objects, i)); i++) {
        g_auto(GStrv) parts = g_strsplit(old->key, ":", 2);
        if (id_table_find(&now->objects, old->key) || !parts[0] || !parts[1])
            continue;
        peg_object gone = {
            .kind = parts[0], .id = parts[1], .file = file_with_kind(state->check, parts[0])};
        add_cause(state, &gone, "was removed");
    }
}

bool blame_sources(blame_context *state, const check *traced, peg_error *error) {
    const char *name = (traced ? traced : state->check)->golden->sources;
    if (!state->check->frames->trace || !name || (traced && !traced->found.differs))
        return true;
    const snapshot *before = snapshot_cache_stored(state->model->snapshots, name, error);
    if (!before)
        return false;
    g_autoptr(snapshot) now = snapshot_sources(state->check->frames->trace);
    blame_changed(state, before, now);
    blame_removed(state, before, now);
    return true;
}
