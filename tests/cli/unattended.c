// Long runs: stopping, resuming, narrowing, sharding, and running out of things.
#include "support/library.h"
#include "support/program.h"

#include <fcntl.h>
#include <unistd.h>

// Starts a run, waits for its first rows, and sends it a signal.
#define SIGNAL_RUN(signal, options)                                                                \
    "rm -rf pegbar-out; pegbar run -j 1 " options " & "                                            \
    "until [ -s pegbar-out/results.jsonl ]; do sleep 0.01; done; kill -" signal " $!; wait $!"

// The puppet comes last, and takes long enough for a signal to arrive.
static const char *slow_project(void) {
    const char *project = puppet_project();
    write_library(path_in(project, "lib"), 3, 0.2F);
    write_text(path_in(project, "pegbar.yaml"), "defaults: {size: 32}\nsuites: [{models: lib}, "
                                                "{models: lib/puppet, cases: [{random: 300}]}]");
    return project;
}

static const char *rows_text(const char *project, const char *out) {
    return read_text(path_in(project, "%s/results.jsonl", out));
}

static void a_stopped_run_says_so_and_resumes_to_the_same_result(G_GNUC_UNUSED void **state) {
    const char *project = slow_project();
    expect(0, project, "pegbar run --update --goldens plain --out plain-out");
    assert_contains(expect(2, project, SIGNAL_RUN("TERM", "--update")).out, "incomplete");
    assert_false(js_flag(last_summary(project), "complete"));
    assert_contains(read_text(path_in(project, "pegbar-out/junit.xml")), "the run is incomplete");
    assert_contains(expect(2, project, "pegbar run --update --resume --size 8").err,
                    "cannot be resumed");
    expect(0, project, "pegbar run --update --resume");
    assert_string_equal(rows_text(project, "pegbar-out"), rows_text(project, "plain-out"));
    assert_string_equal(tree_digest(path_in(project, "goldens")),
                        tree_digest(path_in(project, "plain")));

    expect(0, project, "pegbar run --out plain-out");
    expect(137, project, SIGNAL_RUN("KILL", ""));
    expect(0, project,
           "printf '{\"model\": \"cut of' >>pegbar-out/results.jsonl && pegbar run --resume");
    assert_string_equal(rows_text(project, "pegbar-out"), rows_text(project, "plain-out"));
    // That run has finished, and says nothing of today's files.
    expect(1, project, ": >lib/m0/rig.moc3 && pegbar run --resume");
}

static void a_model_that_keeps_killing_the_run_becomes_an_error(G_GNUC_UNUSED void **state) {
    const char *project = library_project(3);
    expect(0, project, "pegbar run --update && pegbar run");
    const char *die =
        "sed -i '/m1/d' pegbar-out/results.jsonl pegbar-out/models.jsonl; for i in $(seq %d); do "
        "echo '{\"model\":\"lib/m1/m1.model3.json\",\"state\":\"started\"}'; done "
        ">>pegbar-out/models.jsonl; sed -i '/complete/s/true/false/' pegbar-out/run.json; "
        "pegbar run --resume";
    expect(0, project, die, 2);
    assert_contains(expect(1, project, die, 3).out, "the run died 3 times");
    assert_int_equal(last_count(project, "pass"), 14);
}

static void failed_repeats_only_the_failures(G_GNUC_UNUSED void **state) {
    const char *project = library_project(3);
    expect(2, project, "pegbar run --failed");
    expect(0, project, "pegbar run --update && mv lib/m2/rig.moc3 kept");
    write_small_model(path_in(project, "lib/m1"), "m1", "m1", 0.3F);
    expect(1, project, "pegbar run; mv kept lib/m2/rig.moc3; pegbar run --failed");
    assert_string_equal(cases_with(last_rows(project), "changed"), "extremes keys values");
    assert_int_equal(last_count(project, "pass"), 7);
    expect(0, project, "pegbar accept && pegbar run --failed");
    assert_int_equal(last_count(project, "pass"), 3);
    expect(0, project, "pegbar run --failed");
}

static void only_what_is_as_it_was_is_skipped(G_GNUC_UNUSED void **state) {
    const char *project = library_project(4);
    expect(0, project,
           "pegbar run --update && touch lib/*/* && pegbar run --skip-unchanged && pegbar run "
           "--skip-unchanged");
    assert_int_equal(last_count(project, "skipped"), 28);
    expect(0, project, "echo >>lib/m0/m0.model3.json; rm goldens/lib/m1/*/rest.*");
    write_small_model(path_in(project, "lib/m2"), "m2", "m2", 0.3F);
    expect(1, project, "pegbar run --skip-unchanged");
    assert_int_equal(last_count(project, "skipped"), 7);
    expect(1, project, "pegbar run --skip-unchanged");
    assert_int_equal(last_count(project, "skipped"), 14);
    expect(1, project, "pegbar run --skip-unchanged --size 8");
    assert_int_equal(last_count(project, "skipped"), 0);
}

