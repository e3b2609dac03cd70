#include "manifest/case_spec.h"

#include "common/families.h"

#include <math.h>

const char *const case_words[] = {"default",  "interface", "values", "textures", "rest",
                                  "extremes", "keys",      "cover",  "physics",  "alternatives",
                                  "clips",    "lifetime",  NULL};

static void clear_assignment(void *item) {
    g_free(((assignment *)item)->id);
}

static void clear_axis(void *item) {
    case_axis *axis = item;
    g_free(axis->id);
    g_array_unref(axis->values);
}

case_spec *case_spec_new(case_kind kind) {
    case_spec *spec = g_new(case_spec, 1);
    *spec = (case_spec){.kind = kind,
                        .settings = settings_unset,
                        .assignments = g_array_new(FALSE, FALSE, sizeof(assignment)),
                        .axes = g_array_new(FALSE, FALSE, sizeof(case_axis)),
                        .physics = -1};
    g_array_set_clear_func(spec->assignments, clear_assignment);
    g_array_set_clear_func(spec->axes, clear_axis);
    return spec;
}

void case_spec_free(case_spec *spec) {
    g_free(spec->name);
    g_strfreev(spec->wear);
    g_array_unref(spec->assignments);
    g_array_unref(spec->axes);
    g_free(spec);
}

void case_spec_assign(case_spec *spec, const char *prefix, const char *name, double value) {
    assignment item = {g_strconcat(prefix, name, NULL), (float)value};
    g_array_append_val(spec->assignments, item);
}

case_axis *case_spec_add_axis(case_spec *spec, const char *id) {
    case_axis axis = {.id = g_strdup(id),
                      .values = g_array_new(FALSE, FALSE, sizeof(float)),
                      .from = NAN,
                      .to = NAN};
    g_array_append_val(spec->axes, axis);
    return &g_array_index(spec->axes, case_axis, spec->axes->len - 1);
}

// Returns how many there were, or 0 if one is no number or there are too many.
static size_t split_numbers(const char *text, const char *separator, double *numbers, size_t most) {
    g_auto(GStrv) parts = g_strsplit(text, separator, -1);
    size_t count = 0;
    for (; parts[count]; count++) {
        if (count == most || !parse_number(parts[count], &numbers[count]))
            return 0;
    }
    return count;
}

static bool parse_pair(case_spec *spec, const peg_pose_option *option, const char *text,
                       peg_error *error) {
    double numbers[2];
    if (split_numbers(text, ":", numbers, 2) != 2)
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s takes %s, such as %s, not \"%s\"", option->name,
                    option->value_name, option->example, text);
    for (size_t i = 0; i < 2; i++)
        case_spec_assign(spec, "", option->controls[i], numbers[i]);
    return true;
}

static bool parse_camera(case_spec *spec, const peg_pose_option *option, const char *text,
                         peg_error *error) {
    double numbers[6];
    size_t count = split_numbers(text, ",", numbers, 6);
    if (count != 2 && !(count == 6 && numbers[5] > 0))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s takes YAW,PITCH or YAW,PITCH,X,Y,Z,HALF_HEIGHT, not \"%s\"", option->name,
                    text);
    for (size_t i = 0; i < 2; i++)
        case_spec_assign(spec, "", option->controls[i], numbers[i]);
    spec->has_view = count == 6;
    if (spec->has_view)
        spec->view = (peg_view){.centre = {(float)numbers[2], (float)numbers[3], (float)numbers[4]},
                                .half_height = (float)numbers[5]};
    return true;
}

bool case_spec_parse_option(case_spec *spec, const peg_pose_option *option, const char *text,
                            peg_error *error) {
    double value = 0;
    switch (option->kind) {
    case PEG_OPTION_PAIR:
        return parse_pair(spec, option, text, error);
    case PEG_OPTION_CAMERA:
        return parse_camera(spec, option, text, error);
    case PEG_OPTION_SWITCH:
        case_spec_assign(spec, option->controls[0], text, 1);
        return true;
    default:
        g_assert(option->kind == PEG_OPTION_NUMBER);
        if (!parse_number(text, &value))
            return FAIL(error, PEG_ERROR_ARGUMENT, "%s takes a number such as 0.5, not \"%s\"",
                        option->name, text);
        case_spec_assign(spec, "", option->controls[0], value);
        return true;
    }
}

