// Keeping goldens: damage, orphans, moves, accepting, and names.
#include "common/files.h"
#include "common/output.h"
#include "support/blame_project.h"
#include "support/library.h"
#include "support/program.h"

static const char *project_with_goldens(size_t count) {
    const char *project = library_project(count);
    expect(0, project, "pegbar run --update");
    return project;
}

static const char *rest_picture(const char *project) {
    return path_in(project, "%s", expect(0, project, "printf %%s goldens/lib/m0/*/rest.*.png").out);
}

static peg_image read_picture(const char *path) {
    g_auto(peg_bytes) file = {0};
    peg_image image;
    peg_error error;
    assert_ok(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, &error) &&
                  peg_image_decode(&file, path, &image, &error),
              error);
    return image;
}

static void colour_under_zero_alpha_is_no_difference(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(1);
    g_auto(peg_image) image = read_picture(rest_picture(project));
    assert_int_equal(image.pixels[3], 0);
    image.pixels[0] = 200;
    assert_true(output_write_png(rest_picture(project), &image, NULL));
    expect(0, project, "pegbar run");
    assert_int_equal(js_count(last_summary(project), "within_tolerance"), 0);
}

static void alpha_alone_is_a_difference_that_shows(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(1);
    g_auto(peg_image) image = read_picture(rest_picture(project));
    image.pixels[3] = 1;
    assert_true(output_write_png(rest_picture(project), &image, NULL));
    assert_contains(expect(1, project, "pegbar run").out, "edited or replaced");
    const json_object *preview =
        js_at(js_get(find_row(last_rows(project), "m0", "rest"), "previews"), 0);
    g_auto(peg_image) difference =
        read_picture(path_in(project, "pegbar-out/%s", js_text(preview, "diff")));
    assert_true(difference.pixels[0] > difference.pixels[1] + 100 && difference.pixels[3] == 255);
    assert_int_equal(difference.pixels[4], difference.pixels[5]);
    expect(0, project, "pegbar accept && pegbar run");
}

static void no_damaged_golden_file_passes_and_update_mends_it(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    write_text(
        path_in(project, "pegbar.yaml"),
        "suites: [{models: lib, size: 16, cases: [interface, extremes, {expression: happy}]}]");
    expect(0, project, "pegbar run --update");
    const char *whole = tree_digest(path_in(project, "goldens"));
    static const char *const stems[] = {"extremes.0", "vertices", "trace",   "poses",
                                        "rig",        "texels",   "sources", "interface"};
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++) {
        expect(1, project, "%s goldens/lib/puppet/*/%s.*; pegbar run",
               i % 2 ? "rm" : "truncate -s 40", stems[i]);
        assert_true(last_count(project, "error") > 0);
        expect(0, project, "pegbar run --update");
        assert_string_equal(tree_digest(path_in(project, "goldens")), whole);
    }
}

