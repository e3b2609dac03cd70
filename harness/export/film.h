// Drawing a list of poses to files, on all threads.
#ifndef EXPORT_FILM_H
#define EXPORT_FILM_H

#include "common/poses.h"
#include "picture/drawer.h"

enum { FILM_USUAL_QUALITY = 80 };

typedef struct film {
    const peg_model *model;
    const peg_poses *poses;
    peg_shot shot;
    bool is_smooth;   // drawn larger and scaled down, with its additive light kept
    bool keeps_light; // even if it is not smooth
    double seconds_per_frame;
    bool follows_clock;   // in place of that, if the poses have a clock and it runs forwards
    bool is_loop;         // the poses were played `seamless`
    int quality;          // of a WebP
    model_drawer *drawer; // of the first thread
    int jobs;
} film;

// To a .png, a .webp, or else a folder of 0000.png, 0001.png and so on. A device or a pipe of
// another name gets a PNG.
bool film_write(const film *reel, const char *path, peg_error *error);

bool film_is_movie(const char *path);

// Takes a number or "lossless".
bool film_parse_quality(const char *text, int *quality, peg_error *error);

#endif
