#include "live2d/evaluate/deform.h"

#include "base/maths.h"

enum { PROBE_ATTEMPTS = 10 };

static rig_point add(rig_point a, rig_point b) {
    return (rig_point){a.x + b.x, a.y + b.y};
}

static rig_point subtract(rig_point a, rig_point b) {
    return (rig_point){a.x - b.x, a.y - b.y};
}

static rig_point times(rig_point a, float factor) {
    return (rig_point){a.x * factor, a.y * factor};
}

// A cell along one side of a grid, and how far across it a coordinate lies.
typedef struct cell_spot {
    int32_t cell;
    float fraction;
} cell_spot;

// For 0 <= coordinate < 1. The product never rounds up to `cells`, which a float holds exactly.
static cell_spot find_cell(float coordinate, uint32_t cells) {
    float scaled = coordinate * (float)cells;
    int32_t cell = (int32_t)scaled;
    return (cell_spot){cell, scaled - (float)cell};
}

static rig_point warp_inside(const rig_grid *grid, const rig_point *nodes, rig_point local) {
    cell_spot column = find_cell(local.x, grid->columns);
    cell_spot row = find_cell(local.y, grid->rows);
    const rig_point *top = nodes + (uint32_t)row.cell * (grid->columns + 1) + column.cell;
    const rig_point *bottom = top + grid->columns + 1;
    float s = column.fraction;
    float t = row.fraction;
    if (grid->bilinear) {
        rig_point sum = add(times(times(top[0], 1 - s), 1 - t), times(times(top[1], s), 1 - t));
        return add(add(sum, times(times(bottom[0], 1 - s), t)), times(times(bottom[1], s), t));
    }
    if (s + t <= 1)
        return add(add(times(top[0], 1 - s - t), times(top[1], s)), times(bottom[0], t));
    return add(add(times(bottom[1], s - 1 + t), times(bottom[0], 1 - s)), times(top[1], 1 - t));
}

affine_map fit_warp_frame(const rig_grid *grid, const rig_point *nodes) {
    const rig_point *last_row = nodes + grid->rows * (grid->columns + 1);
    rig_point falling = subtract(last_row[grid->columns], nodes[0]);
    rig_point rising = subtract(nodes[grid->columns], last_row[0]);
    rig_point corners =
        add(add(add(nodes[0], nodes[grid->columns]), last_row[0]), last_row[grid->columns]);
    return (affine_map){.x_axis = times(add(falling, rising), 0.5F),
                        .y_axis = times(subtract(falling, rising), 0.5F),
                        .origin = subtract(times(corners, 0.25F), times(falling, 0.5F))};
}

static rig_point in_frame(const affine_map *frame, float x, float y) {
    return add(add(frame->origin, times(frame->x_axis, x)), times(frame->y_axis, y));
}

static cell_spot find_ring_cell(float coordinate, uint32_t cells) {
    if (coordinate <= 0)
        return (cell_spot){-1, (coordinate - RING_LOW) * 0.5F};
    if (coordinate >= 1)
        return (cell_spot){(int32_t)cells, (coordinate - 1) * 0.5F};
    return find_cell(coordinate, cells);
}

static float line_position(int32_t line, uint32_t cells) {
    if (line < 0)
        return RING_LOW;
    return (uint32_t)line > cells ? RING_HIGH : (float)line / (float)cells;
}

static rig_point ring_node(const rig_grid *grid, const rig_point *nodes, const affine_map *frame,
                           int32_t column, int32_t row) {
    if ((uint32_t)column <= grid->columns && (uint32_t)row <= grid->rows)
        return nodes[(uint32_t)row * (grid->columns + 1) + (uint32_t)column];
    return in_frame(frame, line_position(column, grid->columns), line_position(row, grid->rows));
}

