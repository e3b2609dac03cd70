// Keeps the last frame, and redraws the part of it that changed, a band of rows at a time.
#include "raster/native.h"

#include "raster/compose.h"
#include "raster/damage.h"

#include <string.h>

typedef struct native {
    const simd_kernels *kernels;
    surfaces room;
    layout upcoming;

    // The frame, and what it shows.
    peg_image image;
    layout shown;
    uint64_t source;
    uint32_t background;
} native;

static void *create(peg_simd simd, G_GNUC_UNUSED peg_error *error) {
    native *self = g_new0(native, 1);
    self->kernels = simd_kernels_of(simd);
    return self;
}

static void destroy(void *state) {
    native *self = state;
    surfaces_clear(&self->room);
    layout_clear(&self->upcoming);
    layout_clear(&self->shown);
    peg_image_free(&self->image);
    g_free(self);
}

static const char *version(G_GNUC_UNUSED const void *state) {
    return "";
}

// Gives the frame the list's size and background, and finds what is then left to redraw.
static bool prepare_frame(native *self, const draw_list *list, box *damage, peg_error *error) {
    uint32_t background = 0;
    memcpy(&background, list->background, sizeof background);
    bool is_resized = self->image.width != list->width || self->image.height != list->height;
    if (is_resized) {
        peg_image_free(&self->image);
        if (!peg_image_create(list->width, list->height, &self->image, error))
            return false;
        self->background = 0;
    }

    if (is_resized || background != self->background)
        *damage = self->upcoming.bounds;
    else if (list->source != 0 && list->source == self->source)
        *damage = damage_between(&self->shown, &self->upcoming);
    else
        *damage = box_join(self->shown.bounds, self->upcoming.bounds);

    if (background != self->background)
        fill_words(self->image.pixels, (size_t)list->width * (size_t)list->height, background);
    self->background = background;
    return true;
}

// The part of `area` that any item touches.
static box touched_within(const layout *placed, box area) {
    box touched = {0};
    for (size_t i = 0; i < placed->item_count; i++)
        touched = box_join(touched, box_meet(placed->items[i].bounds, area));
    return touched;
}

// An odd number of cache lines, so that a column of pixels spreads over the cache's sets.
static int pitch_for(box area) {
    return (area.right - area.left + ROW_SLACK + 15) / 16 * 16 | 16;
}

static void redraw_band(native *self, const draw_list *list, box area) {
    band part = {area, pitch_for(area)};
    compose_band(self->kernels, &self->room, part, list, &self->upcoming);
    for (int y = area.top; y < area.bottom; y++)
        self->kernels->unpremultiply(self->room.layers[0] + band_index(&part, area.left, y),
                                     (uint32_t *)self->image.pixels + y * list->width + area.left,
                                     area.right - area.left);
}

static void redraw(native *self, const draw_list *list, box damage) {
    int rows = BAND_PIXELS / pitch_for(damage);
    for (int top = damage.top; top < damage.bottom; top += rows) {
        box area = {damage.left, top, damage.right, MIN(top + rows, damage.bottom)};
        area = box_join(touched_within(&self->shown, area), touched_within(&self->upcoming, area));
        redraw_band(self, list, area);
    }
}

static const peg_image *draw(void *state, const draw_list *list, peg_error *error) {
    native *self = state;
    box damage;
    if (!layout_place(&self->upcoming, list, error) ||
        !surfaces_prepare(&self->room, &self->upcoming, error) ||
        !prepare_frame(self, list, &damage, error))
        return NULL;
    redraw(self, list, damage);

    layout spare = self->shown;
    self->shown = self->upcoming;
    self->upcoming = spare;
    self->source = list->source;
    return &self->image;
}

const draw_backend native_backend = {create, destroy, version, draw};
