// What a manifest's defaults, or one of its suites, say to lint.
#ifndef MANIFEST_LINT_RULES_H
#define MANIFEST_LINT_RULES_H

#include "manifest/yaml_tree.h"

typedef enum budget_item {
    BUDGET_VERTICES,
    BUDGET_MASKS,
    BUDGET_TEXTURE_MEMORY,
    BUDGET_ITEMS,
} budget_item;

// Zeroed, it says nothing.
typedef struct lint_rules {
    bool has_budget[BUDGET_ITEMS];
    uint64_t budget[BUDGET_ITEMS];
    const tree_node *silence;  // globs of ids
    const tree_node *severity; // a map from such globs to severities
} lint_rules;

#define LINT_KEYS "budget", "silence", "severity"

// By peg_severity; NULL-terminated.
extern const char *const severity_names[];

// `rules` points into the tree.
bool lint_rules_read(const tree_node *map, lint_rules *rules, peg_error *error);

bool lint_rules_silence(const lint_rules *rules, const char *id);

// That of the last entry that matches, or else `usual`.
peg_severity lint_rules_severity(const lint_rules *rules, const char *id, peg_severity usual);

#endif