// The option that gives just this axis, or NULL.
static const peg_pose_option *option_of_axis(const case_axis *axis) {
    const peg_pose_option *option =
        families_find_pose_option(axis->turns ? PEG_OPTION_TURNTABLE : PEG_OPTION_TIMES);
    return option && g_str_equal(option->controls[0], axis->id) ? option : NULL;
}

// Sorted, so that reordering a manifest's keys changes nothing.
static void append_assignments(GString *text, const case_spec *spec, const char *before) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < spec->assignments->len; i++) {
        const assignment *item = &g_array_index(spec->assignments, assignment, i);
        g_ptr_array_add(words, g_strdup_printf("%s=%s", item->id, format_float(item->value).text));
    }
    g_ptr_array_sort(words, compare_texts);
    for (guint i = 0; i < words->len; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? "," : before, (char *)words->pdata[i]);
}

char *case_spec_name(const case_spec *spec) {
    if (spec->name || spec->kind < CASE_GRID)
        return g_strdup(spec->name ? spec->name : case_words[spec->kind]);
    if (spec->kind == CASE_RANDOM)
        return g_strdup_printf("random/%zu", spec->seed);
    if (spec->kind == CASE_PLAY)
        return g_strconcat(spec->motion ? "motion/" : "", spec->motion ? spec->motion : "",
                           spec->motion && spec->expression ? "+" : "",
                           spec->expression ? "expression/" : NULL, spec->expression, NULL);
    if (spec->axes->len == 0) {
        GString *name = g_string_new("set");
        append_assignments(name, spec, "/");
        return g_string_free(name, FALSE);
    }
    const case_axis *axes = &g_array_index(spec->axes, case_axis, 0);
    if (spec->axes->len == 1 && !spec->is_sweep && option_of_axis(axes))
        return g_strdup(option_of_axis(axes)->name);
    if (spec->is_sweep)
        return g_strconcat("sweep/", axes->id, NULL);
    GString *name = g_string_new("grid");
    for (guint i = 0; i < spec->axes->len; i++)
        g_string_append_printf(name, "%c%s", i > 0 ? ',' : '/', axes[i].id);
    return g_string_free(name, FALSE);
}

static void append_axis(GString *text, const case_axis *axis, bool named) {
    g_string_append_printf(text, " %s", named ? axis->id : "sweep");
    for (guint i = 0; i < axis->values->len; i++)
        g_string_append_printf(text, "%c%s", i > 0 ? ',' : '=',
                               format_float(g_array_index(axis->values, float, i)).text);
    if (axis->values->len == 0)
        g_string_append_printf(text, " %s=%zu", axis->turns ? "turns" : "steps", axis->steps);
    if (!isnan(axis->from))
        g_string_append_printf(text, " from=%s", format_float((float)axis->from).text);
    if (!isnan(axis->to))
        g_string_append_printf(text, " to=%s", format_float((float)axis->to).text);
}

char *case_spec_recipe(const case_spec *spec) {
    GString *text = g_string_new(NULL);
    append_assignments(text, spec, " ");
    for (guint i = 0; i < spec->axes->len; i++)
        append_axis(text, &g_array_index(spec->axes, case_axis, i), !spec->is_sweep || i > 0);
    if (spec->kind == CASE_RANDOM)
        g_string_append_printf(text, " random=%zu seed=%zu", spec->count, spec->seed);
    if (spec->fps > 0)
        g_string_append_printf(text, " fps=%s", format_float((float)spec->fps).text);
    if (spec->frames > 0)
        g_string_append_printf(text, " frames=%zu", spec->frames);
    if (spec->physics >= 0 && spec->physics != (spec->motion != NULL))
        g_string_append_printf(text, " physics=%s", spec->physics ? "on" : "off");
    return g_strchug(g_string_free(text, FALSE));
}
