#include "manifest/settings.h"

#include "common/digest.h"
#include "result/cause.h"

#include <stdio.h>

const settings settings_unset = {.width = -1,
                                 .height = -1,
                                 .background = -1,
                                 .fit = -1,
                                 .checks = -1,
                                 .fail_on = -1,
                                 .tolerance = {-1, -1, -1, -1, -1},
                                 .osmesa_tolerance = {-1, -1, -1, -1, -1}};

const settings settings_default = {.width = 512,
                                   .height = 512,
                                   .background = BACKGROUND_TRANSPARENT,
                                   .fit = FIT_CANVAS,
                                   .checks = CHECK_VERTICES | CHECK_PIXELS | CHECK_TRACE,
                                   .fail_on = VISIBILITY_DATA,
                                   .osmesa_tolerance = {-1, -1, -1, -1, -1}};

const char *const settings_keys[] = {
    "size",    "background", "fit",      "focus", "check", "tolerance", "osmesa_tolerance",
    "fail_on", "root",       "password", "patch", NULL};

#define TAKE_IF_SET(field) (outer->field = inner->field >= 0 ? inner->field : outer->field)

static void override_tolerance(tolerance *outer, const tolerance *inner) {
    TAKE_IF_SET(vertex);
    TAKE_IF_SET(channel);
    TAKE_IF_SET(pixels);
    TAKE_IF_SET(percent);
    TAKE_IF_SET(trace);
}

void settings_override(settings *outer, const settings *inner) {
    TAKE_IF_SET(width);
    TAKE_IF_SET(height);
    TAKE_IF_SET(background);
    TAKE_IF_SET(fit);
    outer->focus = inner->fit >= 0 ? inner->focus : outer->focus;
    TAKE_IF_SET(checks);
    TAKE_IF_SET(fail_on);
    override_tolerance(&outer->tolerance, &inner->tolerance);
    override_tolerance(&outer->osmesa_tolerance, &inner->osmesa_tolerance);
    outer->root = inner->root ? inner->root : outer->root;
    outer->password = inner->password ? inner->password : outer->password;
    outer->patch = inner->patch ? inner->patch : outer->patch;
}

bool settings_parse_size(const char *text, settings *result, peg_error *error) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", 2);
    gint64 lengths[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        const char *side = sides[0] ? g_strstrip(sides[sides[1] ? i : 0]) : "";
        if (!g_ascii_string_to_signed(side, 10, 1, PEG_MAX_FRAME_SIDE, &lengths[i], NULL))
            return FAIL(error, PEG_ERROR_ARGUMENT,
                        "size takes N or WxH, from 1 to the limit of %d a side, not \"%s\"",
                        PEG_MAX_FRAME_SIDE, text);
    }
    result->width = (int)lengths[0];
    result->height = (int)lengths[1];
    return true;
}

bool settings_parse_background(const char *text, settings *result, peg_error *error) {
    if (g_ascii_strcasecmp(text, "transparent") == 0)
        result->background = BACKGROUND_TRANSPARENT;
    else if (text[0] == '#' && strlen(text) == 7 && strspn(text + 1, "0123456789abcdefABCDEF") == 6)
        result->background = g_ascii_strtoll(text + 1, NULL, 16) << 8 | 0xFF;
    else
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "background takes transparent or \"#RRGGBB\" in quotes, not \"%s\"", text);
    return true;
}

static const char *const fit_words[] = {"canvas", "content", "changes", "face", "bust"};

bool settings_parse_fit(const char *text, settings *result, peg_error *error) {
    for (int fit = 0; fit < (int)G_N_ELEMENTS(fit_words); fit++) {
        if (g_str_equal(text, fit_words[fit])) {
            result->fit = fit;
            result->focus = NULL;
            return true;
        }
    }
    return FAIL(error, PEG_ERROR_ARGUMENT,
                "fit takes canvas, content, changes, face or bust, not \"%s\"", text);
}

void settings_set_focus(settings *result, char *const *globs) {
    g_autofree char *lines = g_strjoinv("\n", (char **)globs);
    result->fit = FIT_FOCUS;
    result->focus = g_intern_string(lines);
}

char *settings_spell_fit(const settings *chosen) {
    if (chosen->fit == FIT_FOCUS)
        return g_strdelimit(g_strconcat("focus=", chosen->focus, NULL), "\n", ',');
    return g_strconcat("fit=", fit_words[chosen->fit], NULL);
}

number_text background_spelling(int64_t background) {
    number_text spelling = {"transparent"};
    if (background != BACKGROUND_TRANSPARENT)
        g_snprintf(spelling.text, sizeof spelling.text, "#%06X", (unsigned)(background >> 8));
    return spelling;
}

static bool read_spelled(const tree_node *map, const char *key,
                         bool (*parse)(const char *, settings *, peg_error *), settings *result,
                         peg_error *error) {
    const tree_node *node = tree_find(map, key);
    const char *text = NULL;
    if (!tree_text(node, key, &text, error))
        return false;
    return !text || parse(text, result, error) || FAIL_AT(node, error, "%s", error->message);
}