static void a_model_that_was_written_to_in_mid_run_is_not_skipped(G_GNUC_UNUSED void **state) {
    const char *project = slow_project();
    expect(0, project, "pegbar run --update && pegbar run --skip-unchanged");
    size_t cases = last_count(project, "skipped");
    expect(0, project,
           "rm -r pegbar-out; while :; do touch lib/puppet/*.png; done & "
           "pegbar run -j 1; status=$?; kill $!; wait; exit $status");
    expect(0, project, "pegbar run --skip-unchanged");
    assert_int_equal(last_count(project, "skipped"), 21);
    assert_int_equal(last_count(project, "pass"), cases - 21);
    assert_true(cases > 21);
}

static const char *models_affected(const char *project, const char *lines) {
    shell(project, "printf '%s' | pegbar run --changed-from -", lines);
    return expect(0, project, "cut -d/ -f2 pegbar-out/results.jsonl | uniq | paste -sd' '").out;
}

static void changed_files_select_the_models_that_use_them(G_GNUC_UNUSED void **state) {
    const char *project = library_project(3);
    write_small_model(path_in(project, "lib/模型"), "m", "m", 0.2F);
    expect(0, project, "pegbar run --update && echo README.md | pegbar run --changed-from -");
    expect(0, project, "pegbar run --changed-from /dev/null");
    assert_string_equal(models_affected(project, "lib/m1/texture.png\\r\\nlib/m2/rig.moc3"),
                        "m1 m2\n");
    assert_string_equal(
        models_affected(project, "\"lib/\\\\346\\\\250\\\\241\\\\345\\\\236\\\\213/rig.moc3\"\\n"),
        "模型\n");
    assert_string_equal(
        models_affected(project, expect(0, project, "ls goldens/lib/m0/*/index.json").out), "m0\n");
    assert_string_equal(models_affected(project, "lib/m0/gone.motion3.json"), "m0\n");
    assert_string_equal(models_affected(project, "pegbar.yaml"), "m0 m1 m2 模型\n");
    expect(1, project, "rm -r lib/m2; echo lib/m2/m2.model3.json | pegbar run --changed-from -");
    assert_int_equal(last_count(project, "orphan"), 7);

    const char *files =
        expect(0, project, "echo lib/m1/rig.moc3 | pegbar list --files --changed-from -").out;
    assert_true(g_str_has_prefix(
        files, "lib/m1/m1.model3.json\nlib/m1/rig.moc3\nlib/m1/texture.png\ngoldens/lib/m1/"));
    assert_null(strstr(files, "m0"));
}

static void shards_add_up_to_the_plain_run(G_GNUC_UNUSED void **state) {
    const char *project = library_project(5);
    edit_text(path_in(project, "pegbar.yaml"), "[lib]", "[lib], cases: [default, {sweep: Typo}]");
    expect(1, project, "pegbar run --update");
    expect(0, project, "rm -r lib/m3; mv lib/m4 lib/moved; cp -r goldens plain");
    write_small_model(path_in(project, "lib/m1"), "m1", "m1", 0.3F);
    expect(1, project, "pegbar run --goldens plain --out plain-out");
    expect(0, project,
           "for i in 0 1 2 3 4 5 6; do pegbar run --shard $i/7 --out s$i; [ $? != 2 ] || exit 1; "
           "done");
    assert_contains(expect(2, project, "pegbar merge s0 s1 s2 s4 s5 s6").err,
                    "shard 3/7 is missing");
    assert_contains(expect(2, project, "pegbar merge s0 s0").err, "both hold shard 0");
    assert_contains(expect(2, project, "pegbar merge s0 plain-out").err, "different plan");
    expect(1, project, "pegbar merge s?");
    assert_string_equal(rows_text(project, "pegbar-out"), rows_text(project, "plain-out"));
    expect(0, project,
           "pegbar accept --prune; pegbar accept --prune --out plain-out; diff -r goldens plain && "
           "test -d goldens/lib/moved");
    assert_contains(
        expect(2, project,
               "sed -i 's/\"complete\": true/\"complete\": false/' s2/run.json; pegbar merge s?")
            .err,
        "shard 2/7 in s2 is unfinished");
}

static void memory_and_time_bound_a_model(G_GNUC_UNUSED void **state) {
    const char *project = slow_project();
    expect(1, project, "pegbar run --update --memory 1M");
    assert_contains(js_text(find_row(last_rows(project), "puppet", "load"), "message"),
                    "raise --memory");
    assert_int_equal(last_count(project, "updated"), 21);
    // Room for one small model at a time.
    expect(0, project, "pegbar run lib/m? --memory 100K -j 2");
    expect(1, project, "pegbar run lib/puppet --timeout 0.001");
    assert_contains(js_text(find_row(last_rows(project), "puppet", "random/0"), "message"),
                    "raise --timeout");
}

// Each model must pass whole with the old library or with the new.
static void assert_old_or_new(const char *project, size_t count) {
    shell(project, "pegbar run old --out old-out; pegbar run new --out new-out");
    for (size_t i = 0; i < count; i++)
        expect(0, project,
               "for side in old new; do [ $(grep -c '\"m%zu/.*\"outcome\":\"pass\"' "
               "$side-out/results.jsonl) = 7 ] && exit; done; false",
               i);
}

