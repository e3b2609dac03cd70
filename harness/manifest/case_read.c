// Reading one entry of a manifest's `cases`.
#include "common/families.h"
#include "manifest/case_spec.h"

#include <string.h>

enum { DEFAULT_STEPS = 5 };

// With those of the families' options. Free the array alone, with g_free.
static const char **case_keys(void) {
    static const char *const own[] = {"name", "case",   "set",     "sweep", "steps",      "from",
                                      "to",   "grid",   "random",  "seed",  "expression", "motion",
                                      "fps",  "frames", "physics", "wear"};
    GPtrArray *keys = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        g_ptr_array_add(keys, (char *)own[i]);
    const peg_pose_option *option = NULL;
    for (size_t i = 0; (option = families_pose_option(i, NULL)); i++)
        g_ptr_array_add(keys, (char *)option->name);
    g_ptr_array_add(keys, NULL);
    return (const char **)g_ptr_array_free(keys, FALSE);
}

static bool read_values(const tree_node *list, case_axis *axis, peg_error *error) {
    for (size_t i = 0; i < tree_item_count(list); i++) {
        double value = 0;
        if (!tree_number(tree_item(list, i), axis->id, &value, error))
            return false;
        g_array_append_vals(axis->values, &(float){(float)value}, 1);
    }
    return axis->values->len > 0 || FAIL_AT(list, error, "%s needs at least one value", axis->id);
}

static bool check_is_map(const tree_node *node, const char *key, const char *example,
                         peg_error *error) {
    return !node || node->kind == TREE_MAP ||
           FAIL_AT(node, error, "%s takes ids with values, such as %s", key, example);
}

static bool read_set(const tree_node *set, case_spec *spec, peg_error *error) {
    if (!check_is_map(set, "set", "{ParamAngleX: 30}", error))
        return false;
    for (size_t i = 0; i < tree_pair_count(set); i++) {
        double value = 0;
        if (!tree_number(tree_value(set, i), tree_key(set, i)->text, &value, error))
            return false;
        case_spec_assign(spec, "", tree_key(set, i)->text, value);
    }
    return true;
}

static bool read_sweep(const tree_node *map, case_spec *spec, peg_error *error) {
    const char *id = NULL;
    if (!tree_text(tree_find(map, "sweep"), "sweep", &id, error))
        return false;
    if (!id)
        return true;
    spec->is_sweep = true;
    case_axis *axis = case_spec_add_axis(spec, id);
    axis->steps = DEFAULT_STEPS;
    return tree_whole(tree_find(map, "steps"), "steps", 1, PEG_MAX_FRAMES, &axis->steps, error) &&
           tree_number(tree_find(map, "from"), "from", &axis->from, error) &&
           tree_number(tree_find(map, "to"), "to", &axis->to, error);
}

static bool read_grid(const tree_node *grid, case_spec *spec, peg_error *error) {
    if (!check_is_map(grid, "grid", "{ParamAngleX: 3, ParamAngleY: [-30, 0, 30]}", error))
        return false;
    for (size_t i = 0; i < tree_pair_count(grid); i++) {
        case_axis *axis = case_spec_add_axis(spec, tree_key(grid, i)->text);
        const tree_node *value = tree_value(grid, i);
        if (value->kind == TREE_LIST
                ? !read_values(value, axis, error)
                : !tree_whole(value, axis->id, 1, PEG_MAX_FRAMES, &axis->steps, error))
            return false;
    }
    return true;
}

static bool gives_axis(const peg_pose_option *option) {
    return option->kind == PEG_OPTION_TIMES || option->kind == PEG_OPTION_TURNTABLE;
}

static bool read_option_axis(const tree_node *node, const peg_pose_option *option, case_spec *spec,
                             peg_error *error) {
    case_axis *axis = case_spec_add_axis(spec, option->controls[0]);
    axis->turns = option->kind == PEG_OPTION_TURNTABLE;
    return axis->turns ? tree_whole(node, option->name, 1, PEG_MAX_FRAMES, &axis->steps, error)
                       : read_values(node, axis, error);
}