static bool read_percentage(const tree_node *node, tolerance *result, peg_error *error) {
    char *end = NULL;
    result->pixels = 0;
    result->percent = g_ascii_strtod(node->text, &end);
    return (end > node->text && g_str_equal(end + strspn(end, " "), "%") && result->percent >= 0 &&
            result->percent <= 100) ||
           FAIL_AT(node, error,
                   "pixels takes a count, or a percentage from 0%% to 100%%, not \"%s\"",
                   node->text);
}

static bool read_focus(const tree_node *map, settings *result, peg_error *error) {
    const tree_node *list = tree_find(map, "focus");
    if (!list)
        return true;
    if (tree_find(map, "fit"))
        return FAIL_AT(list, error, "focus does not go with fit; leave one out");
    g_autofree const char **globs = g_new0(const char *, tree_item_count(list) + 1);
    for (size_t i = 0; i < tree_item_count(list); i++) {
        if (!tree_text(tree_item(list, i), "focus", &globs[i], error))
            return false;
    }
    if (!globs[0] || !*globs[0])
        return FAIL_AT(list, error, "focus needs the name of a part, a drawable or a bone");
    settings_set_focus(result, (char *const *)globs);
    return true;
}

static bool read_tolerance(const tree_node *map, tolerance *result, peg_error *error) {
    static const char *const keys[] = {"vertex", "channel", "pixels", "trace", NULL};
    double *fields[] = {&result->vertex, &result->channel, &result->pixels, &result->trace};
    if (!tree_check_keys(map, keys, NULL, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        const tree_node *node = tree_find(map, keys[i]);
        bool is_pixels = node && fields[i] == &result->pixels;
        if (is_pixels)
            result->percent = 0;
        if (is_pixels && node->text && strchr(node->text, '%')
                ? !read_percentage(node, result, error)
                : !tree_number(node, keys[i], fields[i], error))
            return false;
        if (node && *fields[i] < 0)
            return FAIL_AT(node, error, "a tolerance cannot be negative; 0 means exact");
    }
    return true;
}

static bool read_checks(const tree_node *list, settings *result, peg_error *error) {
    static const char *const names[] = {"vertices", "pixels", "trace", NULL};
    if (!list)
        return true;
    result->checks = 0;
    for (size_t i = 0; i < tree_item_count(list); i++) {
        size_t bit = 0;
        if (!tree_choice(tree_item(list, i), "check", names, &bit, error))
            return false;
        result->checks |= 1 << bit;
    }
    return result->checks || FAIL_AT(list, error, "check needs vertices, pixels or trace");
}

static bool read_fail_on(const tree_node *node, settings *result, peg_error *error) {
    size_t least = 0;
    if (!node || !tree_choice(node, "fail_on", visibility_names, &least, error))
        return !node;
    result->fail_on = (int)least;
    return true;
}

bool settings_read(const tree_node *map, settings *result, peg_error *error) {
    result->patch = tree_find(map, "patch") ? tree_find(map, "patch") : result->patch;
    return read_spelled(map, "size", settings_parse_size, result, error) &&
           read_spelled(map, "background", settings_parse_background, result, error) &&
           read_spelled(map, "fit", settings_parse_fit, result, error) &&
           read_focus(map, result, error) && read_checks(tree_find(map, "check"), result, error) &&
           read_tolerance(tree_find(map, "tolerance"), &result->tolerance, error) &&
           read_tolerance(tree_find(map, "osmesa_tolerance"), &result->osmesa_tolerance, error) &&
           read_fail_on(tree_find(map, "fail_on"), result, error) &&
           tree_text(tree_find(map, "root"), "root", &result->root, error) &&
           tree_text(tree_find(map, "password"), "password", &result->password, error);
}

tolerance settings_tolerance(const settings *chosen, peg_renderer_kind renderer) {
    tolerance result = chosen->tolerance;
    if (renderer == PEG_RENDERER_OSMESA)
        override_tolerance(&result, &chosen->osmesa_tolerance);
    return result;
}

peg_shot settings_shot(const settings *chosen) {
    peg_shot shot = {.width = chosen->width, .height = chosen->height};
    for (int i = 0; i < 4; i++)
        shot.background[i] = (uint8_t)(chosen->background >> (24 - 8 * i));
    return shot;
}

uint64_t settings_digest(const settings *chosen) {
    int64_t whole[] = {chosen->width, chosen->height, chosen->background,
                       chosen->fit,   chosen->checks, chosen->fail_on};
    uint64_t digest = hash_bytes(0, whole, sizeof whole);
    digest = hash_bytes(digest, &chosen->tolerance, sizeof chosen->tolerance);
    digest = hash_bytes(digest, &chosen->osmesa_tolerance, sizeof chosen->osmesa_tolerance);
    if (chosen->focus)
        digest = hash_text(digest, chosen->focus);
    return hash_text(digest, chosen->password);
}
