// No output replaces an input, and links, devices and pipes are written through.
#include "support/program.h"

#define PUPPET "lib/puppet/puppet.model3.json"
#define PROFILE "profile lib --seconds 0 --repeats 1 --workload sweep -j 1"

// Each command, and a file that it then writes.
static const char *const writers[][2] = {
    {"run --filter '*:rest' --trace out/t.json", "out/t.json"},
    {"render " PUPPET " --size 8 -o out/a.png", "out/a.png"},
    {"render " PUPPET " --size 8 -o out/a.webp", "out/a.webp"},
    {"render " PUPPET " --size 8 --frames 2 -o out", "out/0001.png"},
    {"dump " PUPPET " -o out", "out/vertices.npy"},
    {"dump " PUPPET " -o out", "out/legend.json"},
    {"sheet lib --library --size 16 -o out/s.png", "out/s.png"},
    {"sheet lib --thumbnails --size 16 -o out", "out/puppet-6516b54a80.png"},
    {PROFILE " --csv out/p.csv", "out/p.csv"},
    {PROFILE " --html out/p.html", "out/p.html"},
};

static const char *checked_project(void) {
    const char *project = puppet_project();
    expect(0, project, "pegbar init . && pegbar run --filter '*:rest' --update");
    return project;
}

static void no_output_replaces_a_models_file(G_GNUC_UNUSED void **state) {
    const char *project = checked_project();
    const char *before = tree_digest(path_in(project, "lib"));
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        expect(0, project,
               "rm -rf out && mkdir out && ln %s \"$PWD\"/lib/puppet/motions/idle.motion3.json %s",
               i % 2 ? "-s" : "", writers[i][1]);
        assert_contains(expect(2, project, "pegbar %s", writers[i][0]).err, "model's own files");
    }
    assert_string_equal(tree_digest(path_in(project, "lib")), before);
}

static void no_output_replaces_another_input(G_GNUC_UNUSED void **state) {
    static const char *const mistakes[][2] = {
        {"run --trace " PUPPET, "model's own files"},
        {"run --trace pegbar.yaml", "is the manifest"},
        {"run --trace goldens/*/*/*/index.json", "is a golden"},
        {"run --changed-from in/legend.json --trace in/legend.json", "this command reads"},
        {"dump " PUPPET " --poses in/legend.json -o in", "this command reads"},
        {PROFILE " --baseline in/legend.json --csv in/../in/legend.json", "this command reads"},
        {PROFILE " --csv both --html ./both", "two outputs"},
    };
    const char *project = checked_project();
    write_text(path_in(project, "in/legend.json"), "[{}]");
    const char *list = "cat pegbar.yaml in/* goldens/*/*/*/index.json " PUPPET;
    const char *before = expect(0, project, "%s", list).out;
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++)
        assert_contains(expect(2, project, "pegbar %s", mistakes[i][0]).err, mistakes[i][1]);
    assert_string_equal(expect(0, project, "%s", list).out, before);
}

static void links_and_pipes_are_written_through(G_GNUC_UNUSED void **state) {
    const char *project = checked_project();
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        const char *command = writers[i][0];
        const char *file = writers[i][1];
        // The first time, the link leads to nothing yet.
        expect(0, project, "rm -rf out target && mkdir out && ln -s ../target %s", file);
        for (int time = 0; time < 2; time++)
            expect(0, project, "pegbar %s && test -L %s -a -s target && : >target", command, file);
        expect(0, project,
               "rm %s && mkfifo %s && { timeout 60 cat %s >target & pegbar %s && wait $!; } && "
               "test -p %s -a -s target",
               file, file, file, command, file);
    }
}

static void standard_output_takes_a_file(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    const char *render = "pegbar render " PUPPET " --size 8";
    expect(0, project, "ln -s /dev/stdout screen && %s -o a.png", render);
    expect(0, project, "%s -o screen | cmp - a.png", render);
    expect(0, project, "cp a.png twice && %s -o screen >>twice && cat a.png a.png | cmp - twice",
           render);
    expect(0, project, "test -L screen");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_output_replaces_a_models_file),
        cmocka_unit_test(no_output_replaces_another_input),
        cmocka_unit_test(links_and_pipes_are_written_through),
        cmocka_unit_test(standard_output_takes_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
