// Items are paired up in order. Any pairing is safe, since an item without a partner, or unlike
// it, is redrawn; a better one only redraws less.
#include "raster/damage.h"

#include <string.h>

// How many items may vanish or move before the rest are taken to be new.
enum { LOOK_AHEAD = 64 };

static bool same_mesh(const placed_mesh *a, const placed_mesh *b) {
    return a->id == b->id && a->point_count == b->point_count &&
           (a->point_count == 0 ||
            memcmp((const void *)a->points, b->points, a->point_count * sizeof(point)) == 0);
}

static bool same_paint(const draw_paint *a, const draw_paint *b) {
    for (size_t c = 0; c < 3; c++)
        if (a->multiply[c] != b->multiply[c] || a->screen[c] != b->screen[c])
            return false;
    return a->opacity == b->opacity && a->colour == b->colour && a->alpha == b->alpha &&
           (a->mask == PEG_NONE) == (b->mask == PEG_NONE) && a->mask_inverted == b->mask_inverted;
}

static box mask_damage(const placed_mask *before, const placed_mask *after) {
    if (before->mesh_count != after->mesh_count)
        return box_join(before->bounds, after->bounds);
    box damage = {0};
    for (size_t i = 0; i < after->mesh_count; i++)
        if (!same_mesh(&before->meshes[i], &after->meshes[i]))
            damage = box_join(damage, box_join(before->meshes[i].bounds, after->meshes[i].bounds));
    return damage;
}

static box pair_damage(const layout *before, const placed_item *old, const layout *after,
                       const placed_item *new) {
    box both = box_join(old->bounds, new->bounds);
    // A layer's bounds follow its contents, which answer for themselves.
    bool reshaped = new->kind == DRAW_MESH &&
                    !(box_equals(old->bounds, new->bounds) && same_mesh(&old->mesh, &new->mesh));
    if (reshaped || new->kind == DRAW_SOLID || !same_paint(&old->paint, &new->paint))
        return both;
    if (new->paint.mask == PEG_NONE)
        return (box){0};
    return box_meet(both,
                    mask_damage(&before->masks[old->paint.mask], &after->masks[new->paint.mask]));
}

static size_t find_partner(const layout *before, size_t from, const placed_item *item) {
    for (size_t i = from; i < MIN(before->item_count, from + LOOK_AHEAD); i++) {
        const placed_item *old = &before->items[i];
        if (old->kind == item->kind && old->mesh.id == item->mesh.id && old->depth == item->depth)
            return i;
    }
    return PEG_NONE;
}

box damage_between(const layout *before, const layout *after) {
    box damage = {0};
    size_t next = 0;
    for (size_t i = 0; i < after->item_count; i++) {
        const placed_item *item = &after->items[i];
        size_t partner = find_partner(before, next, item);
        if (partner == PEG_NONE) {
            damage = box_join(damage, item->bounds);
            continue;
        }
        for (; next < partner; next++)
            damage = box_join(damage, before->items[next].bounds);
        damage = box_join(damage, pair_damage(before, &before->items[next++], after, item));
    }
    for (; next < before->item_count; next++)
        damage = box_join(damage, before->items[next].bounds);
    return damage;
}
