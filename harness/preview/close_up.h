// All the pictures of one visible cause.
#ifndef PREVIEW_CLOSE_UP_H
#define PREVIEW_CLOSE_UP_H

#include "preview/folder.h"
#include "preview/subject.h"

// Adds a preview, unless nothing can be drawn, and after it an exaggerated one if the change is
// faint. A clip plays for up to `played_frames`, which may be 0.
bool close_up_draw(const subject *about, size_t played_frames, const preview_files *files,
                   GPtrArray *previews, peg_error *error);

#endif
