// What the README and the manual show must be what happens.
#include "support/program.h"

// The lines of a page's fenced blocks in this language.
static const char *blocks(const char *page, const char *language) {
    return expect(0, source_path("."), "sed -n '/^```%s$/,/^```$/{/^```/!p}' %s", language, page)
        .out;
}

// It is a digest of every field of every row.
static const char *without_run_id(const char *text) {
    g_autoptr(GRegex) id = g_regex_new("--run [0-9a-f]{10}", 0, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(id, text, -1, 0, "--run ID", 0, NULL);
    return kept_text(plain);
}

static void the_readme_commands_give_the_failure_that_it_shows(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    copy_tree(source_path("cases/puppet"), path_in(project, "assets/puppet"));
    g_auto(GStrv) lines = g_strsplit(blocks("README.md", "sh"), "\n", -1);
    for (size_t i = 0; lines[i]; i++) {
        // CI runs those themselves.
        if (g_str_has_prefix(lines[i], "./dev "))
            expect(0, source_path("."), "set -- %s\ngrep -qx \"./dev $2\" .ci/run", lines[i]);
        else
            expect(0, project, "%s", lines[i]);
    }
    assert_true(last_count(project, "pass") > 5);

    expect(0, project, "'%s/tests/tools_reexport_puppet' assets/puppet", BINARY_DIR);
    assert_string_equal(without_run_id(expect(1, project, "pegbar run assets").out),
                        without_run_id(blocks("README.md", "text")));
}

// Runs a page's `sh` blocks in turn, starting in a clone of pegbar, and returns the folder above
// that. A `text` block is how the output before it ends. Only a block that it shows failing may
// fail.
static const char *follow(const char *page, const char *prelude) {
    const char *home = scratch_folder();
    copy_tree(source_path("cases"), path_in(home, "pegbar/cases"));
    // This pegbar is built already.
    expect(0, home, "ln -s /bin/true pegbar/dev && echo \"$PWD/pegbar\" >place");
    write_text(path_in(home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.org\n");
    g_auto(GStrv) parts = g_strsplit(read_text(source_path("%s", page)), "\n```", -1);
    for (size_t i = 1; i + 1 < g_strv_length(parts); i += 2) {
        if (!g_str_has_prefix(parts[i], "sh\n"))
            continue;
        bool has_output = parts[i + 2] && g_str_has_prefix(parts[i + 2], "text\n");
        const char *shown = has_output ? without_run_id(parts[i + 2] + strlen("text\n")) : "";
        program_result result =
            expect(strstr(shown, "FAILED") || strstr(shown, "DIFFERENT"), home,
                   "export HOME=$PWD GIT_CONFIG_NOSYSTEM=1; unset XDG_CONFIG_HOME\n"
                   "cd \"$(cat place)\"; trap 'pwd >~/place' EXIT; set -e\n%s\n%s",
                   prelude, parts[i] + strlen("sh\n"));
        g_autofree char *printed = g_strchomp(g_strdup(without_run_id(result.out)));
        if (!g_str_has_suffix(printed, shown))
            fail_msg("%s shows:\n%s\nbut the output is:\n%s", page, shown, printed);
    }
    return home;
}

static void the_tutorial_leads_to_a_reviewed_change(G_GNUC_UNUSED void **state) {
    const char *home = follow("docs/tutorial.md", "");
    assert_string_equal(cases_with(read_rows(path_in(home, "game-ci/review")), "changed"),
                        "expression/pout");
    assert_string_equal(expect(0, path_in(home, "game"), "git status --short").out, "");
    expect(0, path_in(home, "game"), "git lfs ls-files | grep -q goldens");
}

static void the_recipes_for_thumbnails_make_pictures(G_GNUC_UNUSED void **state) {
    // At its own size and rate, the catalogue would take most of this program's time.
    const char *home = follow("docs/recipes/thumbnails.md",
                              "pegbar() { case $* in *.html) set -- \"$@\" --size 48 --fps 2;; "
                              "esac; command pegbar \"$@\"; }");
    expect(0, path_in(home, "shop"),
           "ls library.png puppet.png avatar.png faces.png thumbnails/walker-*.png "
           "stickers/*-pout.png && grep -q ANIM idle.webp && grep -q sword site/index.html");
}

static void the_recipes_for_profiling_make_profiles(G_GNUC_UNUSED void **state) {
    // Samples are brief, and the baseline so slow that no busy machine can fail it.
    const char *home =
        follow("docs/recipes/profiling.md",
               "pegbar() { [ $1 != profile ] || set -- \"$@\" --seconds 0.01 --repeats 1; "
               "command pegbar \"$@\"; }\n"
               "if [ -e baseline.json ]; then\n"
               "sed -i 's/\"median_ns\": [^,]*/\"median_ns\": 1e12/' baseline.json\n"
               "ln -sf " STAND_IN_CORE " libLive2DCubismCore.so; fi");
    assert_contains(read_text(path_in(home, "lab/profile.html")), "FeaturesTurn");
    assert_contains(read_text(path_in(home, "lab/library.csv")), "walker.bsr\",\"motion");
    assert_contains(read_text(path_in(home, "lab/trace.json")), "pixels");
}

static void the_example_manifest_runs(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    copy_tree(source_path("cases/puppet"), path_in(project, "assets/puppet"));
    copy_tree(source_path("cases/jmx"), path_in(project, "game"));
    write_text(path_in(project, "pegbar.yaml"), blocks("docs/manifest.md", "yaml"));
    expect(0, project, "pegbar run --update --size 16");
    find_row(last_rows(project), "puppet", "grid/ParamAngleX,ParamAngleY");
    assert_true(js_is(find_row(last_rows(project), "walker", "walk"), "outcome", "updated"));
}

// GitHub's anchor for a heading is in lower case, without punctuation, and with hyphens for spaces.
static void every_link_leads_to_a_file_and_a_heading(G_GNUC_UNUSED void **state) {
    assert_string_equal(
        expect(0, source_path("."),
               "grep -roP '\\]\\(\\K[^):]+(?=\\))' *.md docs --include='*.md' | "
               "while IFS=':#' read -r page file anchor; do\n"
               "to=${file:+$(dirname $page)/$file}; to=${to:-$page}\n"
               "[ -e $to ] && { [ -z \"$anchor\" ] || sed -n 's/^##* //p' $to | tr 'A-Z ' a-z- | "
               "tr -cd 'a-z0-9_\\n-' | grep -qxe $anchor; } || echo $page $file $anchor; done")
            .out,
        "");
}

static void every_option_is_in_the_manual(G_GNUC_UNUSED void **state) {
    assert_string_equal(
        expect(0, source_path("."),
               "for command in $(pegbar --help | grep -oP '^  \\K[a-z]+(?=  )'); do pegbar "
               "$command --help; done | "
               "grep -oP '^  (-., )?\\K--[a-z-]+' | sort -u | "
               "while read -r option; do grep -rqe $option docs || echo $option; done")
            .out,
        "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readme_commands_give_the_failure_that_it_shows),
        cmocka_unit_test(the_tutorial_leads_to_a_reviewed_change),
        cmocka_unit_test(the_recipes_for_thumbnails_make_pictures),
        cmocka_unit_test(the_recipes_for_profiling_make_profiles),
        cmocka_unit_test(the_example_manifest_runs),
        cmocka_unit_test(every_link_leads_to_a_file_and_a_heading),
        cmocka_unit_test(every_option_is_in_the_manual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
