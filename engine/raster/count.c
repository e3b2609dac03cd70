// Counting the work in a draw list, with the rasteriser's own coverage.
#include "raster/native.h"
#include "raster/triangle.h"
#include "util/error.h"

#include <string.h>

typedef struct tally {
    box frame;
    uint8_t *covered; // a flag per pixel, or NULL
    uint64_t fragments;
} tally;

static void count_fragments(tally *sum, const point *points, const uint16_t *indices,
                            size_t index_count, draw_cull cull) {
    for (size_t i = 0; i + 3 <= index_count; i += 3) {
        triangle shape;
        if (!triangle_set_up(&shape, points, indices + i, cull, sum->frame))
            continue;
        for (int y = shape.first_row; y < shape.end_row; y++) {
            span run = triangle_span(&shape, y, sum->frame);
            sum->fragments += (uint64_t)(run.right - run.left);
            if (sum->covered)
                memset(sum->covered + y * sum->frame.right + run.left, 1,
                       (size_t)(run.right - run.left));
        }
    }
}

static void count_masks(const draw_list *list, const layout *placed, peg_draw_counts *counts) {
    g_autofree bool *is_counted = g_new0(bool, list->mask_count + 1);
    tally sum = {.frame = {0, 0, list->width, list->height}};
    for (size_t i = 0; i < placed->item_count; i++) {
        size_t mask = placed->items[i].paint.mask;
        if (mask == PEG_NONE || is_counted[mask])
            continue;
        is_counted[mask] = true;
        counts->mask_sets++;
        for (size_t m = 0; m < list->masks[mask].mesh_count; m++) {
            const draw_mesh *mesh = &list->masks[mask].meshes[m];
            count_fragments(&sum, placed->masks[mask].meshes[m].points, mesh->indices,
                            mesh->index_count, mesh->cull);
        }
    }
    counts->mask_fragments = sum.fragments;
}

static bool count_items(const draw_list *list, const layout *placed, peg_draw_counts *counts,
                        peg_error *error) {
    size_t pixels = (size_t)list->width * (size_t)list->height;
    tally sum = {.frame = {0, 0, list->width, list->height}, .covered = g_try_malloc0(pixels)};
    if (!sum.covered)
        return FAIL(error, PEG_ERROR_MEMORY, "not enough memory to count a frame's pixels");
    for (size_t i = 0; i < list->item_count; i++) {
        const draw_item *item = &list->items[i];
        const point *points = placed->items[i].mesh.points;
        if (item->kind == DRAW_MESH) {
            counts->triangles += item->mesh.index_count / 3;
            count_fragments(&sum, points, item->mesh.indices, item->mesh.index_count,
                            item->mesh.cull);
        } else if (item->kind == DRAW_SOLID) {
            counts->triangles += item->solid->index_count / 3;
            count_fragments(&sum, points, item->solid->indices, item->solid->index_count,
                            item->solid->cull);
        } else if (item->kind == DRAW_OPEN_LAYER) {
            counts->layers++;
        }
    }
    counts->fragments = sum.fragments;
    for (size_t i = 0; i < pixels; i++)
        counts->covered_pixels += sum.covered[i];
    g_free(sum.covered);
    return true;
}

bool native_count(const draw_list *list, peg_draw_counts *counts, peg_error *error) {
    *counts = (peg_draw_counts){0};
    layout placed = {0};
    bool ok = layout_place(&placed, list, error) && count_items(list, &placed, counts, error);
    if (ok)
        count_masks(list, &placed, counts);
    layout_clear(&placed);
    return ok;
}
