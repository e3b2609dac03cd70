// Flat meshes, a pixel at a time.
#include "raster/blend.h"
#include "raster/triangle.h"

#include <string.h>

// The mipmap level of a triangle, in 64ths.
static int detail_of(const texture *image, plane u, plane v, bool top_level_only) {
    float width = (float)image->levels[0].width, height = (float)image->levels[0].height;
    point across = {u.per_column * width, v.per_column * height};
    point down = {u.per_row * width, v.per_row * height};
    float footprint =
        max_float(across.x * across.x + across.y * across.y, down.x * down.x + down.y * down.y);
    footprint = clamp_float(footprint, 1, top_level_only ? 1 : coarsest_footprint(image));
    int32_t bits = 0;
    memcpy(&bits, &footprint, sizeof bits);
    return (bits - DETAIL_BIAS) >> DETAIL_SHIFT;
}

static fine_colour sample_trilinear(const texture *image, int detail, float u, float v) {
    const texture_level *level = &image->levels[detail / FINE_ONE];
    fine_colour colour = sample_bilinear(level, u, v);
    int share = detail % FINE_ONE;
    if (share > 0) {
        fine_colour coarser = sample_bilinear(level + 1, u, v);
        for (int c = 0; c < 4; c++)
            colour.channels[c] = mix_fine(colour.channels[c], coarser.channels[c], share);
    }
    return colour;
}

void mesh_draw(const brush *pen, const draw_mesh *mesh, const point *points) {
    for (size_t i = 0; i + 3 <= mesh->index_count; i += 3) {
        triangle shape;
        if (!triangle_set_up(&shape, points, mesh->indices + i, mesh->cull, pen->clip))
            continue;
        plane u = triangle_plane(&shape, mesh->uvs, 2),
              v = triangle_plane(&shape, mesh->uvs + 1, 2);
        int detail = detail_of(mesh->image, u, v, pen->top_level_only);
        for (int y = shape.first_row; y < shape.end_row; y++) {
            span run = triangle_span(&shape, y, pen->clip);
            for (int x = run.left; x < run.right; x++)
                blend_fragment(
                    pen, band_index(&pen->part, x, y),
                    sample_trilinear(mesh->image, detail, plane_at(u, x, y), plane_at(v, x, y)));
        }
    }
}
