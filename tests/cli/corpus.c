// The default suite on real models, however the run is arranged.
#include "support/program.h"

static void goldens_are_the_same_on_any_threads_and_instruction_set(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    const char *corpus = shared_path("corpus/live2d");
    expect(0, project,
           "pegbar run '%s' --update --size 128 --simd scalar --jobs 1 --goldens one --out one-out",
           corpus);
    expect(0, project,
           "for i in 0 1; do pegbar run '%s' --update --size 128 --jobs 3 --shard $i/2 --out s$i; "
           "done; pegbar merge s0 s1",
           corpus);
    assert_int_equal(js_count(last_summary(project), "models"), 16);
    assert_int_equal(last_count(project, "updated"), js_count(last_summary(project), "cases"));
    expect(0, project, "diff -r one goldens && cmp one-out/results.jsonl pegbar-out/results.jsonl");
}

static void a_game_passes_its_goldens_from_its_archives(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    expect(0, project, "pegbar run '%s' --update --size 64", shared_path("corpus/jmx/made"));
    size_t cases = last_count(project, "updated");
    // The glow's table lies in Media, which has no archive.
    expect(0, project, "mkdir game && cp -r '%s'/*.pk2 '%s' game && pegbar run game --size 64",
           shared_path("corpus/jmx/packed"), shared_path("corpus/jmx/made/Media"));
    assert_int_equal(last_count(project, "pass"), cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(goldens_are_the_same_on_any_threads_and_instruction_set),
        cmocka_unit_test(a_game_passes_its_goldens_from_its_archives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
