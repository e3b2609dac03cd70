// The recipes of docs/ci.md as they are printed, with Git and Git LFS against a local remote.
#include "support/library.h"
#include "support/program.h"

#define CLONE "GIT_LFS_SKIP_SMUDGE=1 git clone -q"
// But for the files that name others.
#define FETCHED "git lfs ls-files | grep ' \\* ' | grep -vE '[.](bsr|bmt|efp|txt)$'"

static const char *const names[] = {"Haru, winter [v2]", "a b", "plain", "ハル #1*"};
static const char *home, *author, *remote;

static const char *recipe(const char *heading, const char *choice) {
    return expect(0, source_path("."), "tests/support/recipe docs/ci.md '%s' %s", heading, choice)
        .out;
}

static void write_model(const char *project, const char *name, float size) {
    write_small_model(path_in(project, "assets/%s", name), "model", name, size);
}

// On main, everything but JSON is in Git LFS. The branch "edit" changes the first model, and has
// accepted that. Since then main has changed the second.
static int make_remote(G_GNUC_UNUSED void **state) {
    home = scratch_folder();
    g_setenv("HOME", home, TRUE);
    g_setenv("GIT_CONFIG_NOSYSTEM", "1", TRUE);
    g_unsetenv("XDG_CONFIG_HOME");
    author = path_in(home, "author");
    g_autofree char *url = g_strconcat("file://", home, "/remote.git", NULL);
    remote = g_intern_string(url);
    expect(
        0, home,
        "git config --global user.name Test && git config --global user.email test@example.org && "
        "git config --global init.defaultBranch main && git init -q --bare remote.git && git init "
        "-q author");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        write_model(author, names[i], 0.2F);
    copy_tree(source_path("cases/jmx"), path_in(author, "assets/game"));
    expect(0, author,
           "rm assets/game/Data/res/made/[a-r]*.bsr assets/game/Data/res/made/[t-z]*.bsr && rm -r "
           "assets/game/Data/compound && "
           "echo '*.* filter=lfs -text\n*.json !filter\n*.yaml !filter\n.git* !filter' "
           ">.gitattributes");
    expect(0, author, "%s", recipe("Git", ""));
    expect(0, author,
           "git add . && git commit -qm attributes && git remote add origin '%s' && git push -qu "
           "origin main && git switch -qc edit",
           remote);
    write_model(author, names[0], 0.3F);
    expect(0, author,
           "pegbar run assets --update && git add . && git commit -qm edit && git push -q origin "
           "edit && git switch -q main");
    write_model(author, names[1], 0.35F);
    expect(0, author,
           "pegbar run assets --update && git add . && git commit -qm later && git push -q");
    return 0;
}

static const char *clone_of(const char *options) {
    const char *folder = path_in(scratch_folder(), "game");
    expect(0, home, CLONE " %s '%s' '%s'", options, remote, folder);
    return folder;
}

// The models with rows in an output folder, and with any outcome but these, each on a line.
static const char *models_in(const char *project, const char *out, const char *left_out) {
    const json_object *rows = read_rows(path_in(project, "%s", out));
    g_autoptr(GString) keys = g_string_new(NULL);
    for (size_t i = 0; i < js_length(rows); i++) {
        const json_object *row = js_at(rows, i);
        g_autofree char *folder = g_path_get_dirname(js_text(row, "model"));
        g_autofree char *line = g_strconcat(folder, "\n", NULL);
        if (!strstr(left_out, js_text(row, "outcome")) && !g_str_has_suffix(keys->str, line))
            g_string_append(keys, line);
    }
    return kept_text(keys->str);
}

static void expect_reviewed(const char *project) {
    assert_string_equal(models_in(project, "review", ""), "Haru, winter [v2]\n");
    assert_string_equal(models_in(project, "review", "pass error skipped"), "Haru, winter [v2]\n");
    assert_string_equal(models_in(project, "pegbar-out", ""), "Haru, winter [v2]\n");
    assert_true(last_count(project, "pass") > 0);
    // Nothing of the other models was fetched.
    expect(1, project, FETCHED " | grep -vi haru");
}

static void init_puts_goldens_in_lfs_and_keeps_what_is_there(G_GNUC_UNUSED void **state) {
    assert_string_equal(expect(0, author,
                               "git lfs ls-files -n | grep -E '^assets/goldens/.*(png|zst)$' | sed "
                               "'s/.*[.]//' | sort -u")
                            .out,
                        "png\nzst\n");
    expect(1, author, "git ls-files | grep -e pegbar-lock -e pegbar-out");
    expect(0, author,
           "sed -n '/^```gitattributes/,/^```$/{/^```/!p}' '%s' | cmp - assets/.gitattributes",
           source_path("docs/ci.md"));

    const char *project = puppet_project();
    write_text(path_in(project, ".gitattributes"), "/goldens/** -text\r\n*.psd binary");
    expect(0, project,
           "mkdir \"it's\" && pegbar init . --root \"it's\" && grep -qx \"  root: 'it''s'\" "
           "pegbar.yaml");
    assert_true(g_str_has_prefix(read_text(path_in(project, ".gitattributes")),
                                 "/goldens/** -text\r\n*.psd binary\r\n/goldens/**/*.png"));
}

