#include "store/index.h"

#include "store/blob.h"

#include <string.h>

static int compare_names(const void *first, const void *second, G_GNUC_UNUSED void *context) {
    return strcmp(first, second);
}

golden_index *golden_index_new(void) {
    golden_index *index = g_new0(golden_index, 1);
    index->cases = g_tree_new_full(compare_names, NULL, g_free, (GDestroyNotify)g_tree_unref);
    return index;
}

void golden_index_free(golden_index *index) {
    if (!index)
        return;
    g_free(index->model);
    g_free(index->rig);
    g_free(index->texels);
    g_tree_unref(index->cases);
    g_free(index);
}

const golden_record *golden_index_find(const golden_index *index, const char *case_name,
                                       const char *check_name) {
    GTree *checks = g_tree_lookup(index->cases, case_name);
    return checks ? g_tree_lookup(checks, check_name) : NULL;
}

void golden_index_set(golden_index *index, const char *case_name, const char *check_name,
                      const golden_record *record) {
    GTree *checks = g_tree_lookup(index->cases, case_name);
    if (!checks) {
        checks = g_tree_new_full(compare_names, NULL, g_free, (GDestroyNotify)golden_record_unref);
        g_tree_insert(index->cases, g_strdup(case_name), checks);
    }
    if (record)
        g_tree_insert(checks, g_strdup(check_name), golden_record_ref(record));
    else
        g_tree_remove(checks, check_name);
    if (g_tree_nnodes(checks) == 0)
        g_tree_remove(index->cases, case_name);
}

static void replace_if_given(char **kept, const char *name) {
    if (!name)
        return;
    g_free(*kept);
    *kept = g_strdup(name);
}

void golden_index_apply(golden_index *index, const char *case_name, const staged_edit *edit) {
    for (size_t i = 0; i < staged_edit_count(edit); i++) {
        const staged_check *staged = staged_edit_at(edit, i);
        golden_index_set(index, case_name, staged->name, staged->record);
        if (staged->record) {
            replace_if_given(&index->rig, staged->record->rig);
            replace_if_given(&index->texels, staged->record->texels);
        }
    }
    index->format = CLAMP(MAX(index->format, edit->format), GOLDENS_WITHOUT_VALUES, GOLDEN_FORMAT);
    if (edit->has_identity) {
        index->has_identity = true;
        index->identity = edit->identity;
    }
}

bool golden_index_is_empty(const golden_index *index) {
    return g_tree_nnodes(index->cases) == 0;
}

bool golden_index_has_case(const golden_index *index, const char *case_name) {
    return g_tree_lookup(index->cases, case_name) != NULL;
}

static GPtrArray *list_keys(GTree *tree) {
    GPtrArray *names = g_ptr_array_new();
    for (GTreeNode *node = tree ? g_tree_node_first(tree) : NULL; node;
         node = g_tree_node_next(node))
        g_ptr_array_add(names, g_tree_node_key(node));
    return names;
}

GPtrArray *golden_index_cases(const golden_index *index) {
    return list_keys(index->cases);
}

GPtrArray *golden_index_checks(const golden_index *index, const char *case_name) {
    return list_keys(g_tree_lookup(index->cases, case_name));
}

const GArray *golden_index_images(const golden_index *index, const char *case_name) {
    g_autoptr(GPtrArray) checks = golden_index_checks(index, case_name);
    for (guint i = 0; i < checks->len; i++) {
        const golden_record *record = golden_index_find(index, case_name, checks->pdata[i]);
        if (record->images->len > 0)
            return record->images;
    }
    return NULL;
}

GHashTable *golden_index_files(const golden_index *index) {
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    golden_record_list_files(&(golden_record){.rig = index->rig, .texels = index->texels}, names);
    for (GTreeNode *one = g_tree_node_first(index->cases); one; one = g_tree_node_next(one)) {
        GTree *checks = g_tree_node_value(one);
        for (GTreeNode *node = g_tree_node_first(checks); node; node = g_tree_node_next(node))
            golden_record_list_files(g_tree_node_value(node), names);
    }
    return names;
}

bool golden_index_verify(const golden_index *index, const char *folder) {
    g_autoptr(GHashTable) names = golden_index_files(index);
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);) {
        if (!blob_verify(folder, name, NULL))
            return false;
    }
    return true;
}

staged_edit golden_index_stage_removal(const golden_index *index, const char *case_name) {
    staged_edit edit = {0};
    g_autoptr(GPtrArray) checks = golden_index_checks(index, case_name);
    for (guint i = 0; i < checks->len; i++) {
        const golden_record *record = golden_index_find(index, case_name, checks->pdata[i]);
        staged_edit_add(&edit, checks->pdata[i], golden_record_digest(record), NULL);
    }
    return edit;
}
