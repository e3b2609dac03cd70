// `accept` takes only what is meant, and loses nothing.
#include "support/library.h"
#include "support/program.h"

static const char *project_with_goldens(size_t count) {
    const char *project = library_project(count);
    expect(0, project, "pegbar run --update");
    return project;
}

static const char *goldens_of(const char *project) {
    return tree_digest(path_in(project, "goldens"));
}

static void results_of_another_project_are_refused(G_GNUC_UNUSED void **state) {
    const char *ours = project_with_goldens(1), *theirs = project_with_goldens(1);
    const char *before = goldens_of(ours);
    write_small_model(path_in(theirs, "lib/m0"), "m0", "m0", 0.3F);
    expect(1, theirs, "pegbar run");
    assert_contains(expect(2, ours, "pegbar accept --out '%s/pegbar-out'", theirs).err,
                    "another project");
    // As a CI artifact, it lies in no project.
    expect(1, theirs, "mv lib/m0 lib/other && rm -r goldens && pegbar run");
    assert_contains(
        expect(2, ours, "cp -r '%s/pegbar-out' artifact; pegbar accept --out artifact", theirs).err,
        "another project");
    assert_string_equal(goldens_of(ours), before);
}

static void prune_spares_what_is_there_again(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(3);
    expect(1, project, "mv lib/m1 away && rm -r lib/m2 && pegbar run");
    assert_contains(expect(1, project, "mv away lib/m1 && pegbar accept --prune").out,
                    "there again");
    expect(0, project, "pegbar run && test ! -e goldens/lib/m2");
}

static void the_goldens_of_a_dropped_check_can_be_pruned(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    const char *manifest = path_in(project, "pegbar.yaml");
    edit_text(manifest, "[lib]", "[lib], cases: [{case: rest, check: [vertices, pixels]}]");
    expect(0, project, "pegbar run --update");
    edit_text(manifest, ", pixels", "");
    assert_contains(expect(0, project, "pegbar run").out, "--prune");
    expect(0, project, "pegbar accept && ls goldens/lib/m0/*/*.png");
    expect(0, project, "pegbar accept --prune && ! ls goldens/lib/m0/*/*.png && pegbar run");
    assert_int_equal(last_count(project, "pass"), 1);
}

static void a_read_error_is_not_the_end_of_the_rows(G_GNUC_UNUSED void **state) {
    static const char *const commands[] = {"accept", "merge pegbar-out --out merged",
                                           "run --failed"};
    const char *project = library_project(1);
    // A folder opens, and then fails to read.
    expect(0, project, "pegbar run; rm pegbar-out/results.jsonl; mkdir pegbar-out/results.jsonl");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        assert_contains(expect(2, project, "pegbar %s", commands[i]).err, "cannot be read");
}

static void every_glob_must_match(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    expect(1, project, "pegbar run");
    assert_contains(expect(2, project, "pegbar accept '*:rest' '*:rset'").err, "*:rset");
    expect(0, project, "test ! -e goldens");
}

#define GIT "git -c user.name=test -c user.email=test@example.com "
#define COMMIT "pegbar run --update && git add -A && " GIT "commit -qm edit"

static void a_merge_conflict_is_named_reviewed_and_settled(G_GNUC_UNUSED void **state) {
    static const char *const styles[] = {"merge", "diff3"}, *const sides[] = {"theirs", "ours"};
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
        const char *project = library_project(1), *model = path_in(project, "lib/m0");
        expect(0, project, "git init -qb main && " COMMIT " && git checkout -qb other");
        write_small_model(model, "m0", "m0", 0.3F);
        expect(0, project, COMMIT " && cp -r goldens .git/theirs && git checkout -q main");
        write_small_model(model, "m0", "m0", 0.4F);
        expect(0, project, COMMIT " && cp -r goldens .git/ours");
        expect(1, project, GIT "-c merge.conflictStyle=%s merge other", styles[i]);
        expect(0, project, "git checkout --%s lib && grep -r '^<<<<<<<' goldens", sides[i]);

        assert_contains(expect(1, project, "pegbar run --fail-on visible").out, "merge conflict");
        json_object *rows = last_rows(project);
        assert_string_equal(js_text(find_row(rows, "m0", "conflict"), "outcome"), "changed");
        assert_string_equal(js_text(find_row(rows, "m0", "keys"), "outcome"),
                            i == 0 ? "changed" : "pass");
        expect(0, project, "pegbar accept && pegbar run && diff -r goldens .git/%s", sides[i]);
    }
}

static void a_conflict_that_is_not_whole_is_named(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(1);
    expect(0, project,
           "sed -i '3i <<<<<<< HEAD\\n]\\n=======\\n>>>>>>> other' goldens/lib/m0/*/index.json");
    const char *before = goldens_of(project);
    assert_contains(expect(1, project, "pegbar run --update").out, "merge conflict");
    assert_string_equal(goldens_of(project), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_of_another_project_are_refused),
        cmocka_unit_test(prune_spares_what_is_there_again),
        cmocka_unit_test(the_goldens_of_a_dropped_check_can_be_pruned),
        cmocka_unit_test(a_read_error_is_not_the_end_of_the_rows),
        cmocka_unit_test(every_glob_must_match),
        cmocka_unit_test(a_merge_conflict_is_named_reviewed_and_settled),
        cmocka_unit_test(a_conflict_that_is_not_whole_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
