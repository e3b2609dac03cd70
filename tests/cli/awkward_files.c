// Finding models and their files in libraries as they really are.
#include "support/untidy.h"

#define POINTER "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"

static void move(const char *project, const char *from, const char *to) {
    copy_tree(path_in(project, "%s", from), path_in(project, "%s", to));
    remove_tree(path_in(project, "%s", from));
}

static void clutter_is_no_model(G_GNUC_UNUSED void **state) {
    static const char *const clutter[] = {
        "lib/puppet/._puppet.model3.json",       "lib/puppet/motions/._idle.motion3.json",
        "lib/__MACOSX/puppet/x.model3.json",     "lib/.git/x.model3.json",
        "lib/puppet/items_pinned_to_model.json", "lib/puppet/puppet.vtube.json"};
    const char *project = project_with_goldens();
    for (size_t i = 0; i < G_N_ELEMENTS(clutter); i++)
        write_text(path_in(project, "%s", clutter[i]), "{}");
    assert_same_as_tidy(project, NULL);
    edit_text(path_in(project, "pegbar.yaml"), "[lib]", "[.]");
    assert_same_as_tidy(project, NULL);
}

static void unlisted_files_are_found(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens();
    edit_text(path_in(project, PUPPET_MODEL), "\"Motions\"", "\"Old1\"");
    edit_text(path_in(project, PUPPET_MODEL), "\"Expressions\"", "\"Old2\"");
    assert_same_as_tidy(project, "unlisted-motion");
    assert_warned(project, "unlisted-expression");
    edit_text(path_in(project, PUPPET_MODEL), "\"Physics\"", "\"Old3\"");
    edit_text(path_in(project, PUPPET_MODEL), "\"Pose\"", "\"Old4\"");
    assert_warned(project, "unlisted-physics");
    assert_warned(project, "unlisted-pose");
}

static void sloppy_references_are_forgiven(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens();
    const char *model = path_in(project, PUPPET_MODEL);
    edit_text(model, "puppet.moc3", "Puppet.MOC3");
    edit_text(model, "motions/", "motions\\\\");
    edit_text(model, "expressions/happy", "caf\u00e9/happy");
    move(project, "lib/puppet/expressions/happy.exp3.json",
         "lib/puppet/cafe\u0301/happy.exp3.json");
    assert_same_as_tidy(project, "reference-case");
    assert_warned(project, "reference-backslash");
    assert_warned(project, "reference-unicode");
    write_text(path_in(project, "lib/puppet/PUPPET.moc3"), "");
    assert_contains(assert_errors(project, "load"), "match equally");
}

static void any_name_works(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens();
    move(project, PUPPET_MOTION, "lib/puppet/\u52d5\u304d #1 50% [a] 'b'/idle.motion3.json");
    edit_text(path_in(project, PUPPET_MODEL), "motions/", "\u52d5\u304d #1 50% [a] 'b'/");
    expect(0, project, "pegbar run --filter '*:motion/idle'");

    move(project, "lib/puppet", "lib/\uD55C \u4e2d #2 %41 \"q\" (x)");
    expect(0, project, "rm -r goldens && pegbar run --update && pegbar run");
    find_row(last_rows(project), "lib/\uD55C \u4e2d #2 %41 \"q\" (x)/puppet.model3.json", "rest");
}

static void names_that_are_not_utf8_are_escaped(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens();
    copy_tree(path_in(project, "lib/puppet"), path_in(project, "lib/\xB6\xAF"));
    copy_tree(path_in(project, "lib/puppet"), path_in(project, "lib/\xB6\xB0"));
    expect(0, project, "pegbar run --update && pegbar run");
    find_row(last_rows(project), "lib/\\xB6\\xAF/", "rest");
    find_row(last_rows(project), "lib/\\xB6\\xB0/", "rest");

    move(project, PUPPET_TEXTURE, "lib/puppet/\xCC\xF9\xCD\xBC.png");
    edit_text(path_in(project, PUPPET_MODEL), "puppet.png", "\u8d34\u56fe.png");
    assert_contains(assert_errors(project, "rest"), "nearest: \"\\xCC\\xF9");
    const char *reports[] = {"results.jsonl", "summary.json", "junit.xml", "index.html"};
    for (size_t i = 0; i < G_N_ELEMENTS(reports); i++)
        assert_true(
            g_utf8_validate(read_text(path_in(project, "pegbar-out/%s", reports[i])), -1, NULL));
}

static void a_shared_texture_is_followed(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens();
    move(project, PUPPET_TEXTURE, "shared/puppet.png");
    edit_text(path_in(project, PUPPET_MODEL), "puppet.png", "../../shared/puppet.png");
    assert_same_as_tidy(project, NULL);
}

