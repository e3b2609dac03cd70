// One visible cause, as all that draw it see it, and the stills that they find for it.
#ifndef PREVIEW_SUBJECT_H
#define PREVIEW_SUBJECT_H

#include "check/checked_case.h"
#include "explain/illustration.h"
#include "preview/pair.h"

// It owns nothing.
typedef struct subject {
    const model_under_test *model;
    const illustration *known;
    const GPtrArray *cases;     // checked_case: those that have the cause
    const peg_model *old_model; // or NULL
    int side;                   // of its stills, in pixels
    uint8_t background[4];
    worker *tools; // with a renderer
} subject;

// It owns all that it points to.
typedef struct stills {
    picture_pair pair; // empty if nothing could be drawn
    int level;         // the difference that PLAIN_PIXELS reach, where the cause is at work
    golden_source from;
    bool alone, as_shapes, shows_moves;
    float *pose;   // or NULL
    char *outline; // an SVG, or NULL
} stills;

void stills_clear(stills *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(stills, stills_clear)

static inline bool stills_are_plain(const stills *self) {
    return self->level > PLAIN_STEPS;
}

// Takes `other` in place of `kept` if it shows clearly more, and otherwise frees it.
void stills_keep_plainer(stills *kept, stills other);

// The close-up of a part of two pictures, around the strongest of `changes`. `part` says which.
stills stills_enlarged(const picture_pair *whole, const change_map *changes, int side,
                       pixel_box *part);

#endif
