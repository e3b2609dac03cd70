// No option, and nothing that an earlier run left behind, may turn a failure into a pass.
#include "common/output.h"
#include "support/library.h"
#include "support/moc_writer.h"
#include "support/program.h"

static const char *project_with_goldens(size_t count) {
    const char *project = library_project(count);
    expect(0, project, "pegbar run --update && pegbar run");
    return project;
}

static void spoil(const char *project, const char *name) {
    write_small_model(path_in(project, "lib/%s", name), name, name, 0.3F);
}

static void failed_keeps_what_a_narrowed_run_did_not_reach(G_GNUC_UNUSED void **state) {
    static const char *const narrowed[] = {"lib/m0 --failed", "lib/m0", "--failed --filter '*m0*'",
                                           "--filter '*:rest'",
                                           "--failed --changed-from /dev/null"};
    const char *project = project_with_goldens(2);
    spoil(project, "m1");
    expect(1, project, "pegbar run");
    size_t changed = last_count(project, "changed");
    for (size_t i = 0; i < G_N_ELEMENTS(narrowed); i++) {
        expect(0, project, "pegbar run %s && pegbar run %s", narrowed[i], narrowed[i]);
        expect(1, project, "pegbar run --failed");
        assert_int_equal(last_count(project, "changed"), changed);
    }
    expect(2, project, "pegbar run --typo");
    expect(1, project, "pegbar run --failed");
    expect(0, project, "pegbar accept && pegbar run --failed");
}

// As if the run had been killed just before its end.
#define INTERRUPT "sed -i '/complete/s/true/false/' pegbar-out/run.json"

static void resume_checks_again_what_has_changed(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(2);
    spoil(project, "m0");
    expect(1, project, INTERRUPT "; pegbar run --resume");
    const char *resumed = read_text(path_in(project, "pegbar-out/results.jsonl"));
    expect(1, project, "pegbar run");
    assert_string_equal(resumed, read_text(path_in(project, "pegbar-out/results.jsonl")));
    // Its goldens count too.
    expect(0, project, "pegbar run --update --out other; " INTERRUPT "; pegbar run --resume");
}

static void a_run_that_cannot_start_leaves_no_verdict(G_GNUC_UNUSED void **state) {
    static const char *const mistakes[] = {"run --typo", "run nowhere", "run --filter nothing",
                                           "run --memory lots", "diff lib nowhere"};
    const char *project = project_with_goldens(1);
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        expect(2, project, "pegbar run && pegbar %s", mistakes[i]);
        expect(1, project, "ls pegbar-out | grep -E 'summary|junit|html'");
        assert_false(
            js_flag(parse_json(read_text(path_in(project, "pegbar-out/run.json"))), "complete"));
    }
    expect(0, project, "for i in 0 1; do pegbar run --shard $i/2 --out s$i; done; pegbar merge s?");
    expect(2, project, "echo 'typo: 1' >>pegbar.yaml; pegbar run --shard 1/2 --out s1");
    expect(2, project, "pegbar merge s0 s1");
    assert_false(js_flag(last_summary(project), "complete"));
}

static void merge_refuses_shards_with_other_goldens(G_GNUC_UNUSED void **state) {
    const char *project = project_with_goldens(4);
    expect(0, project, "pegbar run --shard 0/2 --out s0");
    spoil(project, "m0");
    expect(
        0, project,
        "pegbar run --update --goldens other && pegbar run --shard 1/2 --out s1 --goldens other");
    assert_contains(expect(2, project, "pegbar merge s0 s1").err, "goldens");
    expect(0, project, "pegbar run --update && pegbar run --shard 1/2 --out s1");
    assert_contains(expect(2, project, "pegbar merge s0 s1").err, "goldens");
}

static void a_list_of_changes_is_read_or_refused(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *format;
        int status;
    } LISTS[] = {{"M\\t%s\\n", 1},
                 {" M %s\\n", 1},
                 {"R100\\told.moc3\\t%s\\n", 1},
                 {"R  old.moc3 -> %s\\n", 1},
                 {":100644 100644 abc1234 def5678 M\\t%s\\n", 1},
                 {"-\\t-\\t%s\\n", 1},
                 {"\\tmodified:   %s\\n", 1},
                 {"README.md %s\\n", 1},
                 {"README.md,%s\\n", 1},
                 {"README.md\\0%s\\0", 1},
                 {"\\357\\273\\277./%s\\r\\n", 1},
                 {"- %s\\n", 1},
                 {"[\"%s\"]\\n", 2},
                 {" %s | Bin 10 -> 10 bytes\\n", 2},
                 {"\\033[31m%s\\033[m\\n", 2}};
    const char *project = project_with_goldens(2);
    spoil(project, "m1");
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
        expect(LISTS[i].status, project,
               "printf -- '%s' lib/m1/rig.moc3 >list; pegbar run --changed-from list",
               LISTS[i].format);
    expect(2, project, "pegbar run --changed-from lib/m1/rig.moc3");
    expect(2, project, "pegbar run --changed-from lib");
    expect(0, project, "echo lib/m0/rig.moc3 | pegbar run --changed-from -");
}

static void every_filter_must_match(G_GNUC_UNUSED void **state) {
    static const char *const commands[] = {"run", "diff lib lib", "list"};
    const char *project = project_with_goldens(1);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        expect(0, project, "pegbar %s --filter '*:rest' --filter '*:keys'", commands[i]);
        assert_contains(
            expect(2, project, "pegbar %s --filter '*:rest' --filter '*:kyes'", commands[i]).err,
            "*:kyes");
    }
}

