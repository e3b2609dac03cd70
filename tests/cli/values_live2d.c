// No value of a Live2D model's files can change unnoticed, and saving them again changes none.
#include "support/blame_project.h"
#include "support/value_sites.h"

#define MODEL "lib/puppet.model3.json"

// With files and keys that pegbar has no use for.
static const char *furnished_puppet(void) {
    const char *project = scratch_folder();
    copy_tree(source_path("cases/puppet"), path_in(project, "lib"));
    write_text(path_in(project, "pegbar.yaml"), "suites: [{models: [lib], size: 16}]\n");
    write_text(path_in(project, "lib/hello.wav"), "RIFF and so on");
    write_text(path_in(project, "lib/puppet.motionsync3.json"),
               "{\"Settings\": [{\"Id\": \"a\", \"Smoothing\": 60}]}");
    edit_text(path_in(project, MODEL), "\"File\": \"motions/",
              "\"Sound\": \"hello.wav\", \"File\": \"motions/");
    edit_text(path_in(project, MODEL), "\"Moc\"",
              "\"MotionSync\": \"puppet.motionsync3.json\", \"Moc\"");
    edit_text(path_in(project, MODEL), "\"Version\"",
              "\"Vendor\": {\"Tag\": 1}, \"Layout\": {\"Width\": 2, \"Height\": 1}, \"Version\"");
    expect(0, project, "pegbar run --update && cp -r lib clean");
    return project;
}

static void no_kind_of_field_changes_unnoticed(G_GNUC_UNUSED void **state) {
    const char *project = furnished_puppet();
    const char *lib = path_in(project, "lib");
    g_autoptr(GArray) sites = list_value_sites(lib);
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    g_autoptr(GHashTable) tried = g_hash_table_new(g_str_hash, g_str_equal);
    size_t passed = 0;
    for (guint i = 0; i < sites->len; i++) {
        const value_site *site = &g_array_index(sites, value_site, i);
        if (!g_hash_table_add(tried, (char *)site->kind))
            continue;
        const char *place = alter_value(site, random);
        assert_non_null(place);
        if (!alteration_fails(project, site) && ++passed)
            print_message("passed: %s, %s\n", site->kind, place);
        copy_tree(path_in(project, "clean%s", site->path + strlen(lib)), site->path);
    }
    assert_int_equal(passed, 0);
    assert_true(g_hash_table_size(tried) > 200);
    assert_true(g_hash_table_contains(tried, "wav"));
    assert_true(g_hash_table_contains(tried, "motionsync3.json/Settings/Smoothing"));
    expect(0, project, "pegbar run");
}

static void files_that_are_only_saved_again_pass(G_GNUC_UNUSED void **state) {
    const char *project = furnished_puppet();
    g_autoptr(GPtrArray) documents = files_ending(path_in(project, "lib"), ".json");
    for (guint i = 0; i < documents->len; i++)
        write_text(documents->pdata[i], js_pretty(parse_json(read_text(documents->pdata[i]))));
    g_auto(peg_image) atlas = atlas_load(path_in(project, "lib/puppet.png"));
    atlas_save(&atlas, path_in(project, "lib/puppet.png"));
    expect(0, project,
           "sed -i 's/$/\\r/; s/^ */\\t/' lib/*.json lib/*/*.json && "
           "head -c 64 /dev/zero >>lib/puppet.moc3 && ! cmp -s lib/puppet.png clean/puppet.png");
    expect(0, project, "pegbar run");
}

static void the_order_of_keys_counts_only_where_it_matters(G_GNUC_UNUSED void **state) {
    const char *project = furnished_puppet();
    edit_text(path_in(project, "lib/puppet.motionsync3.json"), "\"Id\": \"a\", \"Smoothing\": 60",
              "\"Smoothing\": 60.0, \"Id\": \"a\"");
    expect(0, project, "pegbar run");
    edit_text(path_in(project, MODEL), "\"Width\": 2, \"Height\": 1",
              "\"Height\": 1, \"Width\": 2");
    assert_contains(expect(1, project, "pegbar run").out, "Layout");
}

static void a_new_warning_fails_although_no_value_changed(G_GNUC_UNUSED void **state) {
    static const char *const edits[][3] = {{"motions/idle.motion3.json", "true", "True"},
                                           {"expressions/happy.exp3.json", "\"Type\"", "'Type'"},
                                           {"puppet.cdi3.json", "\"Version\"", "'Version'"},
                                           {"puppet.physics3.json", "\"Version\"", "'Version'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        const char *project = blame_puppet();
        edit_text(path_in(project, "lib/%s", edits[i][0]), edits[i][1], edits[i][2]);
        blame_only(project, "interface", "json-official-syntax",
                   "the warning json-official-syntax is new: *");
        expect(0, project,
               "pegbar accept && mkdir away && mv lib goldens pegbar.yaml away && cd away && "
               "echo >>lib/%s && pegbar run",
               edits[i][0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_kind_of_field_changes_unnoticed),
        cmocka_unit_test(files_that_are_only_saved_again_pass),
        cmocka_unit_test(the_order_of_keys_counts_only_where_it_matters),
        cmocka_unit_test(a_new_warning_fails_although_no_value_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
