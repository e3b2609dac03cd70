// What the Live2D family does with time: its clips, and playing them.
#ifndef LIVE2D_ANIMATION_ANIMATION_H
#define LIVE2D_ANIMATION_ANIMATION_H

#include "files/catalogue.h"
#include "live2d/json/model3.h"
#include "model/model.h"

// What model3.json says of a clip.
typedef struct clip_listing {
    const char *file, *sound; // from the model's folder, for display; the sound may be NULL
    float fade_in, fade_out;  // negative if not given
    const peg_error *failure; // why its file was not found
} clip_listing;

// Sets the model's clips without reading them, and returns a listing for each, or NULL for want of
// memory.
const clip_listing *animation_list_clips(peg_model *model, const model3 *settings,
                                         catalogue *index);

// Adds the paths of the animation files that lie with the model but are not listed.
void animation_list_unlisted_files(const model3 *settings, catalogue *index, GPtrArray *paths);

// A clip's path without .motion3.json, .exp3.json or .json. Free it with g_free.
char *animation_strip_suffix(const char *path);

// Names the controls and parts after a cdi3.json. A damaged file costs only a warning, but a Git
// LFS pointer is an error.
bool animation_read_display_names(peg_model *model, const model3_file *file, peg_error *error);

bool animation_play(const peg_model *model, const peg_play_options *options, trace_builder *trace,
                    peg_error *error);

#endif