static void a_missing_file_fails_only_what_needs_it(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens();
    edit_text(path_in(project, PUPPET_MODEL), "\"File\": \"motions",
              "\"Sound\": \"gone.wav\", \"File\": \"motions");
    assert_same_as_tidy(project, "missing-sound");
    remove_tree(path_in(project, PUPPET_TEXTURE));
    assert_contains(assert_errors(project, "rest"), "puppet.png: no such file");
    assert_contains(cases_with(last_rows(project), "pass"), "motion/idle turned");

    project = project_with_goldens();
    remove_tree(path_in(project, PUPPET_MOTION));
    remove_tree(path_in(project, "lib/puppet/expressions/happy.exp3.json"));
    assert_contains(assert_errors(project, "expression/happy motion/idle"), "idle.motion3.json");
    assert_string_equal(cases_with(last_rows(project), "pass"), "rest turned");
}

static void a_dangling_jmx_reference_warns_and_a_missing_root_fails(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    copy_tree(source_path("cases/jmx"), project);
    write_text(path_in(project, "pegbar.yaml"),
               "suites: [{models: [Data/res/made/particle_torch.bsr], size: 16, cases: [rest]}]");
    remove_tree(path_in(project, "Particles/made/fire.efp"));
    expect(0, project, "pegbar run --update");
    assert_contains(assert_warned(project, "dangling-reference"), "fire.efp");
    remove_tree(path_in(project, "Particles"));
    assert_contains(assert_errors(project, "load"), "Particles");
}

static const struct {
    const char *file, *cases;
} needed[] = {
    {PUPPET_MODEL, "load"},
    {"lib/puppet/puppet.moc3", "load"},
    {"lib/puppet/puppet.pose3.json", "load"},
    {PUPPET_TEXTURE, "rest"},
    {PUPPET_MOTION, "motion/idle"},
    {"lib/puppet/puppet.physics3.json", "motion/idle"},
    {"lib/puppet/expressions/happy.exp3.json", "expression/happy"},
};

static void a_git_lfs_pointer_is_named(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(needed); i++) {
        const char *project = project_with_goldens();
        write_text(path_in(project, "%s", needed[i].file), POINTER);
        assert_contains(assert_errors(project, needed[i].cases), "git lfs pull");
    }
    const char *project = project_with_goldens();
    write_text(path_in(project, "lib/puppet/puppet.cdi3.json"), POINTER);
    assert_contains(assert_errors(project, "load"), "git lfs pull");
}

static void a_file_that_is_missing_fails_the_cases_that_need_it(G_GNUC_UNUSED void **state) {
    for (size_t i = 1; i < G_N_ELEMENTS(needed); i++) {
        const char *project = project_with_goldens();
        expect(0, project, "rm %s", needed[i].file);
        assert_contains(assert_errors(project, needed[i].cases), needed[i].file);
    }
}

static void an_empty_or_cut_off_file_is_placed(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(needed); i++) {
        const char *project = project_with_goldens();
        const char *file = needed[i / 2].file;
        expect(0, project, "truncate -s %d %s", i % 2 ? 100 : 0, file);
        const char *message = assert_errors(project, needed[i / 2].cases);
        assert_contains(message, file);
        assert_contains(message, "offset ");
    }
}

static void other_formats_are_named_and_the_run_goes_on(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *file, content[80], *words;
    } files[] = {
        {"lib/b/model.json", "{\"model\": \"old.moc\", \"textures\": [\"t.png\"]}", "Cubism 2"},
        {"lib/c/work.cmo3", "CAFF", "Cubism Editor project"},
        {"lib/d/locked.moc3", "\x9A\x11\xF3\x40\x77", "encrypted"},
        {"lib/e/future.moc3", "MOC3\x07", "version 7 is newer"},
    };
    const char *project = project_with_goldens();
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        write_bytes(path_in(project, "%s", files[i].file), files[i].content,
                    *files[i].content == '{' ? strlen(files[i].content) : sizeof files[i].content);
    assert_errors(project, "load load load load");
    const json_object *rows = last_rows(project);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_contains(js_text(find_row(rows, files[i].file, "load"), "message"), files[i].words);
    assert_contains(cases_with(rows, "pass"), "rest");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clutter_is_no_model),
        cmocka_unit_test(unlisted_files_are_found),
        cmocka_unit_test(sloppy_references_are_forgiven),
        cmocka_unit_test(any_name_works),
        cmocka_unit_test(names_that_are_not_utf8_are_escaped),
        cmocka_unit_test(a_shared_texture_is_followed),
        cmocka_unit_test(a_missing_file_fails_only_what_needs_it),
        cmocka_unit_test(a_dangling_jmx_reference_warns_and_a_missing_root_fails),
        cmocka_unit_test(a_git_lfs_pointer_is_named),
        cmocka_unit_test(a_file_that_is_missing_fails_the_cases_that_need_it),
        cmocka_unit_test(an_empty_or_cut_off_file_is_placed),
        cmocka_unit_test(other_formats_are_named_and_the_run_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
