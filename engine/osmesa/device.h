// A GL context with the textures, programs and surfaces that it keeps from frame to frame.
#ifndef OSMESA_DEVICE_H
#define OSMESA_DEVICE_H

#include "draw/layout.h"
#include "osmesa/library.h"

// Texture units and vertex attributes, shared with the shaders.
enum { UNIT_STAGE = 0, UNIT_BUMP = DRAW_MAX_STAGES, UNIT_MASK, UNIT_BACKDROP, UNIT_COUNT };
enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_COLOUR,
    ATTRIBUTE_UV, // one for each unit up to UNIT_BUMP
    ATTRIBUTE_COUNT = ATTRIBUTE_UV + UNIT_BUMP + 1,
};

// A frame-sized texture that can be drawn into. Row 0 is the picture's top.
typedef struct surface {
    GLuint image, framebuffer;
} surface;

// Each program takes its numbers in an array of vec4 named `values`.
typedef struct program {
    GLuint name;
    GLint values;
} program;

typedef struct device {
    gl_library *gl;
    GLint largest_side;
    GHashTable *textures; // serial to GL name
    GHashTable *programs; // its #define lines to a program
    int width, height;
    surface layers[LAYOUT_MAX_DEPTH + 1], mask, backdrop;
    GLuint depths;
    peg_error failure; // the first of this frame; later calls are harmless
} device;

// All of these need the context to be current.
void device_open(device *dev, gl_library *gl);
void device_close(device *dev);

void device_resize(device *dev, int width, int height);
void device_forget_textures(device *dev);

// Surfaces are made on first use.
void device_draw_into(device *dev, surface *target, box clip);
void device_bind_surface(device *dev, surface *source, int unit);
void device_attach_depths(device *dev, bool wanted);

void device_bind_texture(device *dev, const texture *image, int unit);

// Compiles on first use. `defines` choose a variant of `body`, and tell all programs apart.
void device_use_program(device *dev, const char *defines, const char *const *body,
                        const float *values, int value_count);

// An attribute lasts for one draw. NULL leaves it out.
void device_set_attribute(device *dev, int attribute, int size, const float *values);
void device_draw_triangles(device *dev, const uint16_t *indices, size_t count, draw_cull cull);

// The first two of every program's values: the scale and offset from view space to clip space.
void device_projection(const draw_list *list, float values[2][4]);

// False if anything failed since the last call.
bool device_check(device *dev, peg_error *error);

#endif