static void a_pull_request_is_shown_and_checked(G_GNUC_UNUSED void **state) {
    const char *project = clone_of("-b edit");
    expect(0, project, "%s", recipe("Pull requests", ""));
    expect_reviewed(project);
    assert_string_equal(expect(0, project, "git status --short").out, "");
}

static void a_pull_request_without_models_fetches_nothing(G_GNUC_UNUSED void **state) {
    const char *project = clone_of("");
    expect(0, project, "echo words >notes.json && git add . && git commit -qm notes");
    expect(0, project, "%s", recipe("Pull requests", ""));
    expect(0, project, "pegbar diff assets --base origin/main");
    expect(1, project, FETCHED);
}

static void the_nightly_job_runs(G_GNUC_UNUSED void **state) {
    const char *project = clone_of("");
    g_autoptr(GString) line = g_string_new(recipe("Every night", ""));
    assert_int_equal(g_string_replace(line, "/srv/game", project, 0), 1);
    expect(0, home, "%s", line->str);
    assert_contains(models_in(project, "pegbar-out", ""), "game/data/res/made\n");
}

static void the_github_workflow_runs(G_GNUC_UNUSED void **state) {
    const char *project = clone_of("-b edit");
    // In place of the second checkout: this pegbar is built already.
    const char *runner = "mkdir pegbar-source && ln -s /bin/true pegbar-source/dev\n"
                         "export RUNNER_TEMP=$(mktemp -dp ..) GITHUB_PATH=../path "
                         "GITHUB_STEP_SUMMARY=../summary GITHUB_BASE_REF=main";
    expect(0, project, "%s\n%s", runner, recipe("GitHub Actions", "pull_request"));
    expect_reviewed(project);
    assert_contains(read_text(path_in(project, "../summary")), "winter");
    write_model(project, names[2], 0.1F);
    expect(1, project, "%s\n%s", runner, recipe("GitHub Actions", "schedule"));
    assert_string_equal(models_in(project, "pegbar-out", "pass skipped"), "plain\n");
}

static void the_gitlab_jobs_run(G_GNUC_UNUSED void **state) {
    const char *project = clone_of("-b edit");
    expect(0, project,
           "export GIT_LFS_SKIP_SMUDGE=1 CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse HEAD~)\n%s",
           recipe("GitLab CI", "review"));
    expect_reviewed(project);
    for (int shard = 1; shard <= 4; shard++)
        expect(0, project, "export GIT_LFS_SKIP_SMUDGE=1 CI_NODE_INDEX=%d CI_NODE_TOTAL=4\n%s",
               shard, recipe("GitLab CI", "shard"));
    expect(0, project, "%s", recipe("GitLab CI", "report"));
    assert_contains(models_in(project, "pegbar-out", ""), "plain\n");
}

static void a_shallow_clone_is_told_what_to_do(G_GNUC_UNUSED void **state) {
    const char *project = clone_of("-b edit --depth 1");
    assert_contains(expect(2, project, "pegbar diff assets --base origin/main").err, "shallow");
    g_auto(GStrv) parts =
        g_strsplit(expect(2, project, "pegbar run assets --changed-since origin/main").err, "`", 3);
    expect(0, project,
           "%s && pegbar list assets --files --changed-since origin/main | grep -q Haru", parts[1]);
    assert_contains(expect(2, project, "pegbar run assets --changed-since mian").err,
                    "no such revision");
    assert_contains(expect(2, puppet_project(), "pegbar run lib --changed-since HEAD").err,
                    "no Git repository");
}

static void uncommitted_work_of_every_kind_counts(G_GNUC_UNUSED void **state) {
    const char *project = clone_of("");
    expect(0, project,
           "pegbar pull assets && rm -r 'assets/a b' && mv assets/plain assets/moved && ln -s "
           "game/assets ../link");
    write_model(project, "fresh", 0.25F);
    write_model(project, names[3], 0.25F);
    const char *const places[][2] = {{".", "assets"}, {"assets/fresh", ""}, {"..", "link"}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        const char *folder = path_in(project, "%s", places[i][0]);
        expect(1, folder, "pegbar diff %s --base HEAD --out '%s/../d'", places[i][1], project);
        assert_string_equal(models_in(project, "../d", "pass skipped error"),
                            "a b\nfresh\nmoved\nハル #1*\n");
        expect(1, folder, "pegbar run %s --changed-since HEAD --out '%s/../r'", places[i][1],
               project);
        assert_string_equal(models_in(project, "../r", ""), "a b\nfresh\nmoved\nハル #1*\n");
    }
    expect(1, project, "pegbar diff assets/fresh --base HEAD");
    assert_string_equal(models_in(project, "pegbar-out", ""), "fresh\n");
    expect(1, project,
           "rm assets/pegbar.yaml && pegbar diff assets/fresh/*.model3.json --base HEAD");
    assert_string_equal(models_in(project, "pegbar-out", "error"), ".\n");
}

