#include "manifest/lint_rules.h"

#include "common/text.h"

const char *const severity_names[] = {"note", "warning", "severe", NULL};

static bool read_budget(const tree_node *map, lint_rules *rules, peg_error *error) {
    static const char *const keys[] = {"vertices", "masks", "texture_memory", NULL};
    if (!tree_check_keys(map, keys, NULL, error))
        return false;
    for (budget_item item = 0; item < BUDGET_ITEMS; item++) {
        const tree_node *node = tree_find(map, keys[item]);
        size_t count = 0;
        rules->has_budget[item] = node != NULL;
        if (item != BUDGET_TEXTURE_MEMORY) {
            if (!tree_whole(node, keys[item], 0, G_MAXINT32, &count, error))
                return false;
            rules->budget[item] = count;
        } else if (node && !parse_memory(node->text, &rules->budget[item])) {
            return FAIL_AT(node, error, "texture_memory takes a size such as 64M, not \"%s\"",
                           node->text);
        }
    }
    return true;
}

static bool check_severities(const tree_node *map, peg_error *error) {
    if (map && map->kind != TREE_MAP && map->kind != TREE_NOTHING)
        return FAIL_AT(map, error,
                       "severity takes ids with severities, such as {unused-file: warning}");
    for (size_t i = 0; i < tree_pair_count(map); i++) {
        size_t chosen = 0;
        if (!tree_choice(tree_value(map, i), "severity", severity_names, &chosen, error))
            return false;
    }
    return true;
}

bool lint_rules_read(const tree_node *map, lint_rules *rules, peg_error *error) {
    rules->silence = tree_find(map, "silence");
    for (size_t i = 0; i < tree_item_count(rules->silence); i++) {
        const char *glob = NULL;
        if (!tree_text(tree_item(rules->silence, i), "silence", &glob, error))
            return false;
    }
    rules->severity = tree_find(map, "severity");
    return check_severities(rules->severity, error) &&
           read_budget(tree_find(map, "budget"), rules, error);
}

bool lint_rules_silence(const lint_rules *rules, const char *id) {
    for (size_t i = 0; i < tree_item_count(rules->silence); i++) {
        if (text_matches(tree_item(rules->silence, i)->text, id))
            return true;
    }
    return false;
}

peg_severity lint_rules_severity(const lint_rules *rules, const char *id, peg_severity usual) {
    size_t chosen = usual;
    for (size_t i = 0; i < tree_pair_count(rules->severity); i++) {
        if (text_matches(tree_key(rules->severity, i)->text, id))
            tree_choice(tree_value(rules->severity, i), "severity", severity_names, &chosen, NULL);
    }
    return (peg_severity)chosen;
}
