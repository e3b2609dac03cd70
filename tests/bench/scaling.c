// Whether a run's cost grows no faster than its job, and whether --memory holds.
//
// A time is the CPU time of the whole process on one thread: the median of three rounds, in which
// the small and the large job take turns. A peak is the most that was resident in one run. A row
// that misses its mark fails.
#include "support/library.h"
#include "support/measure.h"
#include "support/moc_writer.h"
#include "support/program.h"

enum { ROUNDS = 3, SMALL = 200, LARGE = 10 * SMALL };
#define MOST_GROWTH 12.0
#define MOST_OVER_LIMIT 1.1

static int compare_numbers(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

static void judge_growth(const char *title, const char *folders[2], const char *command,
                         int status) {
    double seconds[2][ROUNDS];
    for (size_t i = 0; i < 2 * ROUNDS; i++) {
        measurement run = measure_pegbar(folders[i % 2], command, 0);
        assert_int_equal(run.status, status);
        seconds[i % 2][i / 2] = run.cpu_seconds;
    }
    qsort(seconds[0], ROUNDS, sizeof(double), compare_numbers);
    qsort(seconds[1], ROUNDS, sizeof(double), compare_numbers);
    double small = seconds[0][ROUNDS / 2], large = seconds[1][ROUNDS / 2];
    printf("%s: %.1f times (%.2f s against %.2f s)\n", title, large / small, large, small);
    assert_true(large <= MOST_GROWTH * small);
}

// No two of its motions are alike, and an edit of the physics fails them all.
static const char *puppet_with_failing_motions(size_t count) {
    const char *project = puppet_project();
    const char *idle = read_text(path_in(project, "lib/puppet/motions/idle.motion3.json"));
    g_autoptr(GString) group = g_string_new("\"Motions\": {\"Many\": [");
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GString) motion = g_string_new(idle);
        g_autofree char *value = g_strdup_printf("%g,", 24 - (double)i / SMALL);
        assert_true(g_string_replace(motion, "24,", value, 0) > 0);
        write_text(path_in(project, "lib/puppet/motions/%zu.motion3.json", i), motion->str);
        g_string_append_printf(group, "%s{\"File\": \"motions/%zu.motion3.json\"}", i ? "," : "",
                               i);
    }
    edit_text(path_in(project, "lib/puppet/puppet.model3.json"), "\"Motions\": {",
              g_string_append(group, "],")->str);
    expect(0, project, "pegbar run lib --size 32 --update");
    edit_text(path_in(project, "lib/puppet/puppet.physics3.json"), "\"Scale\": 4", "\"Scale\": 5");
    return project;
}

static void failing_motions(G_GNUC_UNUSED void **state) {
    judge_growth(
        "2,000 failing motions against 200",
        (const char *[]){puppet_with_failing_motions(SMALL), puppet_with_failing_motions(LARGE)},
        "run lib --size 32 -j 1", 1);
}

static const char *library_with_deleted_paths(size_t count) {
    const char *project = library_project(count);
    expect(0, project, "seq %zu | sed 's,.*,old/&.motion3.json,' >changed", 10 * count);
    return project;
}

static void deleted_paths(G_GNUC_UNUSED void **state) {
    judge_growth(
        "--changed-from with 2,000 models and 20,000 deleted paths against a tenth",
        (const char *[]){library_with_deleted_paths(SMALL), library_with_deleted_paths(LARGE)},
        "run --changed-from changed -j 1", 0);
}

static void judge_peak(const char *title, const char *project, const char *command, int limit_mib,
                       int status) {
    g_autofree char *limited = g_strdup_printf("%s --memory %dM", command, limit_mib);
    measurement run = measure_pegbar(project, limited, 0);
    printf("%s: %.2f of --memory (%.0f MiB under %d)\n", title, run.peak_mib / limit_mib,
           run.peak_mib, limit_mib);
    assert_int_equal(run.status, status);
    assert_int_equal(last_count(project, "error"), 0);
    assert_true(run.peak_mib <= MOST_OVER_LIMIT * limit_mib);
}

static void write_wide_rig(const char *path, float shift) {
    enum { PARAMETERS = 1000, MESHES = 2000 };
    g_autoptr(moc_rig) rig = moc_rig_new(5);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    char parameter[16], id[16];
    for (int i = 0; i < PARAMETERS; i++) {
        g_snprintf(parameter, sizeof parameter, "Param%d", i);
        moc_add_parameter(rig, &(moc_parameter){parameter, -1, 1, .rest = 0});
    }
    for (int i = 0; i < MESHES; i++) {
        g_snprintf(parameter, sizeof parameter, "Param%d", i % PARAMETERS);
        g_snprintf(id, sizeof id, "Mesh%d", i);
        float x = (float)g_rand_double_range(random, -0.9, 0.7) + shift;
        float y = (float)g_rand_double_range(random, -0.9, 0.7) + shift;
        moc_node *mesh = moc_add_mesh(
            rig, &(moc_mesh){id, .axes = {{parameter, MOC_FLOATS(-1, 0, 1)}},
                             .box = {x, y, x + 0.16F, y + 0.16F}, .columns = 7, .rows = 7});
        for (size_t k = 0; k < mesh->point_count; k++) {
            mesh->forms[0].points[k][0] -= 0.04F;
            mesh->forms[2].points[k][0] += 0.04F;
        }
    }
    moc_rig_save(rig, path);
}

static void every_mesh_moves(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    write_small_model(path_in(project, "lib"), "wide", "unused", 0);
    write_wide_rig(path_in(project, "lib/rig.moc3"), 0);
    expect(0, project, "pegbar run lib --update");
    write_wide_rig(path_in(project, "lib/rig.moc3"), 0.006F);
    judge_peak("All 2,000 meshes of a model move, on 12 threads", project, "run lib -j 12", 100, 1);
}

static void one_large_case(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    write_small_model(path_in(project, "lib"), "wide", "unused", 0);
    write_wide_rig(path_in(project, "lib/rig.moc3"), 0);
    write_text(path_in(project, "pegbar.yaml"),
               "suites: [{models: [lib], cases: [{random: 600, check: vertices}]}]");
    judge_peak("One case of 600 frames of 128,000 vertices on 12 threads", project,
               "run -j 12 --update", 400, 0);
}

static void large_frames(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    write_text(path_in(project, "pegbar.yaml"),
               "suites: [{models: [lib], cases: [{random: 24, size: 2048}]}]");
    expect(0, project, "pegbar run --update");
    expect(0, project, "cp '%s' lib/puppet/puppet.png", source_path("docs/images/puppet.png"));
    judge_peak("24 failing frames of 2048 pixels on 12 threads", project, "run -j 12", 400, 1);
}

static void osmesa_on_64_threads(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    copy_tree(shared_path("corpus/live2d"), path_in(project, "lib"));
    judge_peak("The corpus with osmesa on 64 threads", project,
               "run lib --renderer osmesa -j 64 --update", 2048, 0);
}

// An argument chooses rows by a glob on their functions' names.
int main(int count, char **arguments) {
    const struct CMUnitTest benchmarks[] = {
        cmocka_unit_test(failing_motions),  cmocka_unit_test(deleted_paths),
        cmocka_unit_test(every_mesh_moves), cmocka_unit_test(one_large_case),
        cmocka_unit_test(large_frames),     cmocka_unit_test(osmesa_on_64_threads)};
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(benchmarks, NULL, NULL);
}
