#include "raster/compose.h"

#include "draw/numbers.h"
#include "util/error.h"

#include <string.h>
#include <wchar.h>

enum { INFINITY_BITS = 0x7F800000 };
enum { TINT_ONE = 32767 }; // as near as 16 bits get; it changes no colour

static const tint neutral_tint = {.gain = {TINT_ONE, TINT_ONE, TINT_ONE, TINT_ONE},
                                  .is_neutral = true};

typedef struct composer {
    const simd_kernels *kernels;
    const surfaces *room;
    band part;
    const draw_list *list;
    const layout *placed;
    size_t drawn_mask; // what the mask surface holds, and where
    box drawn_mask_area;
} composer;

static void *provide(void *surface, bool *ok) {
    if (!surface)
        surface = g_try_malloc0(BAND_PIXELS * sizeof(uint32_t));
    *ok = *ok && surface;
    return surface;
}

bool surfaces_prepare(surfaces *room, const layout *placed, peg_error *error) {
    bool ok = true;
    for (size_t i = 0; i < placed->depth + 2; i++)
        room->layers[i] = provide(room->layers[i], &ok);
    room->mask = provide(room->mask, &ok);
    if (placed->has_solids)
        room->depths = provide(room->depths, &ok);
    return ok || FAIL(error, PEG_ERROR_MEMORY, "not enough memory to draw a frame");
}

void surfaces_clear(surfaces *room) {
    for (size_t i = 0; i < G_N_ELEMENTS(room->layers); i++)
        g_free(room->layers[i]);
    g_free(room->mask);
    g_free(room->depths);
    *room = (surfaces){0};
}

// The C library's fill uses the widest stores that the CPU has.
void fill_words(void *words, size_t count, uint32_t value) {
    _Static_assert(sizeof(wchar_t) == sizeof value, "wmemset must fill 32-bit words");
    wmemset(words, (wchar_t)value, count);
}

static void erase(const band *part, uint32_t *surface, box area) {
    for (int y = area.top; y < area.bottom; y++)
        memset(surface + band_index(part, area.left, y), 0,
               (size_t)(area.right - area.left) * sizeof *surface);
}

static int16_t tint_factor(float value) {
    return (int16_t)MIN((int)(value * 32768 + 0.5F), TINT_ONE);
}

static tint tint_of(const draw_paint *paint) {
    tint shade = {.gain[3] = tint_factor(paint->opacity)};
    shade.is_neutral = shade.gain[3] == TINT_ONE;
    for (size_t c = 0; c < 3; c++) {
        shade.gain[c] = tint_factor(paint->multiply[c] * (1 - paint->screen[c]) * paint->opacity);
        shade.lift[c] = tint_factor(paint->screen[c] * paint->opacity);
        shade.is_neutral = shade.is_neutral && shade.gain[c] == TINT_ONE && shade.lift[c] == 0;
    }
    return shade;
}

static blend_kind blend_of(const draw_paint *paint) {
    if (paint_reads_target(paint))
        return BLEND_FORMULA;
    if (paint->colour == COLOUR_NORMAL)
        return BLEND_OVER;
    return paint->colour == COLOUR_CLASSIC_ADD ? BLEND_ADD : BLEND_MULTIPLY;
}

// Drawing a mask's meshes over one another leaves 1 − ∏(1 − a) in the alpha, which is its value.
static void draw_mask_meshes(composer *work, size_t mask, box area) {
    brush pen = {.part = work->part,
                 .target = work->room->mask,
                 .top_level_only = true,
                 .shade = neutral_tint,
                 .blend = BLEND_OVER};
    erase(&work->part, pen.target, area);
    const placed_mask *placed = &work->placed->masks[mask];
    for (size_t i = 0; i < placed->mesh_count; i++) {
        pen.clip = box_meet(area, placed->meshes[i].bounds);
        if (!box_is_empty(pen.clip))
            work->kernels->draw_mesh(&pen, &work->list->masks[mask].meshes[i],
                                     placed->meshes[i].points);
    }
    work->drawn_mask = mask;
    work->drawn_mask_area = area;
}

static const uint32_t *mask_for(composer *work, size_t index, box clip) {
    size_t mask = work->placed->items[index].paint.mask;
    if (mask == PEG_NONE)
        return NULL;
    if (mask != work->drawn_mask || !box_holds(work->drawn_mask_area, clip))
        draw_mask_meshes(work, mask, layout_mask_area(work->placed, index, work->part.area));
    return work->room->mask;
}

static brush brush_for(composer *work, size_t index, box clip) {
    const placed_item *item = &work->placed->items[index];
    return (brush){.part = work->part,
                   .clip = clip,
                   .target = work->room->layers[item->depth],
                   .shade = tint_of(&item->paint),
                   .mask = mask_for(work, index, clip),
                   .mask_inverted = item->paint.mask_inverted,
                   .blend = blend_of(&item->paint),
                   .colour = item->paint.colour,
                   .alpha = item->paint.alpha};
}

static void draw_flat_mesh(composer *work, size_t index, box clip) {
    const placed_item *item = &work->placed->items[index];
    const draw_mesh *mesh = &work->list->items[index].mesh;
    brush pen = brush_for(work, index, clip);
    if (pen.blend != BLEND_FORMULA) {
        work->kernels->draw_mesh(&pen, mesh, item->mesh.points);
        return;
    }
    // A formula reads the target as it was before the mesh, and the last triangle wins.
    brush aside = pen;
    aside.target = work->room->layers[item->depth + 1];
    aside.blend = BLEND_REPLACE;
    erase(&work->part, aside.target, clip);
    work->kernels->draw_mesh(&aside, mesh, item->mesh.points);
    pen.shade = neutral_tint;
    pen.mask = NULL;
    work->kernels->draw_layer(&pen, aside.target);
}

static void draw_item_in(composer *work, size_t index, box clip) {
    const placed_item *item = &work->placed->items[index];
    const surfaces *room = work->room;
    switch (item->kind) {
    case DRAW_MESH:
        draw_flat_mesh(work, index, clip);
        break;
    case DRAW_SOLID:
        work->kernels->draw_solid(&(solid_target){work->part, clip, room->layers[0], room->depths},
                                  work->list->items[index].solid, item->mesh.points);
        break;
    case DRAW_OPEN_LAYER:
        erase(&work->part, room->layers[item->depth + 1], clip);
        break;
    case DRAW_CLOSE_LAYER: {
        brush pen = brush_for(work, index, clip);
        work->kernels->draw_layer(&pen, room->layers[item->depth + 1]);
        break;
    }
    }
}

void compose_band(const simd_kernels *kernels, const surfaces *room, band part,
                  const draw_list *list, const layout *placed) {
    size_t count = (size_t)part.pitch * (size_t)(part.area.bottom - part.area.top);
    uint32_t background = 0;
    memcpy(&background, list->background, sizeof background);
    fill_words(room->layers[0], count, background);
    if (placed->has_solids)
        fill_words(room->depths, count, INFINITY_BITS);

    composer work = {kernels, room, part, list, placed, .drawn_mask = PEG_NONE};
    for (size_t i = 0; i < placed->item_count; i++) {
        box clip = box_meet(placed->items[i].bounds, part.area);
        if (!box_is_empty(clip))
            draw_item_in(&work, i, clip);
    }
}
