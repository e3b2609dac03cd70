// Which cases a model gets.
#include "plan/cases.h"

#include <string.h>

// Globs multiply: a line of a manifest can pair every motion with every expression.
enum { MAX_CASES = 20000 };

typedef struct expansion {
    const peg_model *model;
    const case_spec *spec;
    settings inherited; // only what is set
    const settings *overrides;
    GPtrArray *cases;
} expansion;

// Made once and kept, since cases point to their specs.
static const case_spec *spec_of_topic(peg_topic topic) {
    static const case_kind kinds[] = {
        [PEG_TOPIC_INTERFACE] = CASE_INTERFACE, [PEG_TOPIC_VALUES] = CASE_VALUES,
        [PEG_TOPIC_TEXTURES] = CASE_TEXTURES,   [PEG_TOPIC_REST] = CASE_REST,
        [PEG_TOPIC_EXTREMES] = CASE_EXTREMES,   [PEG_TOPIC_KEYS] = CASE_KEYS,
        [PEG_TOPIC_COVER] = CASE_COVER,         [PEG_TOPIC_ALTERNATIVES] = CASE_ALTERNATIVES,
        [PEG_TOPIC_EXPRESSIONS] = CASE_PLAY,    [PEG_TOPIC_MOTIONS] = CASE_PLAY,
        [PEG_TOPIC_PHYSICS] = CASE_PHYSICS,     [PEG_TOPIC_ACTIONS] = CASE_CLIPS,
        [PEG_TOPIC_LIFETIME] = CASE_LIFETIME};
    static case_spec *specs[G_N_ELEMENTS(kinds)];
    g_assert(topic != PEG_TOPIC_END && topic < G_N_ELEMENTS(kinds));
    if (g_once_init_enter(&specs[topic])) {
        case_spec *spec = case_spec_new(kinds[topic]);
        spec->motion = topic == PEG_TOPIC_MOTIONS ? "*" : NULL;
        spec->expression = topic == PEG_TOPIC_EXPRESSIONS ? "*" : NULL;
        g_once_init_leave(&specs[topic], spec);
    }
    return specs[topic];
}

static void free_case(void *item) {
    test_case *freed = item;
    g_free(freed->name);
    g_free(freed);
}

GPtrArray *cases_new_list(void) {
    return g_ptr_array_new_with_free_func(free_case);
}

static int applicable_checks(case_kind kind, int asked) {
    switch (kind) {
    case CASE_INTERFACE:
        return CHECK_INTERFACE;
    case CASE_VALUES:
        return CHECK_VALUES;
    case CASE_TEXTURES:
        return asked & CHECK_PIXELS ? CHECK_TEXELS : 0;
    case CASE_KEYS:
        return asked & CHECK_VERTICES;
    case CASE_COVER:
        return asked & CHECK_PIXELS;
    case CASE_PHYSICS:
        return asked & CHECK_TRACE;
    case CASE_PLAY:
    case CASE_CLIPS:
        return asked;
    default:
        return asked & ~CHECK_TRACE;
    }
}

bool model_has_lifetime(const peg_model *model) {
    const peg_control *time = peg_model_control(model, peg_model_find_role(model, PEG_ROLE_TIME));
    return time && time->key_count > 0;
}

static settings choose_settings(const expansion *state) {
    case_kind kind = state->spec->kind;
    settings chosen = settings_default;
    // A transparent PNG cannot hold additive light.
    if ((kind != CASE_REST && kind != CASE_GRID && kind != CASE_RANDOM) ||
        model_has_lifetime(state->model))
        chosen.background = BACKGROUND_GREY;
    settings_override(&chosen, &state->inherited);
    settings_override(&chosen, &state->spec->settings);
    settings_override(&chosen, state->overrides);
    bool may_ask_more = kind == CASE_KEYS || kind == CASE_COVER || kind == CASE_PHYSICS;
    if (may_ask_more && state->spec->settings.checks > 0)
        chosen.checks &= kind == CASE_PHYSICS ? ~0 : ~CHECK_TRACE;
    else
        chosen.checks = applicable_checks(kind, chosen.checks);
    if (!peg_model_get_info(state->model)->has_pixels)
        chosen.checks &= ~(CHECK_PIXELS | CHECK_TEXELS);
    // No playback shows all of a clip's file, and no texel digest what lies beside the meshes.
    const case_spec *spec = state->spec;
    bool plays_one_file =
        kind == CASE_PHYSICS || (kind == CASE_PLAY && !spec->motion != !spec->expression);
    if (plays_one_file && chosen.checks & CHECK_TRACE && spec->fps == 0 && spec->frames == 0)
        chosen.checks |= CHECK_VALUES;
    if (chosen.checks & CHECK_TEXELS)
        chosen.checks |= CHECK_TEXTURE_VALUES;
    return chosen;
}