static void a_case_added_to_another_suite_does_not_disturb_skipping(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    const char *manifest = path_in(project, "pegbar.yaml");
    write_text(manifest,
               "defaults: {size: 8}\n"
               "suites: [{models: lib/m0, cases: [keys]}, {models: lib/m1, cases: [rest]}]");
    expect(0, project, "pegbar run --update && pegbar run");
    edit_text(manifest, "keys", "keys, extremes");
    expect(0, project, "pegbar run --skip-unchanged; pegbar accept && pegbar run --skip-unchanged");
    assert_int_equal(last_count(project, "skipped"), 1);
}

static void a_case_may_be_called_move(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    edit_text(path_in(project, "pegbar.yaml"), "[lib]",
              "[lib], cases: [{name: move, set: {Slide: 1}}]");
    expect(1, project, "pegbar run --update && mv lib/m0 lib/moved && pegbar run");
    assert_int_equal(last_count(project, "changed"), 1);
    assert_int_equal(last_count(project, "pass"), 1);
    expect(0, project, "pegbar accept && pegbar run");
}

static void a_model_renamed_in_its_folder_is_compared(G_GNUC_UNUSED void **state) {
    static const char *const commands[] = {"diff old lib --size 32", "run"};
    const char *project = project_with_goldens(2);
    expect(0, project, "cp -r lib old && rm lib/m0/m0.model3.json");
    write_small_model(path_in(project, "lib/m0"), "v2", "m0", 0.3F);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        expect(1, project, "pegbar %s", commands[i]);
        json_object *rows = last_rows(project);
        assert_true(js_is(find_row(rows, "v2", "move"), "moved_from", "lib/m0/m0.model3.json") ||
                    js_is(find_row(rows, "v2", "move"), "moved_from", "m0/m0.model3.json"));
        assert_true(js_is(find_row(rows, "v2", "rest"), "outcome", "pass"));
        assert_true(
            js_is(js_at(js_get(find_row(rows, "v2", "keys"), "causes"), 0), "object", "m0"));
        assert_int_equal(last_count(project, "new") + last_count(project, "orphan"), 0);
    }
    expect(0, project, "pegbar accept && pegbar run && ! ls goldens/lib/m0/m0*");
}

typedef enum art_edit { AS_IT_WAS, OFF_THE_MESH, REPAINT, MOVE_UV, SWAP_TEXTURES, EDITS } art_edit;

static void write_two_textures(const char *project, art_edit edit) {
    enum { SIDE = 16 };
    g_autoptr(moc_rig) rig = moc_rig_new(5);
    for (int i = 0; i < 2; i++) {
        uint8_t texels[SIDE * SIDE * 4];
        memset(texels, 200 + i, sizeof texels);
        texels[4 * (SIDE + 1)] += edit == REPAINT ? 9 : 0;
        texels[4 * (SIDE * SIDE - 1)] += edit == OFF_THE_MESH ? 9 : 0;
        assert_true(output_write_png(path_in(project, "lib/%d.png", i),
                                     &(peg_image){SIDE, SIDE, texels}, NULL));
        moc_add_mesh(rig, &(moc_mesh){i ? "B" : "A", .points = MOC_FLOATS(0, 0, 0.4F, 0, 0, 0.4F),
                                      .uvs = MOC_FLOATS(0.1F, 0.1F, edit == MOVE_UV ? 0.4F : 0.5F,
                                                        0.1F, 0.1F, 0.5F),
                                      .triangles = MOC_FLOATS(0, 1, 2),
                                      .texture = edit == SWAP_TEXTURES ? 1 - i : i});
    }
    moc_rig_save(rig, path_in(project, "lib/rig.moc3"));
    write_text(path_in(project, "lib/m.model3.json"),
               "{\"Version\": 3, \"FileReferences\": "
               "{\"Moc\": \"rig.moc3\", \"Textures\": [\"0.png\", \"1.png\"]}}");
}

// One digest stands for all that the check of the texels looks at, so it must miss none of that.
static void the_check_of_texels_sees_each_kind_of_edit(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    write_two_textures(project, AS_IT_WAS);
    expect(0, project, "pegbar run lib --update");
    for (art_edit edit = OFF_THE_MESH; edit < EDITS; edit++) {
        write_two_textures(project, edit);
        expect(1, project, "pegbar run lib");
        const json_object *staged = js_get(find_row(last_rows(project), "", "textures"), "staged");
        assert_int_equal(js_get(js_get(staged, "checks"), "texels") != NULL, edit != OFF_THE_MESH);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(failed_keeps_what_a_narrowed_run_did_not_reach),
        cmocka_unit_test(resume_checks_again_what_has_changed),
        cmocka_unit_test(a_run_that_cannot_start_leaves_no_verdict),
        cmocka_unit_test(merge_refuses_shards_with_other_goldens),
        cmocka_unit_test(a_list_of_changes_is_read_or_refused),
        cmocka_unit_test(every_filter_must_match),
        cmocka_unit_test(a_case_added_to_another_suite_does_not_disturb_skipping),
        cmocka_unit_test(a_case_may_be_called_move),
        cmocka_unit_test(a_model_renamed_in_its_folder_is_compared),
        cmocka_unit_test(the_check_of_texels_sees_each_kind_of_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
