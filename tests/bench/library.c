// How a run's time and memory grow with the library, and what --skip-unchanged saves.
#include "support/library.h"
#include "support/measure.h"
#include "support/program.h"

enum { ROUNDS = 7 };

static int compare_times(const void *first, const void *second) {
    double difference =
        ((const measurement *)first)->seconds - ((const measurement *)second)->seconds;
    return (difference > 0) - (difference < 0);
}

// Runs two commands in turn, and prints the median of the second against that of the first.
static void compare(const char *title, const char *folders[2], const char *commands[2]) {
    measurement runs[2][ROUNDS];
    for (size_t i = 0; i < 2 * ROUNDS; i++) {
        runs[i % 2][i / 2] = measure_pegbar(folders[i % 2], commands[i % 2], 0);
        assert_int_equal(runs[i % 2][i / 2].status, 0);
    }
    qsort(runs[0], ROUNDS, sizeof(measurement), compare_times);
    qsort(runs[1], ROUNDS, sizeof(measurement), compare_times);
    measurement first = runs[0][ROUNDS / 2];
    measurement second = runs[1][ROUNDS / 2];
    printf("%s\n  time %.3f times (%.2f s against %.2f s)\n  peak memory %.2f times (%.1f MiB "
           "against %.1f MiB)\n",
           title, second.seconds / first.seconds, second.seconds, first.seconds,
           second.peak_mib / first.peak_mib, second.peak_mib, first.peak_mib);
}

static const char *generated(size_t count) {
    const char *folder = scratch_folder();
    write_library(path_in(folder, "lib"), count, 0.2F);
    assert_int_equal(measure_pegbar(folder, "run lib --size 128 --update", 0).status, 0);
    return folder;
}

static void growth(G_GNUC_UNUSED void **state) {
    compare("A passing run of 10,000 models against one of 1,000",
            (const char *[]){generated(1000), generated(10000)},
            (const char *[]){"run lib --size 128", "run lib --size 128"});
}

static void skipping(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    copy_tree(shared_path("corpus/live2d"), path_in(folder, "lib"));
    assert_int_equal(measure_pegbar(folder, "run lib --update", 0).status, 0);
    compare("The corpus with --skip-unchanged against a full run", (const char *[]){folder, folder},
            (const char *[]){"run lib", "run lib --skip-unchanged"});
}

int main(void) {
    const struct CMUnitTest benchmarks[] = {cmocka_unit_test(skipping), cmocka_unit_test(growth)};
    return cmocka_run_group_tests(benchmarks, NULL, NULL);
}