static bool read_axes(const tree_node *map, case_spec *spec, peg_error *error) {
    if (!read_sweep(map, spec, error) || !read_grid(tree_find(map, "grid"), spec, error))
        return false;
    const peg_pose_option *option = NULL;
    for (size_t i = 0; (option = families_pose_option(i, NULL)); i++) {
        const tree_node *node = tree_find(map, option->name);
        if (node && gives_axis(option) && !read_option_axis(node, option, spec, error))
            return false;
    }
    double frames = 1;
    for (guint i = 0; i < spec->axes->len; i++) {
        const case_axis *axis = &g_array_index(spec->axes, case_axis, i);
        frames *= (double)MAX(axis->steps, axis->values->len);
    }
    return frames <= PEG_MAX_FRAMES ||
           FAIL_AT(map, error, "%.0f frames is over the limit of %d in a case; take fewer steps",
                   frames, PEG_MAX_FRAMES);
}

// A list is read as its items with `separator` between them.
static bool read_spelled(const tree_node *node, const char *separator,
                         const peg_pose_option *option, case_spec *spec, peg_error *error) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < tree_item_count(node); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? separator : "", tree_item(node, i)->text);
    return case_spec_parse_option(spec, option, text->str, error) ||
           FAIL_AT(node, error, "%s", error->message);
}

static bool read_switches(const tree_node *list, const peg_pose_option *option, case_spec *spec,
                          peg_error *error) {
    for (size_t i = 0; i < tree_item_count(list); i++) {
        const char *name = NULL;
        if (!tree_text(tree_item(list, i), option->name, &name, error))
            return false;
        case_spec_assign(spec, option->controls[0], name, 1);
    }
    return true;
}

static bool read_option(const tree_node *node, const peg_pose_option *option, case_spec *spec,
                        peg_error *error) {
    double value = 0;
    bool on = false;
    switch (option->kind) {
    case PEG_OPTION_SWITCH:
        return read_switches(node, option, spec, error);
    case PEG_OPTION_PAIR:
        return read_spelled(node, ":", option, spec, error);
    case PEG_OPTION_CAMERA:
        return read_spelled(node, ",", option, spec, error);
    case PEG_OPTION_FLAG:
        if (!tree_flag(node, option->name, &on, error))
            return false;
        case_spec_assign(spec, "", option->controls[0], on);
        return true;
    case PEG_OPTION_NUMBER:
        if (!tree_number(node, option->name, &value, error))
            return false;
        case_spec_assign(spec, "", option->controls[0], value);
        return true;
    default:
        return true;
    }
}

static bool read_options(const tree_node *map, case_spec *spec, peg_error *error) {
    for (size_t i = 0; i < tree_pair_count(map); i++) {
        const peg_pose_option *option = NULL;
        for (size_t k = 0; (option = families_pose_option(k, NULL)); k++) {
            if (g_str_equal(option->name, tree_key(map, i)->text) &&
                !read_option(tree_value(map, i), option, spec, error))
                return false;
        }
    }
    return true;
}

static bool read_wear(const tree_node *list, case_spec *spec, peg_error *error) {
    size_t count = tree_item_count(list);
    spec->wear = count > 0 ? g_new0(char *, count + 1) : NULL;
    for (size_t i = 0; i < count; i++) {
        const char *item = NULL;
        if (!tree_text(tree_item(list, i), "wear", &item, error))
            return false;
        spec->wear[i] = g_strdup(item);
    }
    return true;
}

static bool read_playback(const tree_node *map, case_spec *spec, peg_error *error) {
    const tree_node *fps = tree_find(map, "fps");
    const tree_node *physics = tree_find(map, "physics");
    bool with_physics = false;
    if (!tree_text(tree_find(map, "motion"), "motion", &spec->motion, error) ||
        !tree_text(tree_find(map, "expression"), "expression", &spec->expression, error) ||
        !tree_number(fps, "fps", &spec->fps, error) ||
        !tree_whole(tree_find(map, "frames"), "frames", 1, PEG_MAX_FRAMES, &spec->frames, error) ||
        !tree_flag(physics, "physics", &with_physics, error))
        return false;
    spec->physics = physics ? with_physics : -1;
    return !fps || spec->fps > 0 || FAIL_AT(fps, error, "fps must be above 0");
}

