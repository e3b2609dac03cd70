// What the files that tie edits to cases share.
#ifndef EXPLAIN_TOUCH_H
#define EXPLAIN_TOUCH_H

#include "explain/revision.h"

typedef struct edit_lists {
    GPtrArray *rig;          // all but those within clips' files, which measuring has placed
    GHashTable *by_id;       // an id on either side to an array of edits
    GHashTable *clip_values; // a clip's path to an array of the cases whose values of it differ
    revised_case *rig_values, *texture_values;
} edit_lists;

// For a trace that is not its poses, but holds bones, materials and particles.
void touch_by_channels(revision *self, revised_case *owner, const check *failed,
                       const edit_lists *lists);

#endif
