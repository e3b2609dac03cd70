// The pictures of a row. Their files are named from the output folder.
#ifndef RESULT_PREVIEW_H
#define RESULT_PREVIEW_H

#include "result/cause.h"

// In pixels. All zeros is none.
typedef struct pixel_box {
    int left, top, right, bottom;
} pixel_box;

// An SVG to lay over a picture, which marks the meshes of one cause.
typedef struct preview_outline {
    char *file, *object;
    pixel_box focus;
} preview_outline;

// What the "before" of a close-up was made from.
typedef enum golden_source {
    FROM_NOTHING,
    FROM_VERTICES, // stored ones, drawn with today's art
    FROM_TRACE,    // a stored playback, on today's rig
    FROM_PICTURE,  // the golden's, enlarged
    FROM_ART,      // the stored cells of a mesh's art
    FROM_MODEL,    // the old model itself
    FROM_CURVE,    // a plot of one channel of the stored playback
} golden_source;

// A clip's old and new frames: two sheets of squares, row by row.
typedef struct preview_playback {
    char *golden, *actual;
    size_t columns;
    GArray *seconds; // float, for each frame; never NULL
} preview_playback;

// An animated value, old and new. Either may end before the other.
typedef struct preview_curve {
    char *id, *name;
    GArray *golden, *actual; // float, at each of the preview's `curve_seconds`
} preview_curve;

// A repainted mesh or, with `mesh` NULL, a whole texture.
typedef struct preview_art {
    char *mesh, *texture;
    char *golden, *actual, *atlas; // PNG files
    int width, height;             // of the texture
    pixel_box box;                 // where the mesh lies in it
} preview_art;

// A whole frame, or a close-up of one cause. It owns its texts; what does not apply is 0 or NULL.
typedef struct result_preview {
    size_t frame;
    named_pose *pose;
    int width, height;
    char *golden, *actual, *diff; // PNG files
    size_t pixels;                // that exceed the tolerance
    pixel_box focus;              // around the change
    bool shows_moves;             // the outlines include the golden's vertices
    char *outline, *object;       // of the first cause
    GArray *outlines;             // preview_outline, of the next causes; never NULL

    const result_cause *cause; // of a close-up: one of the row's
    char *case_name;           // where it was drawn, if that is not the row's case
    golden_source golden_from;
    bool alone;     // only the cause's meshes are drawn, since others cover the change
    bool as_shapes; // they are drawn as flat shapes, since their art shows nothing of it
    size_t gain;    // how many times a faint difference is exaggerated; 0 in a true picture
    bool has_time;
    float time; // seconds into the clip
    preview_playback playback;
    GArray *curve_seconds, *curves, *art; // float, preview_curve, preview_art; never NULL
} result_preview;

// An array that owns its previews.
GPtrArray *preview_list_new(void);
result_preview *preview_list_add(GPtrArray *previews, size_t frame);

// Appends the stills of a close-up that was drawn in another case.
void preview_list_add_borrowed(GPtrArray *previews, const result_preview *close_up,
                               const result_cause *cause, const char *case_name);

// Each adds an empty one, which stays in place until the next is added.
preview_curve *preview_add_curve(result_preview *preview);
preview_art *preview_add_art(result_preview *preview);
preview_outline *preview_add_outline(result_preview *preview);

typedef enum picture_side { SIDE_GOLDEN, SIDE_ACTUAL } picture_side;

// For a case that has only one side: adds the first few of `images`, which are stored_file and may
// be NULL, as they lie in `folder`.
void preview_list_add_stored(GPtrArray *previews, const GArray *images, const char *folder,
                             picture_side side);

#endif
