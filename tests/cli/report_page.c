// index.html in headless Chromium, and summary.md.
#include "common/text.h"
#include "report/report.h"
#include "support/blame_project.h"
#include "support/browser.h"
#include "support/library.h"

#include <string.h>

#define HOSTILE_ID "</script><!--<img src=x onerror=alert(1)>\033[2J``"
#define HOSTILE_FOLDER "-a</script><marquee> '$(touch pwned)' \"#%é"

// Runs one visit of report_page.js on a copy of the page, and returns what it saw.
static json_object *visit_page(const char *out, const char *visit) {
    g_autofree char *call = g_strdup_printf("new PageDriver().run('%s')", visit);
    return browser_visit(out, "1366,650", "report_page.js", call);
}

static void write_models(const char *project, float reach) {
    write_small_model(path_in(project, "m0"), "m0", "Square", reach);
    write_small_model(path_in(project, "%s", HOSTILE_FOLDER), "x", HOSTILE_ID, reach);
    write_small_model(path_in(project, "tw*n"), "x", "Star", reach);
    write_small_model(path_in(project, "twin"), "x", "Twin", reach);
}

// Four edited models, a new one and a broken one.
static const char *failing_project(void) {
    const char *project = scratch_folder();
    write_text(path_in(project, "pegbar.yaml"),
               "defaults: {size: 128}\nsuites: [{models: [., nowhere]}]\n");
    write_models(project, 0.1F);
    expect(0, project, "pegbar run --update");
    write_models(project, 0.2F);
    write_small_model(path_in(project, "fresh"), "fresh", "Fresh", 0);
    write_text(path_in(project, "broken/b.model3.json"), "{");
    expect(1, project, "pegbar run --out 'the out'");
    return project;
}

static void assert_pictures_work(const json_object *seen) {
    assert_string_equal(js_text(seen, "found"), "m0/m0.model3.json:extremes");
    assert_string_equal(js_text(seen, "side_by_side"), "192 192 192 outline");
    assert_contains(js_text(seen, "clip"), " 25%)");
    assert_int_equal(js_count(seen, "zoom"), 4);
    assert_string_equal(js_text(seen, "rendering"), "pixelated");
    assert_true(js_flag(seen, "zooms_to_change"));
    assert_true(js_flag(seen, "blinking"));
    assert_string_equal(js_text(seen, "backdrop"), "rgb(255, 255, 255)");
    assert_string_equal(js_text(seen, "legend"),
                        "meshes of Square|where they were|vertex moves|differs|slightly");
    assert_string_equal(js_text(seen, "vertex_only"), "192 192 192 outline");
    assert_string_equal(js_text(seen, "without_golden"), "128");
    assert_string_equal(js_text(seen, "hostile_pictures"), "192 192 192 outline");
}

static void assert_commands_take_what_was_ticked(const char *project, const json_object *seen) {
    json_object *summary = parse_json(read_text(path_in(project, "the out/summary.json")));
    g_autofree char *whole =
        g_strdup_printf("pegbar accept --run %s --out 'the out'", js_text(summary, "run"));
    assert_string_equal(js_text(seen, "whole_command"), whole);
    assert_string_equal(js_text(seen, "unseen_command"), "");
    assert_string_equal(js_text(seen, "quiet_warning"), "");
    assert_contains(js_text(seen, "command"), " 'fresh/fresh.model3.json:*'");
    expect(0, project, "%s", js_text(seen, "command"));
    assert_false(g_file_test(path_in(project, "pwned"), G_FILE_TEST_EXISTS));
    expect(1, project, "pegbar run");
    json_object *rows = last_rows(project);
    assert_string_equal(cases_with(rows, "new"), "");
    assert_string_equal(
        cases_with(rows, "changed"),
        "keys values extremes keys values extremes keys values extremes keys values");
    assert_true(js_is(find_row(rows, "pwned", "extremes"), "outcome", "pass"));

    assert_contains(js_text(seen, "wide_warning"), "also accepts 1 case that you did not tick");
    assert_contains(js_text(seen, "wide_warning"), "twin/x.model3.json:keys");
    assert_contains(expect(0, project, "%s", js_text(seen, "wide_command")).out,
                    "Accepted 2 cases");
}

