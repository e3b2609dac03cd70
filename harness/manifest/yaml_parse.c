// From libyaml's events to a tree.
#include "manifest/yaml_tree.h"

#include <string.h>
#include <yaml.h>

// What a node counts toward the size limit beside its text: about the memory that it takes.
enum { NODE_WEIGHT = 128 };

typedef struct tree_builder {
    yaml_parser_t parser;
    const char *file, *text;
    yaml_tree *tree;
    GHashTable *anchors;
    size_t weight;
} tree_builder;

static void free_node(void *item) {
    tree_node *node = item;
    g_free(node->text);
    g_ptr_array_unref(node->items);
    g_free(node);
}

void yaml_tree_clear(yaml_tree *tree) {
    g_clear_pointer(&tree->nodes, g_ptr_array_unref);
}

static bool next_event(tree_builder *builder, yaml_event_t *event, peg_error *error) {
    const yaml_parser_t *parser = &builder->parser;
    if (yaml_parser_parse(&builder->parser, event))
        return true;
    if (parser->error == YAML_READER_ERROR)
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s: offset %zu: %s; save the file as UTF-8 text",
                    builder->file, parser->problem_offset, parser->problem);
    // Text pasted from a web page brings these along, and no editor shows them.
    const char *advice =
        strstr(builder->text, "\xC2\xA0")
            ? "the file holds non-breaking spaces (U+00A0), so replace them with plain ones"
            : "indent with spaces, and put quotes around text that starts with * or holds a colon";
    return FAIL(error, PEG_ERROR_ARGUMENT, "%s: line %zu, column %zu: not valid YAML: %s %s; %s",
                builder->file, parser->problem_mark.line + 1, parser->problem_mark.column + 1,
                parser->problem, parser->context ? parser->context : "here", advice);
}

static bool is_null(const yaml_event_t *event) {
    static const char *const spellings[] = {"", "~", "null", "Null", "NULL", NULL};
    return event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           g_strv_contains(spellings, (const char *)event->data.scalar.value);
}

// Refuses repeated keys, and replaces "<<" by the pairs that it brings and the map lacks.
static bool settle_map(tree_node *map, peg_error *error) {
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    const tree_node *merged = NULL;
    for (guint i = 0; i < map->items->len; i += 2) {
        const tree_node *key = map->items->pdata[i];
        if (key->kind != TREE_TEXT)
            return FAIL_AT(key, error, "expected a name before the colon");
        if (!g_hash_table_add(keys, key->text))
            return FAIL_AT(key, error, "\"%s\" stands here twice; remove one", key->text);
        if (g_str_equal(key->text, "<<")) {
            merged = map->items->pdata[i + 1];
            g_ptr_array_remove_range(map->items, i, 2);
            i -= 2;
        }
    }
    for (size_t i = 0; i < tree_item_count(merged); i++) {
        const tree_node *source = tree_item(merged, i);
        for (size_t j = 0; j < tree_pair_count(source); j++) {
            if (g_hash_table_add(keys, tree_key(source, j)->text)) {
                g_ptr_array_add(map->items, source->items->pdata[2 * j]);
                g_ptr_array_add(map->items, source->items->pdata[2 * j + 1]);
            }
        }
    }
    return true;
}

static bool read_node(tree_builder *builder, size_t depth, tree_node **result, peg_error *error);

static bool read_children(tree_builder *builder, tree_node *node, size_t depth, peg_error *error) {
    for (;;) {
        tree_node *child = NULL;
        if (!read_node(builder, depth + 1, &child, error))
            return false;
        if (!child)
            return node->kind == TREE_LIST || settle_map(node, error);
        g_ptr_array_add(node->items, child);
        node->weight += child->weight;
        node->depth = MAX(node->depth, child->depth + 1);
    }
}

static bool check_limits(tree_builder *builder, const tree_node *place, const tree_node *node,
                         size_t depth, peg_error *error) {
    builder->weight += node->weight;
    if (depth + node->depth > PEG_MAX_TEXT_DEPTH)
        return FAIL_AT(place, error, "nested deeper than the limit of %d levels",
                       PEG_MAX_TEXT_DEPTH);
    if (builder->weight > PEG_MAX_TEXT_BYTES)
        return FAIL_AT(place, error, "over the limit of %zu MiB, with its aliases written out",
                       PEG_MAX_TEXT_BYTES >> 20);
    return true;
}

static bool build_node(tree_builder *builder, const yaml_event_t *event, size_t depth,
                       tree_node **result, peg_error *error) {
    bool is_scalar = event->type == YAML_SCALAR_EVENT;
    bool is_text = is_scalar && !is_null(event);
    tree_node *node = g_new(tree_node, 1);
    *node = (tree_node){.kind = is_text ? TREE_TEXT : TREE_NOTHING,
                        .file = builder->file,
                        .line = event->start_mark.line + 1,
                        .column = event->start_mark.column + 1,
                        .text = g_strdup(is_text ? (const char *)event->data.scalar.value : ""),
                        .items = g_ptr_array_new(),
                        .depth = !is_scalar};
    node->weight = NODE_WEIGHT + strlen(node->text);
    g_ptr_array_add(builder->tree->nodes, node);
    if (event->type == YAML_ALIAS_EVENT) {
        *result = g_hash_table_lookup(builder->anchors, event->data.alias.anchor);
        if (!*result)
            return FAIL_AT(node, error, "*%s names no anchor; if it is a pattern, put it in quotes",
                           (const char *)event->data.alias.anchor);
        return check_limits(builder, node, *result, depth, error);
    }
    if (!check_limits(builder, node, node, depth, error))
        return false;
    if (!is_scalar) {
        node->kind = event->type == YAML_SEQUENCE_START_EVENT ? TREE_LIST : TREE_MAP;
        if (!read_children(builder, node, depth, error))
            return false;
    }
    // Each kind of event keeps its anchor first.
    if (event->data.scalar.anchor)
        g_hash_table_insert(builder->anchors, g_strdup((char *)event->data.scalar.anchor), node);
    *result = node;
    return true;
}

// Leaves `result` alone at the end of a list, a map or the stream.
static bool read_node(tree_builder *builder, size_t depth, tree_node **result, peg_error *error) {
    yaml_event_t event = {0};
    do {
        yaml_event_delete(&event);
        if (!next_event(builder, &event, error))
            return false;
    } while (event.type == YAML_STREAM_START_EVENT || event.type == YAML_DOCUMENT_START_EVENT ||
             event.type == YAML_DOCUMENT_END_EVENT);
    bool is_end = event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT ||
                  event.type == YAML_STREAM_END_EVENT || event.type == YAML_NO_EVENT;
    bool ok = is_end || build_node(builder, &event, depth, result, error);
    yaml_event_delete(&event);
    return ok;
}

bool yaml_tree_parse(const peg_bytes *text, const char *file, yaml_tree *tree, peg_error *error) {
    *tree = (yaml_tree){.nodes = g_ptr_array_new_with_free_func(free_node)};
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    tree_builder builder = {
        .file = file, .text = (const char *)text->data, .tree = tree, .anchors = anchors};
    yaml_parser_initialize(&builder.parser);
    yaml_parser_set_input_string(&builder.parser, text->data, text->size);
    tree_node *root = NULL;
    tree_node *second = NULL;
    bool ok = read_node(&builder, 0, &root, error) && read_node(&builder, 0, &second, error);
    yaml_parser_delete(&builder.parser);
    if (ok && second && second->kind != TREE_NOTHING)
        return FAIL_AT(second, error, "a second document starts here; remove the --- before it");
    tree->root = root;
    return ok;
}
