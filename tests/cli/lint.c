// `pegbar lint`.
#include "lint/finding.h"
#include "support/library.h"
#include "support/moc_writer.h"
#include "support/program.h"

#include <string.h>

static json_object *lint(int status, const char *project, const char *arguments) {
    return js_get(parse_json(expect(status, project, "pegbar lint --json %s", arguments).out),
                  "findings");
}

// "m0:id m1:id", with each key cut at its first slash.
static const char *ids_of(const json_object *findings) {
    g_autoptr(GString) ids = g_string_new(NULL);
    for (size_t i = 0; i < js_length(findings); i++) {
        const char *key = js_text(js_at(findings, i), "model");
        key += g_str_has_prefix(key, "lib/") ? strlen("lib/") : 0;
        g_string_append_printf(ids, "%s%.*s:%s", i ? " " : "", (int)strcspn(key, "/"), key,
                               js_text(js_at(findings, i), "id"));
        assert_true(*js_text(js_at(findings, i), "fix"));
    }
    return kept_text(ids->str);
}

static void set_manifest(const char *project, const char *text) {
    write_text(path_in(project, "pegbar.yaml"), text);
}

static void the_projects_samples_are_clean(G_GNUC_UNUSED void **state) {
    assert_contains(expect(0, source_path("cases"), "pegbar lint --fail-on note").out,
                    "no findings in ");
}

static void faults_in_files_are_each_told_once(G_GNUC_UNUSED void **state) {
    const char *project = library_project(6);
    write_text(path_in(project, "lib/m0/rig.moc3"), "");
    write_text(path_in(project, "lib/m1/texture.png"), "not a picture");
    edit_text(path_in(project, "lib/m2/m2.model3.json"), "texture.png\"]",
              "gone.png\"], \"Motions\": {\"Idle\": [{\"File\": \"gone.motion3.json\"}]}");
    edit_text(path_in(project, "lib/m3/m3.model3.json"), "texture.png", ".\\\\Texture.png");
    write_text(path_in(project, "lib/m4/cut.motion3.json"), "{\"Curves\": [");
    write_text(path_in(project, "lib/m5/odd.exp3.json"),
               "{\"Parameters\": [{\"Id\": \"Nobody\", \"Value\": 1\n}]}");
    json_object *findings = lint(1, project, "");
    assert_string_equal(ids_of(findings), "m0:model-unreadable m1:texture-unreadable "
                                          "m2:missing-file m2:missing-texture m2:unused-file "
                                          "m3:reference-backslash m3:reference-case "
                                          "m4:clip-unreadable m4:unlisted-motion "
                                          "m5:expression-unknown-parameter m5:unlisted-expression");
    for (size_t i = 0; i < js_length(findings); i++)
        assert_int_equal(js_count(js_at(findings, i), "count"), 1);
    assert_string_equal(expect(1, project, "pegbar lint -j 1").out,
                        expect(1, project, "pegbar lint -j 4").out);
}

static moc_node *add_mesh(moc_rig *rig, const char *id, const char *mask, float opacity) {
    moc_node *mesh = moc_add_mesh(rig, &(moc_mesh){id, .axes = {{"Slide", MOC_FLOATS(-1, 0, 1)}},
                                                   .box = {-0.4F, -0.4F, 0.4F, 0.4F},
                                                   .flags = MOC_DOUBLE_SIDED, .masks = {mask}});
    for (size_t i = 0; i < mesh->form_count; i++)
        mesh->forms[i].opacity = opacity;
    return mesh;
}

static moc_rig *new_rig(void) {
    moc_rig *rig = moc_rig_new(5);
    moc_add_parameter(rig, &(moc_parameter){"Slide", -1, 1, .rest = 0});
    return rig;
}

static void only_what_never_shows_and_has_no_use_is_unseen(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    g_autoptr(moc_rig) rig = new_rig();
    add_mesh(rig, "Mask", NULL, 0);
    add_mesh(rig, "Body", "Mask", 1);
    add_mesh(rig, "Touch", NULL, 0);
    add_mesh(rig, "Shy", NULL, 0)->forms[2].opacity = 1;
    add_mesh(rig, "Ghost\033", NULL, 0);
    moc_rig_save(rig, path_in(project, "lib/m0/rig.moc3"));
    edit_text(path_in(project, "lib/m0/m0.model3.json"), "{",
              "{\"HitAreas\": [{\"Id\": \"Touch\", \"Name\": \"Head\"}], ");
    json_object *findings = lint(0, project, "");
    assert_string_equal(ids_of(findings), "m0:never-visible");
    assert_int_equal(js_count(js_at(findings, 0), "count"), 1);
    assert_contains(expect(0, project, "pegbar lint").out, "Ghost\\x1B shows");
}

