// SIGKILL at random moments of --update and accept must leave each model wholly old or wholly new.
// An argument sets the number of kills.
#include "support/library.h"
#include "support/measure.h"
#include "support/program.h"

enum { MODELS = 6, MOST_EXTRA_ROUNDS = 300 };
static int kills_wanted = 10;

// Counts the models that have the new goldens. Every model must have all the files of one side.
static size_t count_new(const char *project) {
    const char *sides =
        expect(
            0, project,
            "cd goldens; for m in m*; do for side in old new; do "
            "diff -rq ../$side-goldens/$m $m | grep -qv \"^Only in $m\" || echo $side; done; done")
            .out;
    assert_int_equal(strlen(sides), MODELS * strlen("old\n"));
    size_t count = 0;
    for (; (sides = strstr(sides, "new")); sides++)
        count++;
    return count;
}

static void kills_lose_nothing(G_GNUC_UNUSED void **state) {
    static const char *const commands[] = {"run new --size 32 --update",
                                           "accept --out reviewed --goldens goldens"};
    const char *project = scratch_folder();
    write_library(path_in(project, "old"), MODELS, 0.2F);
    write_library(path_in(project, "new"), MODELS, 0.3F);
    expect(1, project,
           "pegbar run old --size 32 --update --goldens old-goldens && cp -r old-goldens "
           "new-goldens && "
           "pegbar run new --size 32 --update --goldens new-goldens && "
           "pegbar run new --size 32 --goldens old-goldens --out reviewed");
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    double lasts[2] = {0};
    int kills = 0;
    int midway[2] = {0};
    // A kill before the first model or after the last proves little.
    for (int round = 0; kills < kills_wanted || !midway[0] || !midway[1]; round++) {
        if (round > 2 * kills_wanted + MOST_EXTRA_ROUNDS)
            fail_msg("%d kills, and none midway through `%s`", kills, commands[midway[0] > 0]);
        expect(0, project, "rm -rf goldens; cp -r old-goldens goldens");
        // The first round of each is left to finish, to learn how long it takes.
        double *whole = &lasts[round % 2];
        measurement run = measure_pegbar(project, commands[round % 2],
                                         *whole * g_rand_double_range(random, 0.2, 1));
        *whole =
            run.status == 0 && *whole == 0 ? run.seconds : *whole * (run.status == 0 ? 0.9 : 1.02);
        size_t renewed = count_new(project);
        kills += run.status != 0;
        midway[round % 2] += renewed > 0 && renewed < MODELS;
        expect(0, project, "pegbar %s", commands[round % 2]);
        assert_int_equal(count_new(project), MODELS);
    }
    print_message("%d kills, %d of them with some models old and some new\n", kills,
                  midway[0] + midway[1]);
}

int main(int count, char **arguments) {
    if (count > 1)
        kills_wanted = (int)g_ascii_strtoll(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(kills_lose_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
