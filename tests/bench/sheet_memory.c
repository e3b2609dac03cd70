// The peak memory of a library sheet and of a catalogue of 2,000 models, over that of 200, and how
// many pictures the large catalogue loads when it opens.
#include "common/files.h"
#include "common/output.h"
#include "support/browser.h"
#include "support/measure.h"
#include "support/moc_writer.h"

#define MOST_RATIO 1.5

enum { TEXTURE_SIDE = 256, MESH_CELLS = 16 };

// A mesh with a texture of its own colour.
static void write_model(const char *folder, int number) {
    g_autoptr(moc_rig) rig = moc_rig_new(3);
    moc_add_mesh(rig, &(moc_mesh){"Card", .columns = MESH_CELLS, .rows = MESH_CELLS});
    moc_rig_save(rig, path_in(folder, "card.moc3"));
    g_auto(peg_image) texture = {0};
    assert_true(peg_image_create(TEXTURE_SIDE, TEXTURE_SIDE, &texture, NULL));
    for (int i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE; i++)
        memcpy(texture.pixels + 4 * i, (uint8_t[]){i % 256, i / 256, number % 256, 255}, 4);
    assert_true(output_write_png(path_in(folder, "card.png"), &texture, NULL));
    write_text(path_in(folder, "card%04d.model3.json", number),
               "{\"Version\": 3, \"FileReferences\": "
               "{\"Moc\": \"card.moc3\", \"Textures\": [\"card.png\"]}}");
}

static const char *small, *large;

static const char *make_project(int count) {
    const char *project = scratch_folder();
    for (int i = 0; i < count; i++)
        write_model(path_in(project, "lib/%04d", i), i);
    return project;
}

static int make_projects(G_GNUC_UNUSED void **state) {
    small = make_project(200);
    large = make_project(2000);
    return 0;
}

static void compare(const char *arguments) {
    measurement few = measure_pegbar(small, arguments, 0);
    measurement many = measure_pegbar(large, arguments, 0);
    assert_true(few.status == 0 && many.status == 0);
    double ratio = many.peak_mib / few.peak_mib;
    printf("peak memory %.2f times (%.1f MiB against %.1f MiB; at most %.1f)\n", ratio,
           many.peak_mib, few.peak_mib, MOST_RATIO);
    assert_true(ratio <= MOST_RATIO);
}

static void sheet(G_GNUC_UNUSED void **state) {
    compare("sheet lib --jobs 2 -o sheet.png");
}

static void catalogue(G_GNUC_UNUSED void **state) {
    compare("sheet lib --jobs 2 -o site/index.html");
    json_object *seen = browser_visit(path_in(large, "site"), "1280,900", "catalogue.js",
                                      "new CatalogueDriver().run('skim')");
    printf("%s open with %zu pictures loaded, and %zu in sight\n", js_text(seen, "count"),
           js_count(seen, "loaded"), js_count(seen, "in_sight"));
}

// An argument chooses one of them.
int main(int count, char **arguments) {
    const struct CMUnitTest benchmarks[] = {cmocka_unit_test(sheet), cmocka_unit_test(catalogue)};
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(benchmarks, make_projects, NULL);
}