// `prefix` and `member` name one of the several cases that a spec may give.
static test_case *add_case(const expansion *state, const char *prefix, const char *member,
                           bool is_one_of_many) {
    const case_spec *spec = state->spec;
    g_autofree char *name = NULL;
    if (!member || (spec->name && !is_one_of_many))
        name = case_spec_name(spec);
    else
        name = g_strconcat(spec->name ? spec->name : prefix, spec->name ? "/" : "", member, NULL);
    test_case *added = g_new(test_case, 1);
    *added = (test_case){.name = text_normalised(name),
                         .spec = spec,
                         .settings = choose_settings(state),
                         .skip = case_find_skip_reason(spec, state->model),
                         .clip = PEG_NONE,
                         .expression = PEG_NONE,
                         .choice = PEG_NONE};
    if (!added->skip.kind && !added->settings.checks)
        added->skip.kind = SKIP_NO_CHECKS;
    g_ptr_array_add(state->cases, added);
    return added;
}

static void add_skipped(const expansion *state, skip_kind kind, const char *id) {
    add_case(state, NULL, NULL, false)->skip = (skip_reason){.kind = kind, .id = id};
}

static bool is_glob(const char *text) {
    return text && strpbrk(text, "*?");
}

static void add_sweeps(const expansion *state) {
    const char *glob = g_array_index(state->spec->axes, case_axis, 0).id;
    guint before = state->cases->len;
    const peg_control *control = NULL;
    for (size_t i = 0; (control = peg_model_control(state->model, i)); i++) {
        if (is_glob(glob)
                ? control->kind == PEG_CONTROL_PARAMETER && text_matches(glob, control->id)
                : g_str_equal(glob, control->id))
            add_case(state, "sweep/", control->id, is_glob(glob))->choice = i;
    }
    if (state->cases->len == before)
        add_skipped(state, SKIP_NO_PARAMETER, glob);
}

bool clip_matches(const peg_clip *clip, const char *glob) {
    if (text_matches(glob, clip->id) || (clip->alias && text_matches(glob, clip->alias)))
        return true;
    g_autofree char *in_any_folder = g_strconcat("*/", glob, NULL);
    return clip->path && g_str_has_suffix(glob, ".json") && text_matches(in_any_folder, clip->path);
}

// Without a glob, the one answer is PEG_NONE.
static GArray *matching_clips(const peg_model *model, peg_clip_kind kind, const char *glob) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(size_t));
    const peg_clip *clip = NULL;
    for (size_t i = 0; glob && (clip = peg_model_clip(model, i)); i++) {
        if (clip->kind == kind && clip_matches(clip, glob))
            g_array_append_val(found, i);
    }
    return glob ? found : g_array_append_vals(found, &(size_t){PEG_NONE}, 1);
}

static void add_playbacks(const expansion *state) {
    const case_spec *spec = state->spec;
    g_autoptr(GArray) motions = matching_clips(state->model, PEG_CLIP_MOTION, spec->motion);
    g_autoptr(GArray) faces = matching_clips(state->model, PEG_CLIP_EXPRESSION, spec->expression);
    if (motions->len == 0)
        add_skipped(state, SKIP_NO_MOTION, spec->motion);
    else if (faces->len == 0)
        add_skipped(state, SKIP_NO_EXPRESSION, spec->expression);
    size_t count = (size_t)motions->len * faces->len;
    bool many = is_glob(spec->motion) || is_glob(spec->expression) || count > 1;
    for (size_t i = 0; i < count && state->cases->len <= MAX_CASES; i++) {
        size_t motion = g_array_index(motions, size_t, i / faces->len);
        size_t face = g_array_index(faces, size_t, i % faces->len);
        const peg_clip *first = peg_model_clip(state->model, spec->motion ? motion : face);
        const peg_clip *second = spec->motion ? peg_model_clip(state->model, face) : NULL;
        g_autofree char *member = g_strconcat(first->id, second ? "+expression/" : NULL,
                                              second ? second->id : NULL, NULL);
        test_case *added = add_case(state, spec->motion ? "motion/" : "expression/", member, many);
        added->clip = motion;
        added->expression = face;
    }
}

static void add_clips(const expansion *state, peg_clip_kind kind) {
    bool is_physics = kind == PEG_CLIP_PHYSICS;
    g_autoptr(GArray) clips = matching_clips(state->model, kind, "*");
    for (guint i = 0; i < clips->len; i++) {
        size_t clip = g_array_index(clips, size_t, i);
        const char *member = is_physics ? NULL : peg_model_clip(state->model, clip)->id;
        add_case(state, "clip/", member, true)->clip = clip;
    }
    if (clips->len == 0)
        add_skipped(state, is_physics ? SKIP_NO_PHYSICS : SKIP_NO_CLIPS, NULL);
}

