// `pegbar sheet -o index.html`: its files, and its pages in headless Chromium.
#include "support/browser.h"
#include "support/library.h"

#define HOSTILE "<!--<script><marquee><img src=x onerror=alert(1)> '\"#%é"
#define SMALL "--size 32 --fps 2"

static json_object *visit(const char *folder, const char *name) {
    g_autofree char *call = g_strdup_printf("new CatalogueDriver().run('%s')", name);
    return browser_visit(folder, "1280,900", "catalogue.js", call);
}

static const char *mixed_project(void) {
    const char *project = puppet_project();
    write_small_model(path_in(project, "lib/a</script>"), HOSTILE, "Square", 0.1F);
    write_small_model(path_in(project, "lib/named"), "model", "Square", 0.1F);
    copy_tree(source_path("cases/jmx"), path_in(project, "game"));
    edit_text(path_in(project, "lib/puppet/puppet.model3.json"), "\"Name\": \"pout\"",
              "\"Name\": \"</script><marquee>\\u001b\"");
    write_text(path_in(project, "pegbar.yaml"),
               "suites: [{models: [lib, game/Data/res/made/walker.bsr]}]\n");
    return project;
}

static void the_site_works_from_disk_and_keeps_names_as_text(G_GNUC_UNUSED void **state) {
    const char *project = mixed_project();
    write_text(path_in(project, "lib/zero.model3.json"), "{");
    expect(1, project, "pegbar sheet " SMALL " --title '</script><marquee>' -o site/index.html");
    const char *moved = path_in(scratch_folder(), "shop");
    copy_tree(path_in(project, "site"), moved);
    json_object *seen = visit(moved, "browse");
    assert_string_equal(js_text(seen, "title"), "</script><marquee>|</script><marquee>");
    assert_string_equal(js_text(seen, "cards"), "walker|" HOSTILE "|named|puppet|zero");
    assert_string_equal(js_text(seen, "broken"), "Cannot be drawn");
    assert_string_equal(js_text(seen, "stills"), "32 32 32 32");
    assert_string_equal(js_text(seen, "filtered"), "walker 1 of 5 models");
    assert_string_equal(js_text(seen, "nothing_found"), "No model matches.");
    assert_string_equal(js_text(seen, "found"), "2 expressions|1 motion #q=PUPPET+live2d");
    assert_string_equal(js_text(seen, "hovered"), "32 1");
    assert_string_equal(js_text(seen, "focused"), "32");
    const char *const nothing[] = {"films_at_first", "left", "injected"};
    for (size_t i = 0; i < G_N_ELEMENTS(nothing); i++)
        assert_string_equal(js_line(js_get(seen, nothing[i])), "0");

    g_auto(GStrv) links = g_strsplit(js_text(seen, "links"), " ", -1);
    for (size_t i = 0; links[i]; i++)
        assert_true(g_file_test(path_in(moved, "%s", links[i]), G_FILE_TEST_IS_REGULAR));
    g_autofree char *folder = g_path_get_dirname(path_in(moved, "%s", links[3]));
    seen = visit(folder, "study");
    assert_string_equal(js_text(seen, "title"), "puppet|puppet");
    assert_string_equal(js_text(seen, "captions"),
                        "Face|Bust|happy|</script><marquee>\\x1B|idle4.0 s");
    assert_contains(js_text(seen, "facts"), " pixels|1024 × 1024|");
    assert_string_equal(js_text(seen, "home"), "../../index.html");
    assert_string_equal(js_text(seen, "main"), "64");
    assert_string_equal(js_text(seen, "film"), "24");
    assert_string_equal(js_line(js_get(seen, "injected")), "0");
}

static void pictures_out_of_sight_are_not_loaded(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    write_library(path_in(project, "lib"), 100, 0);
    expect(0, project, "pegbar sheet lib --size 4 -o site/index.html");
    json_object *seen = visit(path_in(project, "site"), "skim");
    assert_string_equal(js_text(seen, "count"), "100 models");
    assert_int_equal(js_count(seen, "cards"), 96);
    size_t in_sight = js_count(seen, "in_sight");
    assert_in_range(in_sight, 5, 25);
    // The next row may be close enough.
    assert_in_range(js_count(seen, "loaded"), in_sight, in_sight + 6);
}

// Runs the command, and returns the models whose pictures it wrote.
static const char *redrawn(int status, const char *project, const char *options) {
    shell(project, "find site -type f -exec touch -d 2001-01-01 {} +");
    expect(status, project, "pegbar sheet " SMALL " %s -o site/index.html", options);
    return expect(0, project,
                  "find site -name '*.webp' -newermt 2002-01-01 | cut -d/ -f3 | "
                  "sed -E 's/-[0-9a-f]{10}$//; s/^_.*/hostile/' | sort -u | xargs")
        .out;
}

static void a_second_run_redraws_only_what_changed(G_GNUC_UNUSED void **state) {
    const char *project = mixed_project();
    const char *site = path_in(project, "site");
    assert_string_equal(redrawn(0, project, "-j 1"), "hostile model puppet walker\n");
    const char *first = tree_digest(site);
    assert_string_equal(redrawn(0, project, ""), "\n");
    assert_string_equal(tree_digest(site), first);
    assert_int_equal(shell(project, "grep -rF '%s' site", project).status, 1);
    assert_string_equal(
        expect(0, project, "find site -type f | sed 's/.*[.]//' | sort -u | xargs").out,
        "css html js pegbar txt webp\n");

    expect(0, project, "rm site/*/walker*/card.webp && touch lib/puppet/*");
    assert_string_equal(redrawn(0, project, "-j 3"), "walker\n");
    assert_string_equal(tree_digest(site), first);
    const char *motion = path_in(project, "lib/puppet/motions/idle.motion3.json");
    edit_text(motion, "\"Duration\": 4", "\"Duration\": 3");
    expect(0, project, "cd game/Data/prim/mtrl/made && cp green.ddj blue.ddj");
    assert_string_equal(redrawn(0, project, ""), "puppet walker\n");

    remove_tree(path_in(project, "lib/named"));
    write_text(motion, "{");
    assert_string_equal(redrawn(1, project, ""), "puppet\n");
    assert_string_equal(redrawn(1, project, ""), "puppet\n");
    assert_string_equal(expect(0, project, "find site -name 'model-*' -o -name 'motion-idle*'").out,
                        "");
    assert_string_equal(redrawn(1, project, "--quality 10"), "hostile puppet walker\n");
}

static void other_peoples_files_are_left_alone(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    write_text(path_in(project, "index-files/notes-0123456789/a.txt"), "mine");
    const char *before = tree_digest(project);
    assert_contains(expect(2, project, "pegbar sheet lib -o index.html").err, "holds other files");
    assert_string_equal(tree_digest(project), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_site_works_from_disk_and_keeps_names_as_text),
        cmocka_unit_test(pictures_out_of_sight_are_not_loaded),
        cmocka_unit_test(a_second_run_redraws_only_what_changed),
        cmocka_unit_test(other_peoples_files_are_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
