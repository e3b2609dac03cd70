#include "osmesa/osmesa.h"

#include "osmesa/flat.h"
#include "osmesa/lit.h"
#include "simd/kernels.h"

#include <string.h>

typedef struct osmesa {
    device dev;
    char version[64];
    const simd_kernels *kernels;
    uint64_t source; // whose textures the device holds
    layout placed;
    peg_image image;
} osmesa;

static void *create(peg_simd simd, peg_error *error) {
    gl_library *gl = library_borrow(error);
    if (!gl)
        return NULL;
    osmesa *self = g_new0(osmesa, 1);
    if (!library_enter(gl, error)) {
        library_return(gl);
        g_free(self);
        return NULL;
    }
    device_open(&self->dev, gl);
    const char *full = (const char *)gl->GetString(GL_VERSION);
    const char *mesa = strstr(full, "Mesa");
    g_strlcpy(self->version, mesa ? mesa : full, sizeof self->version);
    library_leave(gl);

    self->kernels = simd_kernels_of(simd);
    return self;
}

static void destroy(void *state) {
    osmesa *self = state;
    gl_library *gl = self->dev.gl;
    if (library_enter(gl, NULL)) {
        device_close(&self->dev);
        library_leave(gl);
    }
    library_return(gl);
    layout_clear(&self->placed);
    peg_image_free(&self->image);
    g_free(self);
}

static const char *version(const void *state) {
    return ((const osmesa *)state)->version;
}

static void draw_frame(osmesa *self, const draw_list *list) {
    device *dev = &self->dev;
    const gl_library *gl = dev->gl;
    const uint8_t *background = list->background;
    box frame = {0, 0, list->width, list->height};
    device_resize(dev, list->width, list->height);
    device_draw_into(dev, &dev->layers[0], frame);
    device_attach_depths(dev, self->placed.has_solids);
    gl->ClearColor((float)background[0] / 255, (float)background[1] / 255,
                   (float)background[2] / 255, (float)background[3] / 255);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    flat_pass pass = {dev, list, &self->placed, .drawn_mask = PEG_NONE};
    for (size_t i = 0; i < list->item_count; i++) {
        if (box_is_empty(self->placed.items[i].bounds))
            continue;
        if (list->items[i].kind == DRAW_SOLID) {
            device_draw_into(dev, &dev->layers[0], frame);
            lit_draw_solid(dev, list, list->items[i].solid);
        } else {
            flat_draw_item(&pass, i);
        }
    }
    device_draw_into(dev, &dev->layers[0], frame);
    gl->ReadPixels(0, 0, list->width, list->height, GL_RGBA, GL_UNSIGNED_BYTE, self->image.pixels);
}

static const peg_image *draw(void *state, const draw_list *list, peg_error *error) {
    osmesa *self = state;
    if (self->image.width != list->width || self->image.height != list->height) {
        peg_image_free(&self->image);
        if (!peg_image_create(list->width, list->height, &self->image, error))
            return NULL;
    }
    if (!layout_place(&self->placed, list, error) || !library_enter(self->dev.gl, error))
        return NULL;
    if (list->source == 0 || list->source != self->source)
        device_forget_textures(&self->dev);
    self->source = list->source;
    draw_frame(self, list);
    bool ok = device_check(&self->dev, error);
    library_leave(self->dev.gl);
    if (!ok)
        return NULL;
    uint32_t *pixels = (uint32_t *)self->image.pixels;
    self->kernels->unpremultiply(pixels, pixels, list->width * list->height);
    return &self->image;
}

const draw_backend osmesa_backend = {create, destroy, version, draw};
