// The Live2D models of the corpus, ready to pose and draw.
#ifndef SUPPORT_SAMPLES_H
#define SUPPORT_SAMPLES_H

#include "support/testing.h"

typedef struct sample {
    peg_loader *loader;
    peg_model *model;
    peg_instance *instance;
    float *pose; // at first, at rest
    peg_view canvas;
} sample;

// The first model at or below `path`.
sample sample_open(const char *path);
void sample_close(sample *subject);

// The paths of the corpus's models. Free with peg_texts_free.
char **sample_paths(void);

void sample_randomise(sample *subject, GRand *random);

// Draws `pose` on the whole canvas, over a transparent or a grey background.
const peg_image *sample_draw(sample *subject, peg_renderer *renderer, int width, int height,
                             bool on_grey);

peg_renderer *renderer_open(peg_renderer_kind kind, peg_simd simd);

#endif
