// Systems that lack locks or threads, OpenMP's variables, and working folders behind links.
#include "platform/machine.h"
#include "support/program.h"

#define LIMITED "LD_PRELOAD='" BINARY_DIR "/tests/libstand_in_limited_system.so' "

static void a_file_system_without_locks_has_a_way_to_work(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    const char *no_locks = LIMITED "STAND_IN_NO_LOCKS=1";
    assert_contains(expect(2, project, "%s pegbar run --update", no_locks).err, "offers no locks");
    expect(1, project, "%s PEGBAR_LOCKS=off pegbar run", no_locks);
    assert_contains(expect(2, project, "%s pegbar accept", no_locks).err, "set PEGBAR_LOCKS=off");
    expect(0, project, "export %s PEGBAR_LOCKS=off; pegbar accept && pegbar run", no_locks);
}

static void a_thread_that_cannot_start_is_no_difference(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    program_result result = shell(project, LIMITED "STAND_IN_NO_THREADS=1 pegbar run -j 2");
#ifdef __clang__
    assert_int_equal(result.status, 128 + SIGABRT); // LLVM's OpenMP aborts
#else
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "--jobs");
#endif
}

static void fewer_threads_are_announced(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    assert_contains(expect(0, project, "OMP_THREAD_LIMIT=2 pegbar list -j 3").err,
                    "using 2 threads, not 3, because OMP_THREAD_LIMIT");
    assert_null(strstr(expect(0, project, "OMP_NUM_THREADS=1 pegbar list -j 3").err, "OMP"));
    const char *said = expect(0, project, "OMP_NUM_THREADS=1 pegbar list").err;
    assert_int_equal(strstr(said, "because OMP_NUM_THREADS") != NULL, machine_cores() > 1);
}

static void dots_lead_where_they_do_for_ls(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    expect(0, project, "mkdir lib/inner far && ln -s ../lib/inner far/link");
    const char *enter = "cd far/link && export PWD";
    expect(0, project, "%s && pegbar render ../puppet --size 8 -o ../a.png", enter);
    expect(0, project,
           "%s && pegbar run ../puppet --filter '*:rest' --update --goldens ../../g --out ../../o",
           enter);
    expect(0, project,
           "pegbar run far/link/../puppet --filter '*:rest' --goldens far/link/../../g");
    expect(0, project, "ls lib/a.png g o/index.html && test \"$(ls far)\" = link");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_system_without_locks_has_a_way_to_work),
        cmocka_unit_test(a_thread_that_cannot_start_is_no_difference),
        cmocka_unit_test(fewer_threads_are_announced),
        cmocka_unit_test(dots_lead_where_they_do_for_ls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