// After the control that it raises: the id of a switch, or else "ID/VALUE".
static char *alternative_name(const peg_model *model, const float *pose) {
    const peg_control *control = NULL;
    char *name = NULL;
    for (size_t i = 0; (control = peg_model_control(model, i)); i++) {
        if (pose[i] == control->rest || (name && pose[i] < control->rest))
            continue;
        g_free(name);
        name = control->maximum == 1
                   ? g_strdup(control->id)
                   : g_strdup_printf("%s/%s", control->id, format_float(pose[i]).text);
    }
    return name;
}

static bool add_alternatives(const expansion *state, peg_error *error) {
    g_auto(peg_poses) poses = {0};
    if (!peg_model_poses(state->model, PEG_POSES_ALTERNATIVES, &poses, error))
        return false;
    guint before = state->cases->len;
    for (size_t i = 0; i < poses.count; i++) {
        g_autofree char *name = alternative_name(state->model, pose_at(&poses, i));
        if (name)
            add_case(state, "", name, true)->choice = i;
    }
    if (state->cases->len == before)
        add_skipped(state, SKIP_NO_ALTERNATIVES, NULL);
    return true;
}

// The middle frame of a motion shows nothing that its trace and the rig's own cases do not.
static void keep_only_trace(test_case *test) {
    if (!test->spec->motion || !(test->settings.checks & CHECK_TRACE))
        return;
    test->kept_checks = test->settings.checks & (CHECK_VERTICES | CHECK_PIXELS);
    test->settings.checks &= ~test->kept_checks;
}

static bool add_default_suite(const expansion *state, peg_error *error) {
    settings inherited = state->inherited;
    settings_override(&inherited, &state->spec->settings);
    g_autoptr(GPtrArray) cases = cases_new_list();
    for (const peg_topic *topic = peg_model_get_info(state->model)->default_suite; *topic;
         topic++) {
        if (!cases_expand(spec_of_topic(*topic), state->model, &inherited, state->overrides, cases,
                          error))
            return false;
    }
    // Nobody asked for the others by name, so they are not worth a row.
    for (guint i = cases->len; i-- > 0;) {
        keep_only_trace(cases->pdata[i]);
        if (((test_case *)cases->pdata[i])->skip.kind)
            g_ptr_array_remove_index(cases, i);
    }
    g_ptr_array_extend_and_steal(state->cases, g_steal_pointer(&cases));
    return true;
}

bool cases_expand(const case_spec *spec, const peg_model *model, const settings *inherited,
                  const settings *overrides, GPtrArray *cases, peg_error *error) {
    expansion state = {model, spec, *inherited, overrides, cases};
    bool ok = true;
    if (spec->kind == CASE_DEFAULT)
        ok = add_default_suite(&state, error);
    else if (spec->kind == CASE_ALTERNATIVES)
        ok = add_alternatives(&state, error);
    else if (spec->kind == CASE_PHYSICS || spec->kind == CASE_CLIPS)
        add_clips(&state, spec->kind == CASE_PHYSICS ? PEG_CLIP_PHYSICS : PEG_CLIP_ACTION);
    else if (spec->kind == CASE_LIFETIME && !model_has_lifetime(model))
        add_skipped(&state, SKIP_NO_LIFETIME, NULL);
    else if (spec->kind == CASE_PLAY)
        add_playbacks(&state);
    else if (spec->is_sweep)
        add_sweeps(&state);
    else
        add_case(&state, NULL, NULL, false);
    return ok && (cases->len <= MAX_CASES ||
                  FAIL(error, PEG_ERROR_LIMIT,
                       "%s: is over the limit of %d cases for a model; narrow the globs of its "
                       "cases in the manifest",
                       peg_model_get_info(model)->rig_path, MAX_CASES));
}

static void drop_repeats(GPtrArray *cases) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = cases->len; i-- > 0;) {
        char *name = ((test_case *)cases->pdata[i])->name;
        if (g_hash_table_contains(names, name))
            g_ptr_array_remove_index(cases, i);
        else
            g_hash_table_add(names, name);
    }
}

GPtrArray *cases_list(const run_plan *plan, const planned_model *planned, const peg_model *model,
                      GArray *applied, peg_error *error) {
    g_autoptr(GPtrArray) cases = cases_new_list();
    for (const GSList *link = planned->suites; link; link = link->next) {
        const suite *source = link->data;
        settings inherited = source->settings;
        if (planned->own_settings)
            settings_override(&inherited, planned->own_settings);
        for (guint i = 0; i < source->cases->len; i++) {
            const case_spec *spec = source->cases->pdata[i];
            if (!plan_gives_spec(planned, spec))
                continue;
            guint first = cases->len;
            if (!cases_expand(spec, model, &inherited, &plan->overrides, cases, error))
                return NULL;
            if (applied && first < cases->len && !((test_case *)cases->pdata[first])->skip.kind)
                g_array_append_val(applied, spec->number);
        }
    }
    drop_repeats(cases);
    return g_steal_pointer(&cases);
}
