// The pictures of a row. Their files are named from the output folder.
#ifndef RESULT_PREVIEW_H
#define RESULT_PREVIEW_H

#include "result/pose.h"

// In pixels. All zeros is none.
typedef struct pixel_box {
    int left, top, right, bottom;
} pixel_box;

// An SVG to lay over a picture, which marks the meshes of one cause.
typedef struct preview_outline {
    char *file, *object;
    pixel_box focus;
} preview_outline;

// It owns its texts; what does not apply is 0 or NULL.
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
} result_preview;

// An array that owns its previews.
GPtrArray *preview_list_new(void);
result_preview *preview_list_add(GPtrArray *previews, size_t frame);

// Adds an empty one. It stays in place until the next is added.
preview_outline *preview_add_outline(result_preview *preview);

typedef enum picture_side { SIDE_GOLDEN, SIDE_ACTUAL } picture_side;

// For a case that has only one side: adds the first few of `images`, which are stored_file and may
// be NULL, as they lie in `folder`.
void preview_list_add_stored(GPtrArray *previews, const GArray *images, const char *folder,
                             picture_side side);

#endif
