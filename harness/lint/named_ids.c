// An id in `silence` or `severity` that no finding has would do nothing, unnoticed.
#include "lint/lint.h"

static bool check_id(const tree_node *node, peg_error *error) {
    const char *glob = node->text;
    g_autofree const char **ids = finding_ids();
    for (size_t i = 0; ids[i]; i++) {
        if (text_matches(glob, ids[i]))
            return true;
    }
    const char *nearest = text_nearest(glob, ids);
    if (nearest)
        return FAIL_AT(node, error, "no finding has the id \"%s\"; did you mean \"%s\"?", glob,
                       nearest);
    return FAIL_AT(node, error, "no finding has the id \"%s\"; docs/lint.md lists them", glob);
}

bool lint_check_named_ids(const manifest *file, peg_error *error) {
    for (guint i = 0; i <= file->suites->len; i++) {
        const lint_rules *rules =
            i == 0 ? &file->lint : &((const suite *)file->suites->pdata[i - 1])->lint;
        for (size_t j = 0; j < tree_item_count(rules->silence); j++) {
            if (!check_id(tree_item(rules->silence, j), error))
                return false;
        }
        for (size_t j = 0; j < tree_pair_count(rules->severity); j++) {
            if (!check_id(tree_key(rules->severity, j), error))
                return false;
        }
    }
    return true;
}
