// Alters single values of the corpus, every kind of field of each model in turn, and counts the
// runs that still pass. docs/blame.md has the method and the figures.
#include "common/files.h"
#include "common/text.h"
#include "support/value_sites.h"

#include <stdio.h>

enum { VALUES_PER_MODEL = 135 };

static int compare_kinds(const void *first, const void *second, void *counts) {
    const char *kinds[] = {((const value_site *)first)->kind, ((const value_site *)second)->kind};
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, kinds[0])) -
           GPOINTER_TO_INT(g_hash_table_lookup(counts, kinds[1]));
}

// It takes the kinds that were tried least first, so that the rare ones are not left out.
static int try_model(const char *original, GRand *random, GHashTable *counts, int *tried) {
    const char *project = scratch_folder();
    const char *copy = path_in(project, "lib");
    copy_tree(original, copy);
    write_text(path_in(project, "pegbar.yaml"), "suites: [{models: [lib], size: 64}]\n");
    expect(0, project, "pegbar run --update");
    g_autoptr(GArray) sites = list_value_sites(copy);
    int passed = 0;
    for (int i = 0; i < VALUES_PER_MODEL; i++) {
        g_array_sort_with_data(sites, compare_kinds, counts);
        const value_site *site = &g_array_index(sites, value_site, 0);
        g_hash_table_insert(
            counts, (char *)site->kind,
            GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(counts, site->kind)) + 1));
        const char *place = alter_value(site, random);
        *tried += place != NULL;
        if (place && !alteration_fails(project, site)) {
            printf("passed: %s, %s, %s\n", site->path + strlen(copy) + 1, site->kind, place);
            passed++;
        }
        copy_tree(path_in(original, "%s", site->path + strlen(copy) + 1), site->path);
    }
    expect(0, project, "pegbar run");
    remove_tree(project);
    return passed;
}

static void no_altered_value_passes(G_GNUC_UNUSED void **state) {
    const char *corpus = shared_path("corpus/live2d");
    g_autoptr(GPtrArray) names = folder_names(corpus);
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_ptr_array_sort(names, compare_texts);
    int tried = 0;
    int passed = 0;
    for (guint i = 0; i < names->len; i++) {
        const char *original = path_in(corpus, "%s", (const char *)names->pdata[i]);
        if (g_file_test(original, G_FILE_TEST_IS_DIR))
            passed += try_model(original, random, counts, &tried);
        fflush(stdout);
    }
    printf("%d values of %u kinds were altered, and %d runs passed\n", tried,
           g_hash_table_size(counts), passed);
    assert_int_equal(passed, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_altered_value_passes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
