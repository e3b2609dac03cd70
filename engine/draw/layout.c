#include "draw/layout.h"

#include "draw/numbers.h"
#include "draw/overdraw.h"
#include "util/error.h"

#include <math.h>

// Masks may name the same meshes again and again.
#define MAX_POINTS ((size_t)8 * PEG_MAX_VERTICES)
// Far enough to be off any frame, and near enough that no product of coordinates overflows.
#define FARTHEST 1e9F
// Adding and removing it rounds a coordinate of under 2^14 to a multiple of 1/256.
#define SNAP 49152.0F

typedef struct placer {
    const draw_list *list;
    layout *placed;
    placed_mesh *next_mesh;
    point *next_point;
} placer;

static float snap(float coordinate) {
    float nan_unless_finite = coordinate * 0;
    return (clamp_float(coordinate, -FARTHEST, FARTHEST) + SNAP) - SNAP - 0.5F + nan_unless_finite;
}

static inline placed_mesh place_points(placer *work, uint32_t id, const float *positions,
                                       size_t count, size_t dimensions) {
    const draw_list *list = work->list;
    float scale = list->scale, offset_x = list->offset_x, offset_y = list->offset_y;
    point *points = work->next_point;
    work->next_point += count;
    point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++, positions += dimensions) {
        point p = {snap(offset_x + scale * positions[0]), snap(offset_y - scale * positions[1])};
        if (dimensions == 3 && !isfinite(positions[2]))
            p.x = NAN;
        low = (point){min_float(p.x, low.x), min_float(p.y, low.y)};
        high = (point){max_float(p.x, high.x), max_float(p.y, high.y)};
        points[i] = p;
    }
    box bounds = {ceil_within(low.x, 0, list->width), ceil_within(low.y, 0, list->height),
                  ceil_within(high.x, 0, list->width), ceil_within(high.y, 0, list->height)};
    return (placed_mesh){id, points, count, box_is_empty(bounds) ? (box){0} : bounds};
}

static placed_mesh place_mesh(placer *work, const draw_mesh *mesh) {
    return place_points(work, mesh->id, mesh->positions, mesh->vertex_count, 2);
}

static placed_mask place_mask(placer *work, const draw_mask *mask) {
    placed_mask result = {.meshes = work->next_mesh, .mesh_count = mask->mesh_count};
    for (size_t i = 0; i < mask->mesh_count; i++) {
        *work->next_mesh = place_mesh(work, &mask->meshes[i]);
        result.bounds = box_join(result.bounds, work->next_mesh++->bounds);
    }
    return result;
}

static draw_paint settle_paint(draw_paint paint) {
    paint.opacity = saturate(paint.opacity);
    for (size_t c = 0; c < 3; c++) {
        paint.multiply[c] = saturate(paint.multiply[c]);
        paint.screen[c] = saturate(paint.screen[c]);
    }
    return paint;
}

// The part of `clip` in which a paint can show.
static box reach_of(const layout *placed, const draw_paint *paint, box clip) {
    if (paint->opacity == 0)
        return (box){0};
    if (paint->mask == PEG_NONE || paint->mask_inverted)
        return clip;
    return box_meet(clip, placed->masks[paint->mask].bounds);
}

