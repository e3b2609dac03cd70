// The groups must form one tree that gives every mesh and offscreen exactly one position.
#include "live2d/moc3/checks.h"

typedef struct placed {
    bool *meshes, *parts, *groups;
} placed;

// Adds the positions that the item spans to `total`.
static bool check_item(const moc3_file *file, int32_t group, int32_t item, const placed *seen,
                       int64_t *total, peg_error *error) {
    bool is_part = file->item.kind[item];
    int32_t object = file->item.object[item];
    if (!moc3_run_fits(file, is_part ? MOC3_PART : MOC3_MESH, object, 1))
        return DAMAGED(file, item.object, item, error, "there is no %s %d",
                       is_part ? "part" : "mesh", object);
    bool *mark = is_part ? &seen->parts[object] : &seen->meshes[object];
    if (*mark)
        return DAMAGED(file, item.object, item, error, "is in the draw order twice");
    *mark = true;
    if (!is_part) {
        *total += 1;
        return true;
    }
    int32_t inner = file->item.group[item];
    if (inner <= group || seen->groups[inner])
        return DAMAGED(file, item.group, item, error, "a part needs a later group of its own");
    seen->groups[inner] = true;
    *total += file->group.total[inner];
    *total += file->part.offscreen && file->part.offscreen[object] >= 0;
    return true;
}

static bool check_group(const moc3_file *file, int32_t group, const placed *seen,
                        peg_error *error) {
    // Cubism Editor exports groups without items, whose range of orders is then inside out.
    bool is_empty = file->group.items.count[group] == 0;
    if (group > 0 && !seen->groups[group] && !is_empty)
        return DAMAGED(file, group.items.begin, group, error, "the group belongs to no part");
    if (file->group.min_order[group] > file->group.max_order[group] && !is_empty)
        return DAMAGED(file, group.min_order, group, error, "is above the maximum");
    int64_t total = 0;
    for (int32_t k = 0; k < file->group.items.count[group]; k++) {
        if (!check_item(file, group, file->group.items.begin[group] + k, seen, &total, error))
            return false;
    }
    // A total places what follows the group, so only that of a part's group counts.
    if (seen->groups[group] && total != file->group.total[group])
        return DAMAGED(file, group.total, group, error, "differs from what the group holds");
    return true;
}

bool moc3_check_draw_order(const moc3_file *file, peg_error *error) {
    g_autofree bool *meshes = g_new0(bool, (size_t)file->counts[MOC3_MESH] + 1);
    g_autofree bool *parts = g_new0(bool, (size_t)file->counts[MOC3_PART] + 1);
    g_autofree bool *groups = g_new0(bool, (size_t)file->counts[MOC3_GROUP] + 1);
    for (int32_t i = 0; i < file->counts[MOC3_GROUP]; i++) {
        if (!check_group(file, i, &(placed){meshes, parts, groups}, error))
            return false;
    }
    for (int32_t i = 0; i < file->counts[MOC3_MESH]; i++) {
        if (!meshes[i])
            return DAMAGED(file, mesh.id, i, error, "%s is in no draw-order group",
                           file->mesh.id[i].text);
    }
    for (int32_t i = 0; i < file->counts[MOC3_OFF]; i++) {
        if (!parts[file->off.owner[i]])
            return DAMAGED(file, off.owner, i, error, "that part is in no draw-order group");
    }
    return true;
}
