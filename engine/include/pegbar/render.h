// Drawing a posed model off-screen. A renderer belongs to one thread at a time, and may draw any
// number of models, at any sizes, in any order.
#ifndef PEGBAR_RENDER_H
#define PEGBAR_RENDER_H

#include <pegbar/image.h>
#include <pegbar/instance.h>

typedef struct peg_renderer peg_renderer;

typedef enum peg_renderer_kind {
    PEG_RENDERER_NATIVE, // the same bits on every machine, whatever was drawn before
    PEG_RENDERER_OSMESA, // real OpenGL; the library is loaded on first use
} peg_renderer_kind;

// An orthographic camera, in model units. The picture is centred on `centre` and just holds the
// two half sizes; one of them may be 0. A 3D model's pose says from which side it is seen.
typedef struct peg_view {
    float centre[3];
    float half_width, half_height;
} peg_view;

typedef struct peg_shot {
    int width, height;
    uint8_t background[4]; // all 0, or red, green, blue and 255
    peg_view view;
} peg_shot;

typedef enum peg_fit {
    PEG_FIT_CANVAS,  // the model's canvas; without one, as below
    PEG_FIT_CONTENT, // all that is visible in any of the poses, with a small margin
} peg_fit;

PEG_API bool peg_model_fit_view(const peg_model *model, peg_fit fit, const float *poses,
                                size_t count, peg_view *view, peg_error *error);

// Writes the column and row at which each of `count` vertices appears in a shot of `pose`.
PEG_API void peg_model_project(const peg_model *model, const float *pose, const peg_shot *shot,
                               const float *vertices, size_t count, float *columns_and_rows);

// The first OSMesa renderer sets LP_NUM_THREADS to 0 unless it is set, so that each renderer uses
// one core. Create it before other threads may read the environment.
PEG_API peg_renderer *peg_renderer_create(peg_renderer_kind kind, peg_simd simd, peg_error *error);
PEG_API void peg_renderer_free(peg_renderer *renderer);

// What the pixels depend on beside the model, such as "Mesa 22.3.6". Empty for the native one.
PEG_API const char *peg_renderer_version(const peg_renderer *renderer);

// Draws the instance in its last pose. The image belongs to the renderer until its next call.
PEG_API const peg_image *peg_render(peg_renderer *renderer, peg_instance *instance,
                                    const peg_shot *shot, peg_error *error);

// The same, with the vertices and states of `frame` in place of the pose's own. This draws a frame
// that was stored earlier, or some drawables alone: one that is not `visible` is left out, although
// it still clips others. Render orders may be any numbers. All else comes from the last pose.
PEG_API const peg_image *peg_render_frame(peg_renderer *renderer, peg_instance *instance,
                                          const peg_frame *frame, const peg_shot *shot,
                                          peg_error *error);

#endif
