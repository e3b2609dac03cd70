// Letting slight changes pass: --fail-on, accept --up-to, and tolerances.
#include "support/library.h"
#include "support/program.h"

#define MANIFEST "defaults: {size: 32, %s}\nsuites: [{models: [lib]}]\n%s"

static void set_defaults(const char *project, const char *defaults, const char *more) {
    g_autofree char *text = g_strdup_printf(MANIFEST, defaults, more);
    write_text(path_in(project, "pegbar.yaml"), text);
}

// Since its goldens, m0 has changed in data only, m1 too slightly to see, and m2 visibly.
static const char *one_edit_of_each_rank(void) {
    const char *project = library_project(3);
    expect(0, project, "pegbar run --update && cp -r lib old");
    edit_text(path_in(project, "lib/m0/m0.model3.json"), "{",
              "{\"HitAreas\": [{\"Id\": \"m0\", \"Name\": \"Body\"}], ");
    write_small_model(path_in(project, "lib/m1"), "m1", "m1", 0.20001F);
    write_small_model(path_in(project, "lib/m2"), "m2", "m2", 0.3F);
    return project;
}

static const char *failing_models(const char *project, const char *command) {
    shell(project, "pegbar %s", command);
    return expect(0, project,
                  "grep '\"outcome\":\"changed\"' pegbar-out/results.jsonl | "
                  "grep -o '^{\"model\":\"[^\"]*' | sed 's,.*/,,; s,[.].*,,' | uniq | paste -sd' '")
        .out;
}

static void each_level_fails_what_is_at_least_so_plain(G_GNUC_UNUSED void **state) {
    static const char *const commands[][2] = {{"run", "m0 m1 m2\n"},
                                              {"run --fail-on subpixel", "m1 m2\n"},
                                              {"run --fail-on visible", "m2\n"},
                                              {"diff old lib --size 32", "m0 m1 m2\n"},
                                              {"diff old lib --size 32 --fail-on visible", "m2\n"}};
    const char *project = one_edit_of_each_rank();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        assert_string_equal(failing_models(project, commands[i][0]), commands[i][1]);
    set_defaults(project, "fail_on: visible", "");
    assert_string_equal(failing_models(project, "run"), "m2\n");
    assert_string_equal(failing_models(project, "run --fail-on data"), "m0 m1 m2\n");
    set_defaults(project, "fail_on: never", "");
    assert_contains(expect(2, project, "pegbar run").err, "subpixel");
}

static void such_passes_are_counted_apart_and_store_nothing(G_GNUC_UNUSED void **state) {
    const char *project = one_edit_of_each_rank();
    const char *goldens = tree_digest(path_in(project, "goldens"));
    const char *printed = expect(0, project, "pegbar run lib/m0 lib/m1 --fail-on visible").out;
    size_t count = js_count(last_summary(project), "below_fail_on");
    assert_in_range(count, 2, last_count(project, "pass") - 1);
    g_autofree char *words = g_strdup_printf("%zu passed with changes below --fail-on", count);
    assert_contains(printed, words);
    assert_contains(read_text(path_in(project, "pegbar-out/summary.md")), words);
    assert_contains(read_text(path_in(project, "pegbar-out/junit.xml")), "below --fail-on");
    assert_null(strstr(read_text(path_in(project, "pegbar-out/junit.xml")), "<failure"));
    expect(0, project, "pegbar run lib/m0 lib/m1 --fail-on visible --skip-unchanged");
    assert_int_equal(js_count(last_summary(project), "below_fail_on"), count);
    assert_string_equal(tree_digest(path_in(project, "goldens")), goldens);
    assert_null(
        strstr(expect(0, project, "pegbar diff old/m1 lib/m1 --fail-on visible").out, "SAME"));
}

static void such_passes_can_be_stored(G_GNUC_UNUSED void **state) {
    const char *project = one_edit_of_each_rank();
    set_defaults(project, "fail_on: visible", "expected: [{match: '*m1*:*'}]");
    expect(0, project, "pegbar run lib/m0 && pegbar accept && pegbar run lib/m0 --fail-on data");
    expect(0, project, "pegbar run --update");
    set_defaults(project, "fail_on: data", "");
    assert_string_equal(failing_models(project, "run"), "m1\n");
    expect(0, project, "pegbar run --update --fail-on visible && pegbar run");
}

