// What the parts of blame share: one failed check, and the causes found for it so far.
#ifndef EXPLAIN_BLAME_CONTEXT_H
#define EXPLAIN_BLAME_CONTEXT_H

#include "check/check.h"
#include "explain/cause.h"

// How closely an edit must fit the evidence. Each is tried only if those before found nothing.
typedef enum strictness { FITS_EVIDENCE, REACHES_EVIDENCE, MERELY_CHANGED } strictness;

// What changes the poses explains more than any object does; a range explains the least.
enum { WEIGHT_OF_RANGE = -1, WEIGHT_OF_SOURCE = 1, WEIGHT_OF_DEPARTURE = 2, WEIGHT_OF_CONTROL = 3 };

typedef struct inquiry {
    const check *check;
    subject *subject;
    json_object *causes;
    strictness rule;
    const json_object *rig, *texels; // snapshots of the model as it was; `texels` may be NULL
    float pixel;                     // the movement from which a change is plain to see

    bool *explained;    // per drawable: a cause accounts for it
    bool poses_changed; // so that no figure can be put down to one object
    bool controls_came_or_went;
} inquiry;

void blame_controls(inquiry *state);
void blame_textures(inquiry *state);
void blame_objects(inquiry *state);
bool blame_sources(inquiry *state, const check *traced, peg_error *error);

// For drawables that show other texels although neither they nor any texture was edited.
void blame_texture_choice(inquiry *state);

// Adds a cause that stands for all that the check saw. `file` NULL is the rig.
json_object *inquiry_add_cause(inquiry *state, const char *kind, const char *object_kind,
                               const char *id, const char *file);

// The same, with none of the figures of a vertex check.
json_object *inquiry_add_bare_cause(inquiry *state, const char *kind, const char *object_kind,
                                    const char *id, const char *file);

// Raises a cause's visibility to that of a change in drawables that are shown.
void inquiry_rank(const inquiry *state, json_object *cause, change_type type, float amount);

// The simplest frame with nearly as many changed pixels as the worst, and its count.
evidence inquiry_plainest_picture(const inquiry *state);

// Gives a cause the pose of a compared frame, and returns that in words: "at rest".
char *inquiry_set_frame(const inquiry *state, json_object *cause, size_t frame);

// Counts a drawable as explained by the cause, and lists it there while the list is short.
void inquiry_add_drawable(inquiry *state, json_object *cause, size_t drawable);

// Ends the cause's message with where a trace first departs: in a channel of the cause's own
// object, if one does.
void inquiry_add_departure(const inquiry *state, json_object *cause);

// The channel of that object, "ID" or "ID/VALUE", that departs first; or NULL. With `id` NULL, of
// any object.
const char *inquiry_first_departure(const inquiry *state, const char *id);

// The id that a control or a channel has in the model's files: a part's without "part/".
const char *inquiry_plain_id(const char *id);

// "ID (display name)".
char *inquiry_label(const char *id, const char *name);

#endif
