#include "support/library.h"

#include "common/files.h"
#include "common/output.h"
#include "support/moc_writer.h"
#include "support/testing.h"

void write_small_model(const char *folder, const char *name, const char *mesh_id, float reach) {
    enum { SIDE = 16 };
    uint8_t texels[SIDE * SIDE * 4];
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i] = (uint8_t)(i % 4 == 3 ? 255 : i * 7 / 4);
    g_autofree char *texture = g_build_filename(folder, "texture.png", NULL);
    assert_true(output_write_png(texture, &(peg_image){SIDE, SIDE, texels}, NULL));

    g_autoptr(moc_rig) rig = moc_rig_new(5);
    moc_add_parameter(rig, &(moc_parameter){"Slide", -1, 1, .rest = 0});
    moc_node *mesh = moc_add_mesh(
        rig, &(moc_mesh){mesh_id, .axes = {{"Slide", MOC_FLOATS(-1, 0, 1)}},
                         .box = {-0.4F, -0.4F, 0.4F, 0.4F}, .flags = MOC_DOUBLE_SIDED});
    for (size_t i = 0; i < mesh->point_count; i++)
        mesh->forms[2].points[i][0] += reach;
    g_autofree char *moc = g_build_filename(folder, "rig.moc3", NULL);
    moc_rig_save(rig, moc);
    g_autofree char *settings = g_strconcat(folder, "/", name, ".model3.json", NULL);
    write_text(settings, "{\"Version\": 3, \"FileReferences\": "
                         "{\"Moc\": \"rig.moc3\", \"Textures\": [\"texture.png\"]}}");
}

void write_library(const char *folder, size_t count, float reach) {
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("m%zu", i);
        g_autofree char *own = g_build_filename(folder, name, NULL);
        write_small_model(own, name, name, reach);
    }
}