static void a_review_works_from_disk_and_keeps_names_as_text(G_GNUC_UNUSED void **state) {
    const char *project = failing_project();
    const char *moved = path_in(scratch_folder(), "artifact");
    copy_tree(path_in(project, "the out"), moved);
    json_object *seen = visit_page(moved, "review");
    assert_string_equal(js_text(seen, "cards"),
                        "broken/|" HOSTILE_FOLDER "/|m0/|tw*n/|twin/|fresh/");
    assert_string_equal(js_text(seen, "sections"), "Errors|visible|New|Not failing");
    assert_string_equal(js_text(seen, "notices"),
                        "pegbar.yaml: line 2: \"nowhere\" matches no model");
    assert_string_equal(js_text(seen, "nothing_found"), "No case matches.");
    assert_string_equal(js_text(seen, "filtered"), "New");
    assert_contains(js_text(seen, "second_cause"), "moves 1 drawable");
    assert_string_equal(js_text(seen, "second_cause"), js_text(seen, "second_in_list"));
    assert_true(js_flag(seen, "theme_changes"));
    assert_contains(js_text(seen, "coverage"), "m0/m0.model3.json100% 3 of 3100% 1 of 1");
    assert_contains(js_text(seen, "hostile_cause"),
                    "</script><!--<img src=x onerror=alert(1)>\\x1B[2J``");
    assert_contains(js_text(seen, "hostile_case"), HOSTILE_FOLDER "/x.model3.json:");
    assert_true(json_object_is_type(js_get(seen, "injected"), json_type_int));
    assert_int_equal(js_count(seen, "injected"), 0);
    assert_pictures_work(seen);
    assert_commands_take_what_was_ticked(project, seen);
}

// The head's turn at 3 s, near the end of the puppet's motion.
static const char *project_with_late_motion_edit(void) {
    const char *project = blame_puppet();
    const char *path = path_in(project, "lib/motions/idle.motion3.json");
    json_object *motion = parse_json(read_text(path));
    json_object_array_put_idx(js_get(js_at(js_get(motion, "Curves"), 0), "Segments"), 29,
                              json_object_new_int(12));
    write_text(path, js_pretty(motion));
    expect(1, project, "pegbar run");
    return project;
}

static void a_motion_plays_old_beside_new_under_a_scrubber(G_GNUC_UNUSED void **state) {
    json_object *seen = visit_page(path_in(project_with_late_motion_edit(), "pegbar-out"), "watch");
    assert_string_equal(js_text(seen, "card"), "192 192 192");
    assert_string_equal(js_text(seen, "stills"), "192 192 192 outline");
    assert_true(text_matches("at 3.* s*", js_text(seen, "caption")));
    assert_true(js_flag(seen, "fits"));
    assert_true(text_matches("Angle X (ParamAngleX)*", js_text(seen, "plots")));
    assert_true(js_flag(seen, "curves_differ"));
    assert_string_equal(js_text(seen, "sheets"), "96 96");
    assert_true(js_flag(seen, "plays"));
    assert_true(js_flag(seen, "stays_when_scrubbed"));
    assert_string_equal(js_text(seen, "scrubbed"), "0% -700%|0% -700%");
    assert_true(js_flag(seen, "cursor_follows"));
}

static void a_command_from_the_page_refuses_a_later_run(G_GNUC_UNUSED void **state) {
    const char *project = project_with_late_motion_edit();
    const char *out = path_in(project, "pegbar-out");
    json_object *seen = visit_page(out, "tick");
    assert_contains(js_text(seen, "place"), "pegbar-out");
    const char *goldens = tree_digest(path_in(project, "goldens"));
    repaint_patch(path_in(project, "lib/puppet.png"), 0.5, 0.5, 200);
    expect(1, project, "pegbar run");
    assert_contains(expect(2, project, "%s", js_text(seen, "command")).err, "run");
    assert_string_equal(tree_digest(path_in(project, "goldens")), goldens);
    expect(0, project, "%s && pegbar run", js_text(visit_page(out, "tick"), "command"));
}