static void a_pointer_or_a_damaged_index_is_never_overwritten(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(3);
    write_text(rest_picture(project),
               "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
    expect(0, project,
           "sed -i '3i <<<<<<< HEAD' goldens/lib/m1/*/index.json && "
           "sed -i 's/goldens\": 2/goldens\": 99/' goldens/lib/m2/*/index.json");
    const char *before = tree_digest(path_in(project, "goldens"));
    const char *out = expect(1, project, "pegbar run --update").out;
    assert_contains(out, "git lfs pull");
    assert_contains(out, "not valid JSON");
    assert_contains(out, "upgrade pegbar");
    assert_string_equal(tree_digest(path_in(project, "goldens")), before);
}

static void orphans_go_only_when_pruned_and_leave_other_files(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(3);
    expect(0, project,
           "rm -r lib/m1 lib/m2; for f in goldens/lib/m1/*; do touch $f/notes.png; done");
    edit_text(path_in(project, "pegbar.yaml"), "[lib]", "[lib], cases: [rest, keys]");
    expect(1, project, "pegbar run");
    assert_int_equal(last_count(project, "orphan"), 19);
    expect(1, project, "pegbar accept && pegbar run --update");
    assert_int_equal(last_count(project, "orphan"), 19);
    expect(0, project, "pegbar accept --prune && pegbar run");
    assert_string_equal(expect(0, project, "ls goldens/lib goldens/lib/m1/* -1 | grep -v :").out,
                        "m0\nm1\n\nnotes.png\n");
    expect(1, project, "ls goldens/lib/m0/* | grep extremes");
}

static void what_lies_outside_a_run_is_no_orphan(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(3);
    expect(0, project, "rm -r lib/m2");
    expect(0, project, "pegbar run lib/m0 && pegbar run lib/m1/m1.model3.json");
    expect(0, project, "pegbar run --filter '*m0*:rest' && pegbar accept --prune");
    expect(1, project, "pegbar run --filter '*:rest'");
    assert_string_equal(cases_with(last_rows(project), "orphan"), "rest");
}

static void a_renamed_folder_is_one_move(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(2);
    expect(1, project, "mv lib/m1 lib/renamed && pegbar run");
    assert_string_equal(cases_with(last_rows(project), "changed"), "move");
    assert_int_equal(last_count(project, "pass"), 14);
    assert_int_equal(js_count(last_summary(project), "cases"), 15);
    expect(0, project, "pegbar accept && pegbar run && pegbar run --update --goldens fresh");
    assert_string_equal(tree_digest(path_in(project, "goldens")),
                        tree_digest(path_in(project, "fresh")));
    expect(0, project, "mv lib/renamed lib/again && pegbar run --update && pegbar run");
}

static void accept_stores_what_was_reviewed_from_anywhere(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(2);
    const char *elsewhere = scratch_folder();
    copy_tree(project, path_in(elsewhere, "copy"));
    write_library(path_in(elsewhere, "copy/lib"), 2, 0.3F);
    expect(1, path_in(elsewhere, "copy"), "pegbar run");
    expect(0, project, "mv %s/copy/pegbar-out artifact && rm artifact/.pegbar", elsewhere);
    expect(2, project, "pegbar accept --out artifact 'nothing*'");
    expect(0, path_in(project, "lib"), "pegbar accept --out ../artifact '*m1*:*'");
    write_library(path_in(project, "lib"), 2, 0.3F);
    expect(1, project, "pegbar run");
    assert_string_equal(cases_with(last_rows(project), "changed"), "extremes keys values");
    expect(0, project, "pegbar run lib/m1");
}

static void accept_refuses_a_golden_that_changed_since(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(1);
    write_library(path_in(project, "lib"), 1, 0.3F);
    expect(1, project, "pegbar run --out stale");
    write_library(path_in(project, "lib"), 1, 0.4F);
    expect(0, project, "pegbar run --update");
    assert_contains(expect(1, project, "pegbar accept --out stale").out,
                    "has changed since it was compared");
    expect(0, project, "pegbar run");
}

static void accept_refuses_an_output_folder_with_files_missing(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    expect(1, project, "pegbar run; rm pegbar-out/staged/lib/m0/*/rest.*; pegbar accept");
    expect(1, project, "pegbar run");
    assert_string_equal(cases_with(last_rows(project), "new"), "rest");
}

static void names_stay_short_and_distinct_in_any_letter_case(G_GNUC_UNUSED void **state) {
    const char *project = library_project(0);
    g_autofree char *long_name = g_strnfill(300, 'x');
    write_small_model(path_in(project, "lib/con"), "model", "a", 0.1F);
    write_small_model(path_in(project, "lib/CON"), "Model", "b", 0.2F);
    write_small_model(path_in(project, "lib/%s", long_name + 60), long_name + 60, "c", 0.3F);
    g_autofree char *manifest =
        g_strdup_printf("suites: [{models: lib, size: 16, cases: [{name: %sa, set: {Slide: 1}}, "
                        "{name: %sA, set: {Slide: 0.5}}]}]",
                        long_name, long_name);
    write_text(path_in(project, "pegbar.yaml"), manifest);
    expect(0, project, "pegbar run --update && pegbar run");
    assert_int_equal(last_count(project, "pass"), 6);
    assert_string_equal(
        expect(0, project, "find goldens -type f | tr A-Z a-z | sort | uniq -d").out, "");
    expect(1, project, "find goldens | grep -iE '/con(/|$)|[^/]{80}'");
}

static void out_never_clears_a_folder_of_someone_else(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(1);
    assert_contains(expect(2, project, "pegbar run --out lib").err, "did not write");
    expect(2, project, "pegbar run --out goldens");
    expect(0, project, "git init -q && git check-ignore pegbar-out/results.jsonl");
    expect(0, project, "touch pegbar-out/mine && pegbar run && test -e pegbar-out/mine");
    assert_contains(expect(2, project, "flock pegbar-out/.pegbar pegbar run").err,
                    "another pegbar");
}

static void a_target_with_keys_of_its_own_leaves_other_goldens_alone(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(2);
    expect(0, project, "cp -r lib/m0 draft && ln -s lib/m1 link && cp -r goldens before");
    static const char *const targets[] = {"draft", "link"};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        assert_contains(expect(1, project, "pegbar run %s --size 16", targets[i]).out,
                        "left alone");
        assert_int_equal(last_count(project, "new"), js_count(last_summary(project), "cases"));
    }
    expect(0, project, "pegbar accept --prune && diff -r before/lib goldens/lib");

    expect(0, project, "rm pegbar.yaml && pegbar run lib --size 16 --update --goldens wide");
    expect(1, project, "pegbar run lib/m0 --size 16 --goldens wide");
    assert_int_equal(last_count(project, "new"), js_count(last_summary(project), "cases"));
    expect(1, project, "rm -r lib/m1; pegbar run lib --size 16 --goldens wide");
    assert_int_equal(last_count(project, "orphan"), 7);
}

