// A YAML document as a tree that remembers where each node stood.
#ifndef MANIFEST_YAML_TREE_H
#define MANIFEST_YAML_TREE_H

#include "common/failure.h"

typedef enum tree_kind { TREE_NOTHING, TREE_TEXT, TREE_LIST, TREE_MAP } tree_kind;

typedef struct tree_node {
    tree_kind kind;
    const char *file;
    size_t line, column;
    char *text;       // "" unless it is TREE_TEXT
    GPtrArray *items; // a list's items; a map's keys and values in turn; never NULL
    size_t weight, depth;
} tree_node;

typedef struct yaml_tree {
    GPtrArray *nodes;
    const tree_node *root; // NULL for an empty document
} yaml_tree;

// Resolves aliases and merge keys, within the limits. `file` must outlive the tree.
bool yaml_tree_parse(const peg_bytes *text, const char *file, yaml_tree *tree, peg_error *error);
void yaml_tree_clear(yaml_tree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_tree, yaml_tree_clear)

// Words an error about a node.
void tree_error(const tree_node *node, peg_error *error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
#define FAIL_AT(...) (tree_error(__VA_ARGS__), false)

// The value under a key of a map, or NULL.
const tree_node *tree_find(const tree_node *map, const char *key);

size_t tree_pair_count(const tree_node *map);
const tree_node *tree_key(const tree_node *map, size_t index);
const tree_node *tree_value(const tree_node *map, size_t index);

// Reads a node as a list, in which a lone value is the one item and a missing node is empty.
size_t tree_item_count(const tree_node *node);
const tree_node *tree_item(const tree_node *node, size_t index);

// Refuses a node that is not a map, or has a key outside the NULL-terminated lists, of which the
// second may be NULL. A missing or empty node passes.
bool tree_check_keys(const tree_node *map, const char *const *known, const char *const *also_known,
                     peg_error *error);

// These leave the result alone if `node` is NULL. `what` names it in messages.
bool tree_text(const tree_node *node, const char *what, const char **text, peg_error *error);
bool tree_number(const tree_node *node, const char *what, double *value, peg_error *error);
bool tree_whole(const tree_node *node, const char *what, size_t least, size_t most, size_t *value,
                peg_error *error);
bool tree_flag(const tree_node *node, const char *what, bool *value, peg_error *error);

// The position of the node's text in a NULL-terminated list.
bool tree_choice(const tree_node *node, const char *what, const char *const *choices, size_t *index,
                 peg_error *error);

#endif