// A key that would be ignored is a mistake.
static bool check_belongs(const tree_node *map, const char *keys, bool allowed, const char *with,
                          peg_error *error) {
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    for (size_t i = 0; names[i] && !allowed; i++) {
        const tree_node *node = tree_find(map, names[i]);
        if (node)
            return FAIL_AT(node, error, "\"%s\" goes only with %s; move or remove it", names[i],
                           with);
    }
    return true;
}

static bool check_sets_nothing(const tree_node *map, peg_error *error) {
    const char *with = "a case whose poses you choose";
    bool ok = check_belongs(map, "set", false, with, error);
    const peg_pose_option *option = NULL;
    for (size_t i = 0; ok && (option = families_pose_option(i, NULL)); i++)
        ok = check_belongs(map, option->name, false, with, error);
    return ok;
}

static bool choose_kind(const tree_node *map, case_spec *spec, peg_error *error) {
    const tree_node *word = tree_find(map, "case");
    bool plays = spec->motion || spec->expression;
    if ((word != NULL) + plays + (spec->count > 0) + (spec->axes->len > 0) > 1)
        return FAIL_AT(map, error,
                       "a case takes only one of case, random, a motion or expression, and a "
                       "sweep, grid, time or turntable; make them separate cases");
    size_t kind = plays ? CASE_PLAY : spec->count > 0 ? CASE_RANDOM : CASE_GRID;
    if (!tree_choice(word, "case", case_words, &kind, error))
        return false;
    // {name: rest, size: 256} means the case of that name, not a still that happens to share it.
    bool is_bare = kind == CASE_GRID && spec->axes->len == 0 && spec->assignments->len == 0;
    if (is_bare && spec->name && g_strv_contains(case_words, spec->name))
        tree_choice(tree_find(map, "name"), "case", case_words, &kind, error);
    spec->kind = is_bare && spec->wear && kind == CASE_GRID ? CASE_REST : (case_kind)kind;
    kind = spec->kind;
    bool is_timed = plays || kind == CASE_CLIPS || kind == CASE_PHYSICS;
    bool has_base = kind >= CASE_GRID || kind == CASE_REST || kind == CASE_EXTREMES ||
                    kind == CASE_LIFETIME || is_timed;
    return check_belongs(map, "steps from to", spec->is_sweep, "sweep", error) &&
           check_belongs(map, "seed", kind == CASE_RANDOM, "random", error) &&
           check_belongs(map, "fps frames", is_timed, "a motion, an expression or clips", error) &&
           check_belongs(map, "physics", plays || kind == CASE_GRID,
                         "a motion, an expression, set, a sweep or a grid", error) &&
           check_belongs(map, "name", kind != CASE_DEFAULT, "a single case", error) &&
           check_belongs(map, "root password patch", false, "a suite or the defaults", error) &&
           (has_base || check_sets_nothing(map, error));
}

static bool read_map(const tree_node *map, case_spec *spec, peg_error *error) {
    const char *name = NULL;
    g_autofree const char **keys = case_keys();
    if (!tree_check_keys(map, keys, settings_keys, error) ||
        !tree_text(tree_find(map, "name"), "name", &name, error))
        return false;
    spec->name = name && *name ? text_normalised(name) : NULL;
    return settings_read(map, &spec->settings, error) &&
           read_set(tree_find(map, "set"), spec, error) && read_options(map, spec, error) &&
           read_wear(tree_find(map, "wear"), spec, error) && read_axes(map, spec, error) &&
           read_playback(map, spec, error) &&
           tree_whole(tree_find(map, "random"), "random", 1, PEG_MAX_FRAMES, &spec->count, error) &&
           tree_whole(tree_find(map, "seed"), "seed", 0, UINT32_MAX, &spec->seed, error) &&
           choose_kind(map, spec, error);
}

case_spec *case_spec_read(const tree_node *node, peg_error *error) {
    g_autoptr(case_spec) spec = case_spec_new(CASE_GRID);
    spec->line = node->line;
    size_t kind = 0;
    if (node->kind == TREE_MAP)
        return read_map(node, spec, error) ? g_steal_pointer(&spec) : NULL;
    if (!tree_choice(node, "case", case_words, &kind, error))
        return NULL;
    spec->kind = (case_kind)kind;
    return g_steal_pointer(&spec);
}
