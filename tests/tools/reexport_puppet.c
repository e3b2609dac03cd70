// Exports a copy of the sample puppet again, with the usual noise and one slip, as the README
// shows.
#include "support/puppet/puppet.h"
#include "support/routine.h"

#include <stdio.h>

static void drop_the_turned_face(const char *folder) {
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_node *warp = moc_find_node(rig, MOC_NODE_WARP, "FeaturesTurn");
    for (size_t i = 0; i < warp->point_count; i++)
        warp->forms[5].points[i][1] += 20;
    moc_rig_save(rig, path_in(folder, "puppet.moc3"));
}

int main(int argc, char **argv) {
    static const char *const NOISE[] = {"repack", "rounding", "reorder", NULL};
    if (argc != 2 || argv[1][0] == '-') {
        fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
        return 2;
    }
    drop_the_turned_face(argv[1]);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (const routine_edit *edit = routine_edits; edit->name; edit++) {
        if (g_strv_contains(NOISE, edit->name))
            edit->apply(&(reexport){.folder = argv[1], .random = random});
    }
    return 0;
}