static void the_manifest_holds_for_both_sides(G_GNUC_UNUSED void **state) {
    const char *project = clone_of("-b edit");
    write_text(
        path_in(project, "assets/pegbar.yaml"),
        "suites: [{models: [Haru*, plain], size: 32, cases: [{name: far, set: {Slide: 1}}]}]");
    expect(0, project, "pegbar pull assets && git add -u");
    const char *before = tree_digest(path_in(project, "assets"));
    const char *said =
        expect(1, project, "cp .git/index ../index && pegbar diff assets --base origin/main").out;
    assert_contains(said, "pegbar.yaml changed too");
    assert_contains(said, "the last commit that HEAD shares with origin/main");
    assert_string_equal(cases_with(last_rows(project), "changed"), "far");
    assert_string_equal(cases_with(last_rows(project), "pass"), "far");
    assert_string_equal(tree_digest(path_in(project, "assets")), before);
    expect(0, project, "cmp .git/index ../index");
}

static void what_git_does_not_keep_is_checked_but_not_compared(G_GNUC_UNUSED void **state) {
    const char *project = clone_of("");
    write_model(project, "made", 0.2F);
    write_model(project, "../../far", 0.2F);
    write_model(project, "fresh", 0.2F);
    expect(0, project,
           "pegbar pull assets && ln -s ../../far assets/far && touch assets/fresh/x.tmp && printf "
           "'/assets/made\\n*.tmp\\n' >>.git/info/exclude && git add assets/far && git commit -qm "
           "link");
    expect(1, project, "pegbar run assets --changed-since HEAD");
    assert_string_equal(models_in(project, "pegbar-out", ""), "far\nfresh\nmade\n");
    assert_contains(expect(1, project, "pegbar diff assets --base HEAD").out,
                    "Git does not keep 2 models");
    assert_string_equal(models_in(project, "pegbar-out", ""), "fresh\n");
}

static void a_submodule_is_compared_at_its_own_commit(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    expect(0, project,
           "git init -q && git -c protocol.file.allow=always submodule -q add '%s' art && git "
           "commit -qm art && git -C art checkout -q origin/edit && git -C art merge -q --no-edit "
           "origin/main && git commit -qam newer",
           remote);
    expect(1, project,
           "echo 'suites: [{models: art, size: 32}]' >pegbar.yaml && pegbar diff --base HEAD~");
    assert_string_equal(models_in(project, "pegbar-out", "pass skipped"),
                        "art/assets/Haru, winter [v2]\n");
}

// More than fits in one argument of a command.
static void thousands_of_files_are_fetched(G_GNUC_UNUSED void **state) {
    const char *project = clone_of("");
    expect(0, project,
           "(cd assets/goldens/plain/* && set -- rest*.png && tee $(seq -f %%0230g.png 600) <$1 "
           ">/dev/null) && git add . && git commit -qm many && pegbar pull assets/plain");
    expect(1, project, "grep -rlq git-lfs assets/goldens/plain assets/plain");
}

// Its files name each other, so they come from Git LFS in several rounds.
static void a_shared_file_brings_in_the_models_that_use_it(G_GNUC_UNUSED void **state) {
    const char *project = clone_of("");
    expect(0, project,
           "git lfs pull --include '*.ddj' && set -- $(find assets/game -name '*.ddj' | sort) && "
           "cp $1 ../first && while [ $2 ]; do cp $2 $1; shift; done && cp ../first $1 && git "
           "commit -qam textures");
    // Until then nobody can tell which models use it, and that must not pass for none.
    assert_contains(expect(1, project, "pegbar run assets --changed-since origin/main").out,
                    "Git LFS pointer");
    expect(0, project, "pegbar pull assets --changed-since origin/main");
    expect(1, project, "pegbar diff assets --base origin/main");
    assert_string_equal(models_in(project, "pegbar-out", "pass skipped"),
                        "game/data/res/made\ngame/particles/made\n");
    assert_int_equal(last_count(project, "error"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(init_puts_goldens_in_lfs_and_keeps_what_is_there),
        cmocka_unit_test(a_pull_request_is_shown_and_checked),
        cmocka_unit_test(a_pull_request_without_models_fetches_nothing),
        cmocka_unit_test(the_nightly_job_runs),
        cmocka_unit_test(the_github_workflow_runs),
        cmocka_unit_test(the_gitlab_jobs_run),
        cmocka_unit_test(a_shallow_clone_is_told_what_to_do),
        cmocka_unit_test(uncommitted_work_of_every_kind_counts),
        cmocka_unit_test(the_manifest_holds_for_both_sides),
        cmocka_unit_test(what_git_does_not_keep_is_checked_but_not_compared),
        cmocka_unit_test(a_submodule_is_compared_at_its_own_commit),
        cmocka_unit_test(thousands_of_files_are_fetched),
        cmocka_unit_test(a_shared_file_brings_in_the_models_that_use_it),
    };
    return cmocka_run_group_tests(tests, make_remote, NULL);
}