static void blank_frames_and_overflowing_vertices_are_found(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    g_autoptr(moc_rig) blank = new_rig();
    add_mesh(blank, "Shy", NULL, 0)->forms[2].opacity = 1;
    moc_rig_save(blank, path_in(project, "lib/m0/rig.moc3"));
    g_autoptr(moc_rig) wild = new_rig();
    add_mesh(wild, "Body", NULL, 1);
    moc_add_rotation(wild, &(moc_rotation){"Huge", .axes = {{"Slide", MOC_FLOATS(-1, 0, 1)}}})
        ->forms[2]
        .scale = 3e38F;
    moc_add_mesh(wild, &(moc_mesh){"Far", .parent = "Huge", .box = {0, 0, 100, 100}});
    moc_rig_save(wild, path_in(project, "lib/m1/rig.moc3"));
    json_object *findings = lint(1, project, "");
    assert_string_equal(ids_of(findings), "m0:blank-frames m1:not-finite m1:cropped-by-canvas");
    assert_contains(js_text(js_at(findings, 0), "message"), "\"rest\"");
    assert_string_equal(js_text(js_at(findings, 1), "message"),
                        "Far has a vertex that is NaN or infinite at Slide=1");
}

static void a_file_is_unused_only_if_no_neighbour_uses_it(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    expect(0, project,
           "cd lib/m0 && cp texture.png second.png && echo notes > notes.txt && "
           "sed s/texture/second/ m0.model3.json > outfit.model3.json && "
           "cp -r ../m1 nested && cp texture.png ._texture.png");
    assert_string_equal(ids_of(lint(0, project, "")), "");
    assert_string_equal(ids_of(lint(0, project, "lib/m0/m0.model3.json")), "");
    expect(0, project, "mkdir lib/m0/before && cp lib/m0/texture.png lib/m0/before");
    json_object *findings = lint(0, project, "");
    assert_string_equal(ids_of(findings), "m0:unused-file");
    assert_contains(js_text(js_at(findings, 0), "message"), "lib/m0/before/texture.png");
    expect(0, project, "cp lib/m0/rig.moc3 lib/m0/a-leftover.moc3");
    assert_string_equal(ids_of(lint(0, project, "")), "m0:unused-file");
}

static void jmx_references_and_leftovers_are_found(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    copy_tree(source_path("cases/jmx"), path_in(project, "game"));
    expect(0, project, "cd game/Data/prim/mtrl/made && mv water.ddj water_old.ddj");
    const char *printed = expect(1, project, "pegbar lint game").out;
    assert_contains(printed, "waterfall.bsr\n  warning ");
    assert_contains(printed, "[dangling-reference]");
    assert_contains(printed, "uses Data/prim/mtrl/made/water_old.ddj  [unused-file]");
}

static void what_cannot_be_played_or_searched_is_named(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    expect(0, project, "mkdir lib/m0/many && cd lib/m0/many && seq 20001 | xargs touch");
    assert_string_equal(ids_of(lint(0, project, "")), "m0:unlisted-search-limit");

    copy_tree(source_path("cases/jmx"), path_in(project, "game"));
    const char *walker = path_in(project, "game/Data/res/made/walker.bsr");
    g_auto(peg_bytes) file = {0};
    assert_true(peg_read_file(walker, PEG_MAX_FILE_BYTES, &file, NULL));
    // The group's name, its number of actions, and the first one's id come before its clip.
    uint8_t *group = memmem(file.data, file.size, "\7\0\0\0default\4", 12);
    assert_non_null(group);
    group[11 + 8] = 99;
    write_bytes(walker, file.data, file.size);
    set_manifest(project, "suites: [{models: game/**/walker.bsr, cases: [{time: [1e12]}]}]");
    const char *printed = expect(1, project, "pegbar lint").out;
    assert_contains(printed, "plays clip 99 of 3  [clip-index]");
    assert_contains(printed, "[not-checked]");
}

static void fail_on_chooses_the_least_severity_that_fails(G_GNUC_UNUSED void **state) {
    static const char *const levels[] = {"note", "warning", "severe", "never"};
    const char *project = library_project(3);
    expect(0, project, "cp lib/m0/texture.png lib/m0/spare.png");
    edit_text(path_in(project, "lib/m1/m1.model3.json"), "texture.png", "TEXTURE.png");
    write_text(path_in(project, "lib/m2/rig.moc3"), "");
    for (int severity = 0; severity < 3; severity++) {
        expect(severity >= 1, project, "pegbar lint lib/m%d", severity);
        for (int level = 0; level < 4; level++)
            expect(severity >= level, project, "pegbar lint lib/m%d --fail-on %s", severity,
                   levels[level]);
    }
    assert_contains(expect(2, project, "pegbar lint --fail-on error").err, "note, warning, severe");
}

