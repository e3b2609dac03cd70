// From what differs to what was edited. An object is blamed when its own data changed since the
// golden and it reaches a drawable that differs.
#ifndef GOLDEN_BLAME_H
#define GOLDEN_BLAME_H

#include "golden/cause.h"
#include "golden/check.h"

// Adds the causes of a check that differs. Causes carry a "weight" until they are ranked.
// `trace_passed` says that the case's clips still play as they did.
bool blame_check(check *failed, bool trace_passed, json_object *causes, peg_error *error);

// What the parts of blame share.
typedef struct inquiry {
    check *check;
    subject *subject;
    const json_object *rig, *texels; // as they were; `texels` may be NULL
    json_object *causes;
    bool controls_changed; // one came or went, which rebinds the objects that it drives
} inquiry;

// How closely an object's change must fit the evidence.
typedef enum strictness { FITS_EVIDENCE, REACHES_EVIDENCE, MERELY_CHANGED } strictness;

void blame_objects(inquiry *state, strictness rule);

// How plainly the check's differences show as a whole.
visibility blame_visibility(const check *failed);

// Gives a cause the pose of a compared frame, and returns that in words.
char *blame_set_frame(const inquiry *state, json_object *cause, size_t frame);

// Adds a drawable to the cause's count, and to its list while that is short.
void blame_add_drawable(json_object *cause, const char *id);

// The frame whose picture differs most.
evidence blame_worst_frame(const check *failed);

// "ID (display name)".
char *blame_label(const char *id, const char *name);

#endif
