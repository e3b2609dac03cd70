// The entries of a row's `causes`.
#ifndef EXPLAIN_CAUSE_H
#define EXPLAIN_CAUSE_H

#include "check/subject.h"
#include "result/cause.h"

#define SEEN_IN_DATA VISIBILITY_DATA
#define SEEN_UNDER_A_PIXEL VISIBILITY_SUBPIXEL
#define SEEN_PLAINLY VISIBILITY_VISIBLE

// NULL-terminated.
extern const char *const cause_kinds[];

// Appends a cause. `object` may be NULL.
json_object *cause_add(json_object *causes, const char *kind, const char *object, visibility seen);

visibility cause_visibility(const json_object *cause);
void cause_set_visibility(json_object *cause, visibility seen);

// Keeps the plainer of the two. The least movement changes some pixel, and a changed pixel may be
// another edit's doing, so what was "measured" on the vertices goes before what was not.
void cause_combine_visibility(json_object *kept, const json_object *other);

// Names the file that holds the object; NULL is the model's rig.
void cause_set_file(json_object *cause, const subject *owner, const char *path);

// Equal for causes that are one and the same edit, in any case of any model.
char *cause_identity(const json_object *cause);

// Takes causes over. One that is there already only gains what it lacked.
void causes_merge(json_object *causes, const json_object *more);

// Puts the most likely first, and drops the tail of a long list but for one of each kind and,
// if asked, those about ids.
json_object *causes_ranked(const json_object *causes, bool with_every_id);

// Pairs ids that only `before` has with ids that only `after` has, where the values are equal and
// the pairing is plain. Each id of a pair maps to the other.
GHashTable *cause_find_renames(const json_object *before, const json_object *after);
void cause_word_removal(json_object *cause, const char *what, const char *renamed_to);

#endif
