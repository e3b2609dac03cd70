// The peak memory of a library sheet of 2,000 models, over that of one of 200.
#include "common/files.h"
#include "support/moc_writer.h"
#include "support/program.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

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
    assert_true(write_png(path_in(folder, "card.png"), &texture, NULL));
    write_text(path_in(folder, "card%04d.model3.json", number),
               "{\"Version\": 3, \"FileReferences\": "
               "{\"Moc\": \"card.moc3\", \"Textures\": [\"card.png\"]}}");
}

static const char *make_library(int count) {
    const char *library = scratch_folder();
    for (int i = 0; i < count; i++)
        write_model(path_in(library, "%04d", i), i);
    return library;
}

static double peak_mebibytes(int models) {
    const char *arguments[] = {(PEGBAR_PROGRAM),
                               "sheet",
                               make_library(models),
                               "--jobs",
                               "2",
                               "-o",
                               path_in(scratch_folder(), "sheet.png"),
                               NULL};
    GPid child = 0;
    int status = 0;
    struct rusage usage;
    if (!g_spawn_async(NULL, (char **)arguments, NULL,
                       G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, &child,
                       NULL) ||
        wait4(child, &status, 0, &usage) != child || status != 0)
        g_error("the sheet of %d models failed", models);
    double peak = (double)usage.ru_maxrss / 1024;
    printf("%5d models: peak %.1f MiB\n", models, peak);
    return peak;
}

int main(void) {
    double small = peak_mebibytes(200);
    double ratio = peak_mebibytes(2000) / small;
    printf("ratio %.2f (at most %.1f)\n", ratio, MOST_RATIO);
    return ratio <= MOST_RATIO ? EXIT_SUCCESS : EXIT_FAILURE;
}
