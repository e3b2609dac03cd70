// What the README and the manual show must be what happens.
#include "support/program.h"
#include "support/puppet/puppet.h"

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

    g_autoptr(moc_rig) rig = puppet_rig();
    moc_node *warp = moc_find_node(rig, MOC_NODE_WARP, "FeaturesTurn");
    for (size_t i = 0; i < warp->point_count; i++)
        warp->forms[5].points[i][0] += 3.1F;
    moc_rig_save(rig, path_in(project, "assets/puppet/puppet.moc3"));
    assert_string_equal(without_run_id(expect(1, project, "pegbar run assets").out),
                        without_run_id(blocks("README.md", "text")));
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

static void every_link_leads_to_a_file(G_GNUC_UNUSED void **state) {
    assert_string_equal(
        expect(0, source_path("."),
               "grep -roP '\\]\\(\\K[^)#:]+(?=[)#])' README.md docs --include='*.md' | "
               "while IFS=: read -r page link; do [ -e \"$(dirname $page)/$link\" ] || echo $page "
               "$link; done")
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
        cmocka_unit_test(the_example_manifest_runs),
        cmocka_unit_test(every_link_leads_to_a_file),
        cmocka_unit_test(every_option_is_in_the_manual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
