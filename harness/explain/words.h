// The one wording of each kind of event. Results are the caller's.
#ifndef EXPLAIN_WORDS_H
#define EXPLAIN_WORDS_H

#include "explain/group.h"

char *words_of_edit(const revision *owner, const edit *one);
char *words_of_act(const revision *owner, const act *whole);

// Of several acts.
char *words_of_group(const revision *owner, const group *several);

// The id that users know what was edited by.
const char *edit_object_id(const revision *owner, const edit *one);

// Display names, or NULL: its own, and that of the part that it belongs to.
const char *edit_display_name(const revision *owner, const edit *one);
const char *edit_part_name(const revision *owner, const edit *one);

// The pose in which it shows best, or NULL; with `where`, if that is a frame of a case.
const float *edit_pose(const revision *owner, const edit *one, sighting *where);

#endif