static void budgets_pass_from_defaults_to_suites(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    g_autoptr(moc_rig) rig = new_rig();
    add_mesh(rig, "Mask", NULL, 1);
    add_mesh(rig, "One", "Mask", 1);
    add_mesh(rig, "Two", "Mask", 1)->forms[2].opacity = 0;
    moc_rig_save(rig, path_in(project, "lib/m0/rig.moc3"));
    set_manifest(project, "defaults: {size: 16, budget: {vertices: 12, masks: 1, "
                          "texture_memory: 1K}}\nsuites: [{models: [lib]}]\n");
    assert_string_equal(ids_of(lint(0, project, "")), "");
    set_manifest(project,
                 "defaults: {size: 16, budget: {vertices: 3, masks: 0, texture_memory: 1023}}\n"
                 "suites: [{models: [lib]}, {models: [lib/m1], budget: {vertices: 4}}]\n");
    json_object *findings = lint(1, project, "--fail-on severe");
    assert_string_equal(ids_of(findings), "m0:budget-masks m0:budget-texture-memory "
                                          "m0:budget-vertices m1:budget-texture-memory");
    assert_string_equal(js_text(js_at(findings, 2), "message"),
                        "it has 12 vertices, over the budget of 3");
}

static void silence_adds_up_and_mistakes_are_named(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    expect(0, project, "sed -i 's|texture.png|.\\\\\\\\Texture.png|' lib/*/*.json");
    set_manifest(project, "defaults: {size: 16, silence: reference-case}\n"
                          "suites: [{models: [lib]}, {models: [lib/m0], silence: [ref*]}]\n");
    assert_string_equal(ids_of(lint(1, project, "")), "m1:reference-backslash");
    assert_contains(expect(0, project, "pegbar lint lib/m0").out, "no findings (2 silenced)");
    static const char *const mistakes[][2] = {
        {"silence: [refrence-case]", "did you mean \"reference-case\"?"},
        {"silence: [zzz*]", "no finding has the id \"zzz*\""},
        {"silence: [[a]]", "silence"},
        {"budget: {vertexes: 1}", "vertices"},
        {"budget: {masks: -1}", "masks takes a whole number"},
        {"budget: {texture_memory: lots}", "such as 64M"}};
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autofree char *text = g_strdup_printf("suites:\n- {models: [lib], %s}\n", mistakes[i][0]);
        set_manifest(project, text);
        const char *message = expect(2, project, "pegbar lint").err;
        assert_contains(message, "line 2");
        assert_contains(message, mistakes[i][1]);
    }
}

static void every_id_is_known_and_documented(G_GNUC_UNUSED void **state) {
    const char *source = expect(0, source_path("engine"), "grep -rh -A2 'warning_kind .* = '").out;
    const char *manual = read_text(source_path("docs/lint.md"));
    g_autofree const char **ids = finding_ids();
    g_autoptr(GRegex) definition =
        g_regex_new("warning_kind \\w+ = \\{\\s*\"([^\"]+)\",\\s*PEG_(\\w+)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (g_regex_match(definition, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *id = g_match_info_fetch(match, 1);
        g_autofree char *constant = g_match_info_fetch(match, 2);
        g_autofree char *severity = g_ascii_strdown(constant, -1);
        g_autofree char *entry = g_strdup_printf("| `%s` | %s |", id, severity);
        if (!g_strv_contains(ids, id) || !strstr(manual, entry))
            fail_msg("add %s to harness/lint/finding.c and docs/lint.md", id);
        g_hash_table_add(defined, g_steal_pointer(&id));
    }
    assert_int_equal(g_hash_table_size(defined) + FINDING_KINDS, g_strv_length((char **)ids));
    for (size_t i = 0; i < FINDING_KINDS; i++)
        assert_contains(manual, ids[i]);
}

static void official_samples_are_nearly_silent(G_GNUC_UNUSED void **state) {
    // The corpus leaves the sounds out.
    json_object *findings =
        lint(1, shared_path("corpus/live2d"), "Haru Hiyori Mao Mark Natori Ren Rice Wanko");
    assert_in_range(js_length(findings), 1, 16);
    for (size_t i = 0; i < js_length(findings); i++) {
        const json_object *finding = js_at(findings, i);
        assert_true(js_is(finding, "severity", "note") || js_is(finding, "id", "missing-sound"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_projects_samples_are_clean),
        cmocka_unit_test(faults_in_files_are_each_told_once),
        cmocka_unit_test(only_what_never_shows_and_has_no_use_is_unseen),
        cmocka_unit_test(blank_frames_and_overflowing_vertices_are_found),
        cmocka_unit_test(a_file_is_unused_only_if_no_neighbour_uses_it),
        cmocka_unit_test(jmx_references_and_leftovers_are_found),
        cmocka_unit_test(what_cannot_be_played_or_searched_is_named),
        cmocka_unit_test(fail_on_chooses_the_least_severity_that_fails),
        cmocka_unit_test(budgets_pass_from_defaults_to_suites),
        cmocka_unit_test(silence_adds_up_and_mistakes_are_named),
        cmocka_unit_test(every_id_is_known_and_documented),
        cmocka_unit_test(official_samples_are_nearly_silent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