static bool place_items(placer *work, peg_error *error) {
    const draw_list *list = work->list;
    layout *placed = work->placed;
    struct {
        size_t opener;
        box clip, contents;
    } open[LAYOUT_MAX_DEPTH + 1] = {{.clip = {0, 0, list->width, list->height}}};
    size_t depth = 0;

    for (size_t i = 0; i < list->item_count; i++) {
        const draw_item *item = &list->items[i];
        placed_item *out = &placed->items[i];
        *out = (placed_item){.kind = item->kind, .depth = depth};
        switch (item->kind) {
        case DRAW_MESH:
            out->paint = settle_paint(item->paint);
            out->mesh = place_mesh(work, &item->mesh);
            out->bounds =
                box_meet(out->mesh.bounds, reach_of(placed, &out->paint, open[depth].clip));
            break;
        case DRAW_SOLID:
            out->paint.mask = PEG_NONE;
            out->mesh = place_points(work, 0, item->solid->positions, item->solid->vertex_count, 3);
            out->bounds = out->mesh.bounds;
            placed->has_solids = true;
            break;
        case DRAW_OPEN_LAYER:
            if (depth == LAYOUT_MAX_DEPTH)
                return FAIL(error, PEG_ERROR_LIMIT, "layers are nested over the limit of %d deep",
                            LAYOUT_MAX_DEPTH);
            out->paint = settle_paint(item->paint);
            out->mesh.id = item->mesh.id;
            depth++;
            open[depth].opener = i;
            open[depth].clip = reach_of(placed, &out->paint, open[depth - 1].clip);
            open[depth].contents = (box){0};
            break;
        case DRAW_CLOSE_LAYER:
            g_assert(depth > 0);
            placed_item *opener = &placed->items[open[depth].opener];
            opener->bounds = open[depth].contents;
            opener->partner = i;
            *out = *opener;
            out->kind = DRAW_CLOSE_LAYER;
            out->partner = open[depth].opener;
            if (!box_is_empty(out->bounds))
                placed->depth = MAX(placed->depth, depth);
            depth--;
            break;
        }
        open[depth].contents = box_join(open[depth].contents, out->bounds);
    }
    g_assert(depth == 0);
    placed->bounds = open[0].contents;
    return true;
}

// Shares one block out between the arrays.
static bool make_room(placer *work, peg_error *error) {
    const draw_list *list = work->list;
    size_t meshes = 0, points = 0;
    for (size_t i = 0; i < list->mask_count; i++) {
        meshes += list->masks[i].mesh_count;
        for (size_t m = 0; m < list->masks[i].mesh_count; m++)
            points += list->masks[i].meshes[m].vertex_count;
    }
    for (size_t i = 0; i < list->item_count; i++) {
        if (list->items[i].kind == DRAW_MESH)
            points += list->items[i].mesh.vertex_count;
        else if (list->items[i].kind == DRAW_SOLID)
            points += list->items[i].solid->vertex_count;
    }
    if (points > MAX_POINTS)
        return FAIL(error, PEG_ERROR_LIMIT,
                    "a frame of %zu vertices, masks included, is over the limit of %zu", points,
                    MAX_POINTS);

    layout *placed = work->placed;
    size_t bytes = list->item_count * sizeof(placed_item) + list->mask_count * sizeof(placed_mask) +
                   meshes * sizeof(placed_mesh) + (points + 1) * sizeof(point);
    if (bytes > placed->capacity) {
        layout_clear(placed);
        placed->memory = g_try_malloc(2 * bytes);
        if (!placed->memory)
            return FAIL(error, PEG_ERROR_MEMORY, "not enough memory to draw %zu vertices", points);
        placed->capacity = 2 * bytes;
    }
    *placed = (layout){.items = placed->memory,
                       .item_count = list->item_count,
                       .memory = placed->memory,
                       .capacity = placed->capacity};
    placed->masks = (placed_mask *)(placed->items + list->item_count);
    work->next_mesh = (placed_mesh *)(placed->masks + list->mask_count);
    work->next_point = (point *)(work->next_mesh + meshes);
    return true;
}

bool layout_place(layout *placed, const draw_list *list, peg_error *error) {
    placer work = {.list = list, .placed = placed};
    if (!make_room(&work, error))
        return false;
    for (size_t i = 0; i < list->mask_count; i++)
        placed->masks[i] = place_mask(&work, &list->masks[i]);
    return place_items(&work, error) && overdraw_check(placed, list, error);
}

box layout_mask_area(const layout *placed, size_t index, box clip) {
    box area = {0};
    for (size_t i = index; i < placed->item_count; i++) {
        const placed_item *item = &placed->items[i];
        box shown = box_meet(item->bounds, clip);
        if (item->paint.mask == PEG_NONE || item->kind == DRAW_OPEN_LAYER || box_is_empty(shown))
            continue;
        if (item->paint.mask != placed->items[index].paint.mask)
            break;
        area = box_join(area, shown);
    }
    return area;
}

void layout_clear(layout *placed) {
    g_free(placed->memory);
    *placed = (layout){0};
}