static const char *two_libraries(size_t count) {
    const char *project = scratch_folder();
    write_library(path_in(project, "old"), count, 0.2F);
    write_library(path_in(project, "new"), count, 0.3F);
    expect(0, project, "pegbar run old --update");
    return project;
}

static void a_full_disk_leaves_goldens_whole(G_GNUC_UNUSED void **state) {
    const char *project = two_libraries(2);
    expect(1, project, "pegbar run new --out reviewed");
    // LLVM's OpenMP itself needs two blocks to start, and ThreadSanitizer more if it has a TMPDIR.
    for (int blocks = 3; blocks <= 9; blocks += 3) {
        assert_contains(
            expect(2, project, "ulimit -f %d; TMPDIR=none pegbar run new --update", blocks).err,
            "cannot be written");
        assert_contains(
            expect(2, project, "ulimit -f %d; TMPDIR=none pegbar accept --out reviewed", blocks)
                .err,
            "cannot be written");
    }
    expect(0, project, "pegbar run old");
}

static void two_writers_at_once_leave_goldens_whole(G_GNUC_UNUSED void **state) {
    const char *project = two_libraries(4);
    write_library(path_in(project, "first"), 4, 0.1F);
    expect(0, project, "pegbar run first --update");
    shell(project, "pegbar run old --update --out a & pegbar run new --update --out b; wait");
    assert_old_or_new(project, 4);
}

static void an_update_that_was_overtaken_writes_nothing(G_GNUC_UNUSED void **state) {
    const char *project = two_libraries(1);
    write_library(path_in(project, "rival"), 1, 0.1F);
    expect(0, project, "pegbar run rival --update --goldens theirs");
    int lock = open(path_in(project, "goldens/.pegbar-lock"), O_WRONLY | O_CLOEXEC);
    assert_int_equal(fcntl(lock, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}), 0);
    // Once it has staged a file it has read the goldens, and will wait for the lock.
    expect(0, project,
           "(pegbar run new --update --out late; echo $? >status) >log 2>&1 & "
           "until [ -d late/staged ] || [ -s status ]; do sleep 0.01; done; "
           "rm -r goldens/m0 && cp -r theirs/m0 goldens");
    close(lock);
    expect(1, project, "until [ -s status ]; do sleep 0.01; done; exit $(cat status)");
    assert_string_equal(cases_with(read_rows(path_in(project, "late")), "updated"), "");
    expect(0, project, "pegbar run rival");
}

static void a_change_that_names_no_file_of_a_model_may_still_affect_it(G_GNUC_UNUSED void **state) {
    const char *project = library_project(4);
    expect(
        0, project,
        "mkdir art && mv lib/m0/texture.png art/t.png && ln -s ../../art/t.png lib/m0/texture.png "
        "&& pegbar run --update && pegbar list --files | grep -x art/t.png");
    expect(0, project, "mv lib/m1/rig.moc3 lib/m1/new.moc3 && echo {} >lib/m3/a.physics3.json");
    static const char *const entries[][2] = {{"art/t.png", "m0\n"},
                                             {"lib/m1/new.moc3", "m1\n"},
                                             {"old/rig.moc3", "m1\n"},
                                             {"lib/m2", "m2\n"},
                                             {"lib/m3/a.physics3.json", "m3\n"},
                                             {"lib/m3/gone.pose3.json", "m3\n"},
                                             {"lib/m2/notes.png", "\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
        assert_string_equal(models_affected(project, entries[i][0]), entries[i][1]);
}

static void a_deleted_archive_or_override_affects_its_models(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    copy_tree(source_path("tests/data/jmx/packed"), path_in(project, "game"));
    write_text(path_in(project, "pegbar.yaml"), "suites: [{models: game, cases: [interface]}]");
    expect(0, project,
           "pegbar run --update && echo game/Data/prim/gone.ddj | pegbar run --changed-from -");
    assert_true(last_count(project, "pass") > 0);
    assert_contains(
        expect(1, project,
               "rm game/Particles.pk2; echo game/Particles.pk2 | pegbar run --changed-from -")
            .out,
        "Retry     pegbar run --failed\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stopped_run_says_so_and_resumes_to_the_same_result),
        cmocka_unit_test(a_model_that_keeps_killing_the_run_becomes_an_error),
        cmocka_unit_test(failed_repeats_only_the_failures),
        cmocka_unit_test(only_what_is_as_it_was_is_skipped),
        cmocka_unit_test(a_model_that_was_written_to_in_mid_run_is_not_skipped),
        cmocka_unit_test(changed_files_select_the_models_that_use_them),
        cmocka_unit_test(shards_add_up_to_the_plain_run),
        cmocka_unit_test(memory_and_time_bound_a_model),
        cmocka_unit_test(a_full_disk_leaves_goldens_whole),
        cmocka_unit_test(two_writers_at_once_leave_goldens_whole),
        cmocka_unit_test(an_update_that_was_overtaken_writes_nothing),
        cmocka_unit_test(a_change_that_names_no_file_of_a_model_may_still_affect_it),
        cmocka_unit_test(a_deleted_archive_or_override_affects_its_models),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
