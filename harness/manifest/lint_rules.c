#include "manifest/lint_rules.h"

#include "common/text.h"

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

bool lint_rules_read(const tree_node *map, lint_rules *rules, peg_error *error) {
    rules->silence = tree_find(map, "silence");
    for (size_t i = 0; i < tree_item_count(rules->silence); i++) {
        const char *glob = NULL;
        if (!tree_text(tree_item(rules->silence, i), "silence", &glob, error))
            return false;
    }
    return read_budget(tree_find(map, "budget"), rules, error);
}

bool lint_rules_silence(const lint_rules *rules, const char *id) {
    for (size_t i = 0; i < tree_item_count(rules->silence); i++) {
        if (text_matches(tree_item(rules->silence, i)->text, id))
            return true;
    }
    return false;
}
