#include "support/heavy_rig.h"

#include "support/moc_writer.h"

enum { CHAINS = 6, CHAIN_LENGTH = 5, HEAVY_CHAIN = 2 };

static void shear_keyforms(moc_node *node) {
    for (size_t k = 0; k < node->form_count; k++) {
        for (size_t i = 0; i < node->point_count; i++)
            node->forms[k].points[i][0] += 0.002F * (float)k * node->forms[k].points[i][1];
    }
}

void heavy_rig_write(const char *path) {
    g_autoptr(moc_rig) rig = moc_rig_new(5);
    const moc_floats ends = MOC_FLOATS(-1, 1);
    const moc_key_axis axes[] = {{"X", ends}, {"Y", ends}, {"Z", ends}};
    const moc_box inset = {0.05F, 0.05F, 0.95F, 0.95F};
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++)
        moc_add_parameter(rig, &(moc_parameter){axes[i].parameter, -1, 1, .rest = 0});
    for (int chain = 0; chain < CHAINS; chain++) {
        const char *parent = NULL;
        for (int depth = 0; depth < CHAIN_LENGTH; depth++) {
            g_autofree char *id = g_strdup_printf("Warp%d_%d", chain, depth);
            g_autofree char *mesh_id = g_strdup_printf("Mesh%d_%d", chain, depth);
            moc_warp warp = {id,           parent,       .axes = {axes[depth % 3]},
                             .box = inset, .columns = 5, .rows = 5};
            if (chain == HEAVY_CHAIN && depth == HEAVY_RIG_DEPTH)
                warp =
                    (moc_warp){HEAVY_RIG_WARP, parent,        .axes = {axes[0], axes[1], axes[2]},
                               .box = inset,   .columns = 40, .rows = 40};
            moc_node *node = moc_add_warp(rig, &warp);
            shear_keyforms(node);
            parent = node->id;
            moc_add_mesh(rig, &(moc_mesh){mesh_id, parent, .box = inset, .columns = 9, .rows = 9});
        }
    }
    moc_rig_save(rig, path);
}
