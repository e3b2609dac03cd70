// What the parts of blame share: one failed check, and the causes found for it so far.
#ifndef EXPLAIN_BLAME_CONTEXT_H
#define EXPLAIN_BLAME_CONTEXT_H

#include "check/check.h"

// How closely an edit must fit the evidence. Each is tried only if those before found nothing.
typedef enum strictness { FITS_EVIDENCE, REACHES_EVIDENCE, MERELY_CHANGED } strictness;

// What changes the poses explains more than any object does; a range explains the least.
enum {
    WEIGHT_OF_RANGE = -1,
    WEIGHT_OF_SOURCE = 1,
    WEIGHT_OF_DIVERGENCE = 2,
    WEIGHT_OF_CONTROL = 3
};

typedef struct blame_context {
    const check *check;
    const model_under_test *model;
    GPtrArray *causes;
    GHashTable *weights; // of the causes that have one
    strictness rule;
    const snapshot *rig, *texels; // of the model as it was; `texels` may be NULL
    float pixel;                  // the movement from which a change is plain to see
    evidence picture; // the simplest frame with nearly as many changed pixels as the worst

    bool *explained;    // per drawable: a cause accounts for it
    bool poses_changed; // so that no figure can be put down to one object
    bool controls_came_or_went;
} blame_context;

void blame_controls(blame_context *state);
void blame_textures(blame_context *state);
void blame_objects(blame_context *state);
bool blame_sources(blame_context *state, const check *traced, peg_error *error);

// For drawables that show other texels although neither they nor any texture was edited.
void blame_texture_choice(blame_context *state);

static inline bool blame_sees(const blame_context *state, finding_kind kind) {
    return state->check->type->sees == kind;
}

// Adds a cause that stands for all that the check saw. `file` NULL is the rig.
result_cause *blame_add_cause(blame_context *state, cause_kind kind, const char *object_kind,
                              const char *id, const char *file);

// The same, with none of the figures of a vertex check.
result_cause *blame_add_bare_cause(blame_context *state, cause_kind kind, const char *object_kind,
                                   const char *id, const char *file);

void blame_set_weight(const blame_context *state, const result_cause *found, int weight);

// Raises a cause's visibility to that of a change in drawables that are shown.
void blame_rank(const blame_context *state, result_cause *found, change_type type, float amount);

// Gives a cause the pose of a compared frame, and returns that in words: "at rest".
char *blame_set_frame(const blame_context *state, result_cause *found, size_t frame);

// Counts a drawable as explained by the cause, and lists it there while the list is short.
void blame_add_drawable(blame_context *state, result_cause *found, size_t drawable);

// Ends the cause's message with where a trace first diverges: in a channel of the cause's own
// object, if one does.
void blame_add_divergence(const blame_context *state, result_cause *found);

// Of the channels of that object, "ID" or "ID/VALUE"; or NULL. With `id` NULL, of any object.
const divergence *blame_first_divergence(const blame_context *state, const char *id);

// `renamed_to` may be NULL.
void blame_word_removal(result_cause *found, const char *renamed_to);

// "ID (display name)".
char *blame_label(const char *id, const char *name);

#endif
