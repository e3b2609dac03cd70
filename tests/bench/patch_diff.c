// The time of `diff CLIENT --patch P` over that of a full run, on a generated client, loose and
// packed. The patch is one texture that ten models use. Both commands take the default options.
#include "common/files.h"
#include "support/measure.h"
#include "support/pk2_writer.h"
#include "support/program.h"

#define MOST_RATIO 0.1

enum { RESOURCES = 8000, PER_FOLDER = 100, SHARING = 10, ROUNDS = 3 };

static peg_bytes read_sample(const char *name) {
    peg_bytes file;
    assert_true(
        peg_read_file(source_path("cases/jmx/Data/%s", name), PEG_MAX_FILE_BYTES, &file, NULL));
    return file;
}

// Replaces each `before` with as many bytes of `after`.
static void write_renamed(const peg_bytes *sample, const char *before, const char *after,
                          const char *path) {
    g_autofree char *copy = g_memdup2(sample->data, sample->size);
    for (size_t i = 0; i + strlen(before) <= sample->size; i++) {
        if (memcmp(copy + i, before, strlen(before)) == 0)
            memcpy(copy + i, after, strlen(before));
    }
    write_bytes(path, copy, sample->size);
}

// Each resource is the sample belt, with a mesh, a material set and a texture of its own.
static void write_client(const char *data) {
    g_auto(peg_bytes) resource = read_sample("res/made/belt.bsr");
    g_auto(peg_bytes) mesh = read_sample("prim/mesh/made/belt.bms");
    g_auto(peg_bytes) materials = read_sample("prim/mtrl/made/belt.bmt");
    g_auto(peg_bytes) texture = read_sample("prim/mtrl/made/lava.ddj");
    for (int i = 0; i < RESOURCES; i++) {
        int folder = i / PER_FOLDER;
        g_autofree char *stem = g_strdup_printf("%04d\\%04d", folder, i);
        g_autofree char *picture = g_strdup_printf("%04d.ddj", i < SHARING ? 0 : i);
        write_renamed(&resource, "made\\belt", stem, path_in(data, "res/%04d/%04d.bsr", folder, i));
        write_bytes(path_in(data, "prim/mesh/%04d/%04d.bms", folder, i), mesh.data, mesh.size);
        write_renamed(&materials, "lava.ddj", picture,
                      path_in(data, "prim/mtrl/%04d/%04d.bmt", folder, i));
        write_bytes(path_in(data, "prim/mtrl/%04d/%s", folder, picture), texture.data,
                    texture.size);
    }
}

static int compare_doubles(const void *first, const void *second) {
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

// One run, which is long, against the median of several diffs.
static bool compare(const char *title, const char *project) {
    measurement run = measure_pegbar(project, "run client", 0);
    assert_int_equal(run.status, 0);
    double diffs[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++) {
        measurement diff = measure_pegbar(project, "diff client --patch patch", 0);
        assert_int_equal(diff.status, 1);
        assert_int_equal(js_count(last_summary(project), "models"), SHARING);
        diffs[i] = diff.seconds;
    }
    qsort(diffs, ROUNDS, sizeof *diffs, compare_doubles);
    double ratio = diffs[ROUNDS / 2] / run.seconds;
    printf("%s: the diff takes %.3f of a full run (%.2f s against %.2f s; at most %.1f)\n", title,
           ratio, diffs[ROUNDS / 2], run.seconds, MOST_RATIO);
    return ratio <= MOST_RATIO;
}

static void loose_and_packed(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    const char *data = path_in(project, "client/Data");
    write_client(data);
    copy_tree(source_path("cases/jmx/Data/prim/mtrl/made/green.ddj"),
              path_in(project, "patch/Data/prim/mtrl/0000/0000.ddj"));
    assert_int_equal(measure_pegbar(project, "run client --update", 0).status, 0);
    bool is_met = compare("loose", project);
    pk2_pack(data, path_in(project, "client/Data.pk2"));
    remove_tree(data);
    assert_true(compare("packed", project) && is_met);
}

int main(void) {
    const struct CMUnitTest benchmarks[] = {cmocka_unit_test(loose_and_packed)};
    return cmocka_run_group_tests(benchmarks, NULL, NULL);
}