static void what_was_not_compared_always_fails(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    expect(1, project, "pegbar run --fail-on visible");
    expect(0, project, "pegbar accept");
    expect(1, project, "pegbar run --fail-on visible --size 16");
    expect(0, project, "mv lib/m0 lib/moved && pegbar run --fail-on subpixel");
    assert_int_equal(js_count(last_summary(project), "below_fail_on"), 1);
}

static void accept_takes_the_cases_with_nothing_worse(G_GNUC_UNUSED void **state) {
    const char *project = one_edit_of_each_rank();
    expect(0, project, "pegbar run; pegbar accept --up-to data");
    assert_string_equal(failing_models(project, "run"), "m1 m2\n");
    assert_contains(expect(0, project, "pegbar accept --up-to subpixel").out, "beyond --up-to");
    assert_string_equal(failing_models(project, "run"), "m2\n");
}

static void diff_takes_a_manifests_tolerances(G_GNUC_UNUSED void **state) {
#define LOOSE "tolerance: {vertex: 1, channel: 255}"
    static const char *const manifests[][2] = {
        {"{defaults: {" LOOSE "}, suites: [{models: elsewhere}]}", "m0\n"},
        {"suites: [{models: lib/m1, " LOOSE "}]", "m0\n"},
        {"suites: [{models: old, " LOOSE "}]", "m0\n"},
        {"suites: [{models: lib, exclude: lib/m1, " LOOSE "}]", "m0 m1\n"},
        {"suites: [{models: lib}, {models: old, " LOOSE "}]", "m0 m1\n"},
        {"suites: [{models: lib/m0, fail_on: subpixel}]", "m1\n"}};
    const char *project = one_edit_of_each_rank();
    expect(0, project, "rm -r lib/m2 old/m2");
    for (size_t i = 0; i < G_N_ELEMENTS(manifests); i++) {
        write_text(path_in(project, "pegbar.yaml"), manifests[i][0]);
        assert_string_equal(
            failing_models(project, "diff old lib --size 32 --manifest pegbar.yaml"),
            manifests[i][1]);
    }
    assert_contains(expect(2, project, "pegbar diff old lib --manifest no.yaml").err, "no.yaml");
}

// The square is 40 pixels wide, in a frame of 10,000. Moved by one, it changes 40 on either side,
// and the gradient within changes by less than `channel`.
static void pixels_may_be_a_share_of_what_is_drawn(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *defaults, *suite;
        int status;
    } LIMITS[] = {{"0", "0", 1},  {"0", "5%", 0},  {"0", "4.9 %", 1},
                  {"5%", "1", 1}, {"80", "1%", 1}, {"0", "101%", 2}};
    const char *project = library_project(1);
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS); i++) {
        g_autofree char *text = g_strdup_printf(
            "defaults: {size: 100, check: pixels, background: transparent,\n"
            "  tolerance: {channel: 254, pixels: %s}}\n"
            "suites: [{models: lib, tolerance: {pixels: %s}, cases: [{set: {Slide: 1}}]}]",
            LIMITS[i].defaults, LIMITS[i].suite);
        write_text(path_in(project, "pegbar.yaml"), text);
        if (i == 0) {
            expect(0, project, "pegbar run --update");
            write_small_model(path_in(project, "lib/m0"), "m0", "m0", 0.22F);
        }
        expect(LIMITS[i].status, project, "pegbar run");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_fails_what_is_at_least_so_plain),
        cmocka_unit_test(such_passes_are_counted_apart_and_store_nothing),
        cmocka_unit_test(such_passes_can_be_stored),
        cmocka_unit_test(what_was_not_compared_always_fails),
        cmocka_unit_test(accept_takes_the_cases_with_nothing_worse),
        cmocka_unit_test(diff_takes_a_manifests_tolerances),
        cmocka_unit_test(pixels_may_be_a_share_of_what_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
