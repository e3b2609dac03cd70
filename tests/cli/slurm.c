// `run --slurm`, against a real one-node Slurm that lasts as long as this program.
#include "support/library.h"
#include "support/program.h"

#include <sys/wait.h>

enum { NO_NAMESPACE = 77, CASES_OF_A_MODEL = 7 };

// Tries a condition until it holds, but gives up once the run in the background has ended.
#define AWAIT "await() { until eval \"$1\"; do kill -0 $! || exit 99; sleep 0.1; done; }; "

// With two tasks, waits until the one that has the slow model is at work on it, and sets $task.
#define START_SLOW_RUN                                                                             \
    AWAIT "pegbar run --slurm 2 -j 1 & "                                                           \
          "await 'f=$(grep -ls \"puppet.*.rest.\" pegbar-out/shards/?/results.jsonl)'; "           \
          "task=$(squeue -h -o %%F | head -1)_$(basename $(dirname $f)); "

static const char *slow_project(void) {
    const char *project = puppet_project();
    write_library(path_in(project, "lib"), 3, 0.2F);
    write_text(path_in(project, "pegbar.yaml"),
               "suites: [{models: lib, size: 32, cases: [rest]}, {models: lib/puppet, cases: "
               "[{random: 100000, check: pixels}]}]");
    return project;
}

static void an_array_gives_what_a_plain_run_gives(G_GNUC_UNUSED void **state) {
    const char *project = path_in(scratch_folder(), "it's 100%% $(here)");
    copy_tree(library_project(6), project);
    expect(0, project,
           "pegbar run --update --goldens plain --out plain-out && pegbar run --update --slurm 3 "
           "-- --time=5");
    expect(0, project,
           "diff -r goldens plain && cmp pegbar-out/results.jsonl plain-out/results.jsonl");
    write_small_model(path_in(project, "lib/m1"), "m1", "m1", 0.3F);
    expect(1, project, "pegbar run --slurm 2 --skip-unchanged --resume");
    assert_int_equal(last_count(project, "skipped"), 5 * CASES_OF_A_MODEL);
    expect(0, project,
           "pegbar accept && echo lib/m1/rig.moc3 | pegbar run --slurm 2 --changed-from -");
    assert_int_equal(js_count(last_summary(project), "cases"), CASES_OF_A_MODEL);
    expect(0, project,
           "git init -q && git add . && git -c user.name=Test -c user.email=test@example.org "
           "commit -qm all");
    write_small_model(path_in(project, "lib/m2"), "m2", "m2", 0.3F);
    expect(1, project, "pegbar run --slurm 2 --changed-since HEAD");
    assert_int_equal(js_count(last_summary(project), "cases"), CASES_OF_A_MODEL);
    assert_contains(expect(2, project, "pegbar run --slurm 2 -- --partition=none").err,
                    "sbatch failed");
}

// Slurm holds a requeued task back for two minutes, which is cut short here. Its node refuses a
// task that starts again within the second in which it was killed ("Job credential revoked").
static void a_requeued_task_goes_on_and_one_that_dies_is_named(G_GNUC_UNUSED void **state) {
    const char *project = slow_project();
    program_result result = expect(
        2, project,
        START_SLOW_RUN "journal=$(dirname $f)/models.jsonl; scontrol requeue $task; "
                       "await '[ $(squeue -h -j $task -o %%T) = PENDING ]'; sleep 2; "
                       "scontrol update job=$task StartTime=now; "
                       "await '[ $(grep -c \"puppet.*started\" $journal) = 2 ]'; "
                       "[ $(grep -c 'puppet.*\"rest\"' $f) = 1 ] && [ $(grep -c 'm[0-9].*started' "
                       "$journal) = $(grep -c 'lib/m[0-9]' $f) ] && echo resumed; "
                       "scancel --batch --signal=KILL $task; wait $!");
    assert_contains(result.out, "resumed");
    assert_contains(result.err, "died before it finished; see pegbar-out/shards/");
    assert_string_equal(cases_with(last_rows(project), "new"), "rest rest rest rest");
}

static void an_interrupt_cancels_the_array(G_GNUC_UNUSED void **state) {
    const char *project = slow_project();
    assert_contains(expect(2, project, START_SLOW_RUN "kill -INT $!; wait $!").out, "incomplete");
    assert_string_equal(expect(0, project, "squeue --noheader").out, "");
}

static void a_login_shells_variables_do_no_harm(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    expect(0, project,
           "SQUEUE_STATES=SUSPENDED SQUEUE_NAMES=other OMP_NUM_THREADS=1 OMP_THREAD_LIMIT=1 "
           "pegbar run --update --slurm 1 -j 2 -- --begin=now+2");
    assert_null(strstr(read_text(path_in(project, "pegbar-out/shards/0.log")), "OMP_"));
}

// Several clusters take an accounting database, so here scripts play Slurm's commands.
static void a_job_on_another_cluster_is_followed_there(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    write_text(path_in(project, "bin/sbatch"),
               "#!/bin/sh\necho 'Welcome, 2 jobs left'; echo '7;far'\n");
    write_text(path_in(project, "bin/scancel"), "#!/bin/sh\necho \"$*\" >cancelled\n");
    write_text(path_in(project, "bin/squeue"),
               "#!/bin/sh\necho \"$*\" >>asked; echo 'CLUSTER: far'\n"
               "[ -e cancelled ] && echo state CANCELLED || echo state REQUEUE_HOLD\n");
    expect(2, project,
           AWAIT "chmod +x bin/*; touch asked; PATH=$PWD/bin:$PATH pegbar run --slurm 1 & "
                 "await '[ $(wc -l <asked) -gt 1 ]'; kill -INT $!; wait $!");
    assert_string_equal(read_text(path_in(project, "cancelled")), "--clusters far 7\n");
    expect(1, project, "grep -v '^--clusters far .* --jobs 7$' asked");
}

static void needs_a_network_namespace(G_GNUC_UNUSED void **state) {
    skip();
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_gives_what_a_plain_run_gives),
        cmocka_unit_test(a_requeued_task_goes_on_and_one_that_dies_is_named),
        cmocka_unit_test(an_interrupt_cancels_the_array),
        cmocka_unit_test(a_login_shells_variables_do_no_harm),
        cmocka_unit_test(a_job_on_another_cluster_is_followed_there),
    };
    const struct CMUnitTest skipped[] = {cmocka_unit_test(needs_a_network_namespace)};
    if (count > 1)
        return cmocka_run_group_tests(tests, NULL, NULL);
    char *again[] = {(char *)source_path("tests/support/with-slurm"), arguments[0], "in-cluster",
                     NULL};
    int status = 0;
    if (!g_spawn_sync(NULL, again, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, &status, NULL))
        return 1;
    return WEXITSTATUS(status) == NO_NAMESPACE ? cmocka_run_group_tests(skipped, NULL, NULL)
                                               : status != 0;
}
