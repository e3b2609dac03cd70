#include "draw/overdraw.h"

#include "draw/numbers.h"
#include "util/error.h"

// Small frames get the allowance of a 512² one, since there every triangle touches a good share.
enum { MAX_OVERDRAW = 10000, LEAST_FRAME_PIXELS = 512 * 512 };

typedef double mesh_measure(const placed_mesh *mesh, const uint16_t *indices, size_t index_count);

static double area_of(box bounds) {
    return (double)(bounds.right - bounds.left) * (bounds.bottom - bounds.top);
}

// As if each triangle filled its mesh. That is quick, and clears most frames.
static double measure_roughly(const placed_mesh *mesh, G_GNUC_UNUSED const uint16_t *indices,
                              size_t index_count) {
    return area_of(mesh->bounds) * (double)index_count / 3;
}

static float span_within(float a, float b, float c, int low, int high) {
    float first = max_float(min_float(min_float(a, b), c), (float)low);
    float last = min_float(max_float(max_float(a, b), c), (float)high);
    return max_float(last - first, 0);
}

static double measure_triangles(const placed_mesh *mesh, const uint16_t *indices,
                                size_t index_count) {
    box bounds = mesh->bounds;
    double pixels = 0;
    for (size_t i = 0; i + 3 <= index_count; i += 3) {
        point a = mesh->points[indices[i]];
        point b = mesh->points[indices[i + 1]];
        point c = mesh->points[indices[i + 2]];
        pixels += span_within(a.x, b.x, c.x, bounds.left, bounds.right) *
                  span_within(a.y, b.y, c.y, bounds.top, bounds.bottom);
    }
    return pixels;
}

static double measure_frame(const layout *placed, const draw_list *list, mesh_measure *measure) {
    double pixels = 0;
    size_t last_mask = PEG_NONE;
    for (size_t i = 0; i < placed->item_count; i++) {
        const placed_item *item = &placed->items[i];
        const draw_item *source = &list->items[i];
        if (box_is_empty(item->bounds))
            continue;
        if (item->kind == DRAW_MESH)
            pixels += measure(&item->mesh, source->mesh.indices, source->mesh.index_count);
        else if (item->kind == DRAW_SOLID)
            pixels += measure(&item->mesh, source->solid->indices, source->solid->index_count);
        else
            pixels += area_of(item->bounds);
        if (item->paint.mask == PEG_NONE || item->paint.mask == last_mask)
            continue;
        last_mask = item->paint.mask;
        const draw_mask *mask = &list->masks[last_mask];
        for (size_t m = 0; m < mask->mesh_count; m++)
            pixels += measure(&placed->masks[last_mask].meshes[m], mask->meshes[m].indices,
                              mask->meshes[m].index_count);
    }
    return pixels;
}

bool overdraw_check(const layout *placed, const draw_list *list, peg_error *error) {
    double allowed = (double)MAX_OVERDRAW * MAX(list->width * list->height, LEAST_FRAME_PIXELS);
    return measure_frame(placed, list, measure_roughly) <= allowed ||
           measure_frame(placed, list, measure_triangles) <= allowed ||
           FAIL(error, PEG_ERROR_LIMIT,
                "the triangles, masks and layers of a frame overlap past the limit of %d times its "
                "area; unless the model is damaged, draw less of it at once",
                MAX_OVERDRAW);
}
