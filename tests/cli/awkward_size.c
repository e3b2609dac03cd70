// A model as heavy as the heaviest real one known: a 42 MB moc3 with 13 large textures.
#include "common/files.h"
#include "common/output.h"
#include "support/animated_model.h"
#include "support/moc_writer.h"
#include "support/refusal.h"

enum { TEXTURES = 13, TEXTURE_SIDE = 2048, KEYS = 110, CELLS = 60 };

static void write_heavy_model(const char *folder) {
    float keys[KEYS];
    for (size_t i = 0; i < KEYS; i++)
        keys[i] = (float)i;
    g_auto(peg_image) image = {0};
    assert_true(peg_image_create(TEXTURE_SIDE, TEXTURE_SIDE, &image, NULL));
    memset(image.pixels, 200, (size_t)TEXTURE_SIDE * TEXTURE_SIDE * 4);
    assert_true(output_write_png(path_in(folder, "0.png"), &image, NULL));
    g_autoptr(moc_rig) rig = moc_rig_new(3);
    moc_add_parameter(rig, &(moc_parameter){"Key", 0, KEYS - 1, .rest = 0});
    for (int i = 0; i < TEXTURES; i++) {
        copy_tree(path_in(folder, "0.png"), path_in(folder, "%d.png", i));
        moc_add_mesh(rig, &(moc_mesh){arena_printf(&rig->memory, "Mesh%d", i),
                                      .axes = {{"Key", {keys, KEYS}}}, .columns = CELLS,
                                      .rows = CELLS, .texture = i});
    }
    moc_rig_save(rig, path_in(folder, "a.moc3"));
    write_json(folder, "a.model3.json", "{'FileReferences': {'Moc': 'a.moc3', 'Textures': [%s]}}",
               repeated("'#.png'", TEXTURES));
}

static void a_heavy_model_runs_within_its_budget(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    write_heavy_model(folder);
    expect(0, folder, "test $(stat -c %%s a.moc3) -gt 42000000");
    write_text(path_in(folder, "pegbar.yaml"), "suites: [{models: [.], size: 64, cases: [rest]}]");
    expect(0, folder, MEMORY_CAP "pegbar run --update --jobs 2 --memory 512M");
    assert_string_equal(cases_with(last_rows(folder), "updated"), "rest");
    expect_limit(folder, "run --jobs 2 --memory 256M", "raise --memory");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_heavy_model_runs_within_its_budget)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