static void renamed_variants_of_one_rig_keep_their_own_goldens(G_GNUC_UNUSED void **state) {
    const char *project = library_project(0);
    write_small_model(path_in(project, "lib/a"), "m", "m", 0.1F);
    write_small_model(path_in(project, "lib/b"), "m", "m", 0.2F);
    write_small_model(path_in(project, "lib/c"), "m", "m", 0.2F);
    repaint_patch(path_in(project, "lib/c/texture.png"), 0.5, 0.5, 4);
    expect(
        1, project,
        "pegbar run --update && mv lib/a lib/z && mv lib/b lib/y && mv lib/c lib/x && pegbar run");
    assert_string_equal(cases_with(last_rows(project), "changed"), "move move move");
    expect(1, project, "rm -r lib/z; pegbar run");
    assert_string_equal(cases_with(last_rows(project), "changed"), "move move");
}

static void a_moved_model_that_does_not_load_keeps_its_goldens(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(1);
    expect(1, project, "mv lib/m0 lib/moved && mv lib/moved/rig.moc3 kept && pegbar run");
    assert_contains(js_text(find_row(last_rows(project), "lib/m0", "load"), "message"),
                    "may have moved to lib/moved");
    expect(1, project, "pegbar accept --prune; mv kept lib/moved/rig.moc3 && pegbar run");
    assert_string_equal(cases_with(last_rows(project), "changed"), "move");
}

static void accept_finds_the_goldens_from_outside_the_project(G_GNUC_UNUSED void **state) {
    const char *outside = scratch_folder();
    const char *project = path_in(outside, "project");
    copy_tree(library_project(1), project);
    for (int round = 0; round < 2; round++) {
        write_library(path_in(project, "lib"), 1, 0.3F + (float)round);
        expect(1, project, "pegbar run");
        expect(0, outside, "pegbar accept --out project/pegbar-out && test ! -e goldens");
        expect(0, project, "pegbar run");
    }
}

static void a_deleted_model_with_a_namesake_above_still_fails(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    expect(0, project, "rm pegbar.yaml && pegbar run lib --size 16 --update && mv lib/m1 m1");
    assert_contains(expect(1, project, "pegbar run lib --size 16").out, "the model is gone");
    expect(0, project, "pegbar accept --prune; test -d goldens/m1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_under_zero_alpha_is_no_difference),
        cmocka_unit_test(alpha_alone_is_a_difference_that_shows),
        cmocka_unit_test(no_damaged_golden_file_passes_and_update_mends_it),
        cmocka_unit_test(a_pointer_or_a_damaged_index_is_never_overwritten),
        cmocka_unit_test(orphans_go_only_when_pruned_and_leave_other_files),
        cmocka_unit_test(what_lies_outside_a_run_is_no_orphan),
        cmocka_unit_test(a_renamed_folder_is_one_move),
        cmocka_unit_test(accept_stores_what_was_reviewed_from_anywhere),
        cmocka_unit_test(accept_refuses_a_golden_that_changed_since),
        cmocka_unit_test(accept_refuses_an_output_folder_with_files_missing),
        cmocka_unit_test(names_stay_short_and_distinct_in_any_letter_case),
        cmocka_unit_test(out_never_clears_a_folder_of_someone_else),
        cmocka_unit_test(a_target_with_keys_of_its_own_leaves_other_goldens_alone),
        cmocka_unit_test(renamed_variants_of_one_rig_keep_their_own_goldens),
        cmocka_unit_test(a_moved_model_that_does_not_load_keeps_its_goldens),
        cmocka_unit_test(accept_finds_the_goldens_from_outside_the_project),
        cmocka_unit_test(a_deleted_model_with_a_namesake_above_still_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
