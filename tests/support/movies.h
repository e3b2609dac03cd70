// Reading a WebP animation as a browser shows it.
#ifndef SUPPORT_MOVIES_H
#define SUPPORT_MOVIES_H

#include "support/testing.h"

typedef struct movie {
    GArray *frames;       // peg_image
    GArray *milliseconds; // int: how long each is shown
    size_t bytes;
} movie;

movie movie_load(const char *path);
void movie_clear(movie *loaded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(movie, movie_clear)

// The mean difference of the last frame from the first, over the 95th percentile of the others'.
double movie_seam(const movie *loaded);

#endif
