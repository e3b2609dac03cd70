// A clip before and after: its curves, and both playing.
#ifndef PREVIEW_CLIP_H
#define PREVIEW_CLIP_H

#include "preview/folder.h"
#include "preview/scene.h"

// All are for an illustration with a trace.
void clip_add_curves(const subject *about, result_preview *preview);

// The channel that the cause names, around its largest change. Goldens hold too little of some
// things, such as an effect's particles, to draw them as they were.
stills clip_plot_stills(const subject *about);

// Up to `allowance` frames around the worst moment. It leaves the scene in any of them.
bool clip_add_playback(scene *stage, size_t allowance, const preview_files *files,
                       result_preview *preview, peg_error *error);

#endif
