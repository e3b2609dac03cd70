// The old and new art of repainted meshes, and their places in the atlas. All of it is drawn from
// the mean colours of cells, so it is no usable copy of a texture.
#ifndef PREVIEW_ART_H
#define PREVIEW_ART_H

#include "preview/folder.h"
#include "preview/subject.h"

// For art that no picture of the model shows.
stills art_stills(const subject *about);

bool art_add(const subject *about, const preview_files *files, result_preview *preview,
             peg_error *error);

#endif