static void a_first_run_is_a_gallery_of_every_model(G_GNUC_UNUSED void **state) {
    const char *project = library_project(90);
    expect(1, project, "pegbar run");
    json_object *seen = visit_page(path_in(project, "pegbar-out"), "browse");
    assert_true(js_flag(seen, "is_gallery"));
    assert_int_equal(js_count(seen, "cards"), 90);
    assert_int_equal(js_count(seen, "pictures"), 90);
}

static void markdown_keeps_names_in_code_spans(G_GNUC_UNUSED void **state) {
    const char *text = read_text(path_in(failing_project(), "the out/summary.md"));
    assert_true(g_str_has_prefix(text, "## pegbar: FAILED\n"));
    assert_contains(text, "**1 error, 12 changed, 7 new, 16 passed** in 6 models");
    assert_contains(text, "- **changed** (geometry, visible): ``` "
                          "</script><!--<img src=x onerror=alert(1)>\\x1B[2J`` moves 1 drawable");
    assert_contains(text, "  - in `" HOSTILE_FOLDER "/x.model3.json:extremes, keys, values`\n");
    assert_contains(text,
                    "put that folder at `the out` in your checkout, and run `pegbar accept --run ");
    assert_true(strstr(text, "**error**") < strstr(text, "**changed**"));
}

// One cause that spoils a frame of each of 5,000 models.
static void write_flood(const char *folder) {
    peg_error error;
    g_autoptr(results) out = results_claim(folder, &error);
    g_autoptr(run_header) header = run_header_new();
    header->goldens = g_strdup("goldens");
    assert_ok(out && results_start(out, header, &error), error);
    g_autoptr(result_row) row = result_row_new(SCOPE_CASE, "", "rest", OUTCOME_CHANGED, NULL);
    row->frames = row->failed_frames = 1;
    cause_list_add(row->causes, CAUSE_TEXTURE, NULL, VISIBILITY_VISIBLE)->message =
        g_strdup("shared.png was repainted");
    preview_list_add(row->previews, 0)->actual = g_strdup("previews/picture.png");
    for (int i = 0; i < 5000; i++) {
        text_set_printf(&row->model, "model%04d", i);
        assert_ok(results_write_row(out, row, &error), error);
    }
    assert_int_equal(report_publish(out, header, true, REPORT_SILENTLY), EXIT_DIFFERS);
}

static void a_flood_of_failures_is_listed_lazily_and_can_all_be_ticked(G_GNUC_UNUSED void **state) {
    const char *out = path_in(scratch_folder(), "out");
    write_flood(out);
    json_object *seen = visit_page(out, "skim");
    assert_string_equal(js_text(seen, "verdict"), "5,000 of 5,000 cases need a look, with 1 cause");
    assert_in_range(js_count(seen, "elements"), 50, 2000);
    assert_int_equal(js_count(seen, "listed"), 100);
    assert_int_equal(js_count(seen, "cards"), 12); // the rest follow the first paint
    assert_int_equal(js_count(seen, "last"), 1);
    assert_contains(js_text(seen, "command"), " 'model4999:*'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_review_works_from_disk_and_keeps_names_as_text),
        cmocka_unit_test(a_motion_plays_old_beside_new_under_a_scrubber),
        cmocka_unit_test(a_command_from_the_page_refuses_a_later_run),
        cmocka_unit_test(a_first_run_is_a_gallery_of_every_model),
        cmocka_unit_test(markdown_keeps_names_in_code_spans),
        cmocka_unit_test(a_flood_of_failures_is_listed_lazily_and_can_all_be_ticked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