static rig_point warp_outside(const rig_grid *grid, const rig_point *nodes, rig_point local) {
    affine_map frame = fit_warp_frame(grid, nodes);
    // A NaN fails this test, and so never becomes an index.
    if (!(local.x > RING_LOW && local.x < RING_HIGH && local.y > RING_LOW && local.y < RING_HIGH))
        return in_frame(&frame, local.x, local.y);

    cell_spot column = find_ring_cell(local.x, grid->columns);
    cell_spot row = find_ring_cell(local.y, grid->rows);
    rig_point right = ring_node(grid, nodes, &frame, column.cell + 1, row.cell);
    rig_point below = ring_node(grid, nodes, &frame, column.cell, row.cell + 1);
    float s = column.fraction;
    float t = row.fraction;
    if (s + t <= 1) {
        rig_point corner = ring_node(grid, nodes, &frame, column.cell, row.cell);
        return add(add(corner, times(subtract(right, corner), s)),
                   times(subtract(below, corner), t));
    }
    rig_point corner = ring_node(grid, nodes, &frame, column.cell + 1, row.cell + 1);
    return add(add(corner, times(subtract(below, corner), 1 - s)),
               times(subtract(right, corner), 1 - t));
}

static rig_point warp_point(const rig_grid *grid, const rig_point *nodes, rig_point local) {
    if (local.x >= 0 && local.x < 1 && local.y >= 0 && local.y < 1)
        return warp_inside(grid, nodes, local);
    return warp_outside(grid, nodes, local);
}

rig_point deform_point(const deformer_map *map, rig_point local) {
    if (map->nodes)
        return warp_point(&map->grid, map->nodes, local);
    const affine_map *turn = &map->rotation;
    return add(add(times(turn->x_axis, local.x), times(turn->y_axis, local.y)), turn->origin);
}

rig_point probe_direction(const deformer_map *map, rig_point local, rig_point pivot) {
    float reach = map->nodes ? WARP_PROBE : ROTATION_PROBE;
    float share = 1;
    for (int attempt = 0; attempt < PROBE_ATTEMPTS; attempt++) {
        rig_point ahead =
            subtract(deform_point(map, (rig_point){local.x, local.y + share * reach}), pivot);
        if (ahead.x != 0 || ahead.y != 0)
            return ahead;
        rig_point behind =
            subtract(pivot, deform_point(map, (rig_point){local.x, local.y - share * reach}));
        if (behind.x != 0 || behind.y != 0)
            return behind;
        share *= 0.1F;
    }
    return (rig_point){0, 0};
}

float inherit_angle(float angle, rig_point direction) {
    float turn = -MATHS_PI / 2 - maths_atan2(direction.y, direction.x);
    if (turn < -MATHS_PI)
        turn += 2 * MATHS_PI;
    return angle - turn * 180 / MATHS_PI;
}

affine_map rotation_map(rig_point pivot, float degrees, float scale, bool flip_x, bool flip_y) {
    float radians = degrees * MATHS_PI / 180;
    float cosine = maths_cos(radians) * scale;
    float sine = maths_sin(radians) * scale;
    return (affine_map){.x_axis = times((rig_point){cosine, sine}, flip_x ? -1 : 1),
                        .y_axis = times((rig_point){-sine, cosine}, flip_y ? -1 : 1),
                        .origin = pivot};
}

void apply_glue(const rig_object *glue, float intensity, rig_point *mesh_a, rig_point *mesh_b) {
    const uint16_t *vertices = glue->glue.vertices;
    const float *weights = glue->glue.weights;
    for (uint32_t i = 0; i < glue->glue.pair_count; i++, vertices += 2, weights += 2) {
        rig_point a = mesh_a[vertices[0]];
        rig_point b = mesh_b[vertices[1]];
        mesh_a[vertices[0]] = add(a, times(times(subtract(b, a), weights[0]), intensity));
        mesh_b[vertices[1]] = add(b, times(times(subtract(a, b), weights[1]), intensity));
    }
}
