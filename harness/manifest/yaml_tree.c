// Reading values out of a tree, with errors that say where.
#include "manifest/yaml_tree.h"

#include "common/text.h"

#include <math.h>

void tree_error(const tree_node *node, peg_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error_set(error, PEG_ERROR_FORMAT, "%s: line %zu, column %zu: %s", node->file, node->line,
              node->column, cause);
}

size_t tree_pair_count(const tree_node *map) {
    return map && map->kind == TREE_MAP ? map->items->len / 2 : 0;
}

const tree_node *tree_key(const tree_node *map, size_t index) {
    return map->items->pdata[2 * index];
}

const tree_node *tree_value(const tree_node *map, size_t index) {
    return map->items->pdata[2 * index + 1];
}

const tree_node *tree_find(const tree_node *map, const char *key) {
    for (size_t i = 0; i < tree_pair_count(map); i++) {
        if (g_str_equal(tree_key(map, i)->text, key))
            return tree_value(map, i);
    }
    return NULL;
}

size_t tree_item_count(const tree_node *node) {
    if (!node || node->kind == TREE_NOTHING)
        return 0;
    return node->kind == TREE_LIST ? node->items->len : 1;
}

const tree_node *tree_item(const tree_node *node, size_t index) {
    return node->kind == TREE_LIST ? node->items->pdata[index] : node;
}

static bool fail_unknown(const tree_node *node, const char *what, const char *const *known,
                         peg_error *error) {
    const char *nearest = text_nearest(node->text, known);
    if (nearest)
        return FAIL_AT(node, error, "unknown %s \"%s\"; did you mean \"%s\"?", what, node->text,
                       nearest);
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    return FAIL_AT(node, error, "unknown %s \"%s\"; use one of: %s", what, node->text, all);
}

bool tree_check_keys(const tree_node *map, const char *const *known, const char *const *also_known,
                     peg_error *error) {
    if (!map || map->kind == TREE_NOTHING)
        return true;
    if (map->kind != TREE_MAP)
        return FAIL_AT(map, error, "expected keys with values here, such as \"%s: ...\"", known[0]);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)known);
    if (also_known)
        g_strv_builder_addv(builder, (const char **)also_known);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    for (size_t i = 0; i < tree_pair_count(map); i++) {
        if (!g_strv_contains((const char *const *)all, tree_key(map, i)->text))
            return fail_unknown(tree_key(map, i), "key", (const char *const *)all, error);
    }
    return true;
}

bool tree_text(const tree_node *node, const char *what, const char **text, peg_error *error) {
    if (!node)
        return true;
    if (node->kind == TREE_NOTHING)
        return FAIL_AT(node, error,
                       "%s has no value; if it starts with #, which YAML takes for a comment, put "
                       "it in quotes, as in \"#808080\"",
                       what);
    if (node->kind != TREE_TEXT)
        return FAIL_AT(node, error, "%s takes a single value, not a list or keys", what);
    *text = node->text;
    return true;
}

bool tree_number(const tree_node *node, const char *what, double *value, peg_error *error) {
    if (node && (node->kind != TREE_TEXT || !parse_number(node->text, value)))
        return FAIL_AT(node, error, "%s takes a number such as 0.5, not \"%s\"", what, node->text);
    return true;
}

bool tree_whole(const tree_node *node, const char *what, size_t least, size_t most, size_t *value,
                peg_error *error) {
    double number = 0;
    if (!node)
        return true;
    if (!parse_number(node->text, &number) || number != floor(number) || number < (double)least ||
        number > (double)most)
        return FAIL_AT(node, error,
                       "%s takes a whole number from %zu to the limit of %zu, not \"%s\"", what,
                       least, most, node->text);
    *value = (size_t)number;
    return true;
}

bool tree_flag(const tree_node *node, const char *what, bool *value, peg_error *error) {
    static const char *const yes[] = {"true", "yes", "on", "1", NULL};
    static const char *const no[] = {"false", "no", "off", "0", NULL};
    if (!node)
        return true;
    g_autofree char *word = g_ascii_strdown(node->text, -1);
    *value = g_strv_contains(yes, word);
    return *value || g_strv_contains(no, word) ||
           FAIL_AT(node, error, "%s takes true or false, not \"%s\"", what, node->text);
}

bool tree_choice(const tree_node *node, const char *what, const char *const *choices, size_t *index,
                 peg_error *error) {
    const char *text = NULL;
    if (!node || !tree_text(node, what, &text, error))
        return !node;
    for (*index = 0; choices[*index]; ++*index) {
        if (g_str_equal(choices[*index], text))
            return true;
    }
    return fail_unknown(node, what, choices, error);
}
