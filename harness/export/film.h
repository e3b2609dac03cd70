// Drawing a list of poses to files, on all threads.
#ifndef EXPORT_FILM_H
#define EXPORT_FILM_H

#include "common/poses.h"

typedef struct film {
    const peg_model *model;
    const pose_list *poses;
    peg_shot shot;
    double seconds_per_frame;
    peg_renderer_kind renderer;
    peg_simd simd;
    int jobs;
} film;

// To a .png, an animated .webp, or else a folder of 0000.png, 0001.png and so on. A device or a
// pipe of another name gets a PNG.
bool film_write(const film *reel, const char *path, peg_error *error);

bool film_is_movie(const char *path);

#endif
