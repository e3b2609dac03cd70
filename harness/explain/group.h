// Steps three and four: edits become acts, and acts that are alike one cause, in rank.
#ifndef EXPLAIN_GROUP_H
#define EXPLAIN_GROUP_H

#include "explain/revision.h"

typedef enum act_kind {
    ACT_OBJECT, // these five are visible
    ACT_CLIP,
    ACT_REPAINT,
    ACT_ADDITION,
    ACT_REMOVAL,
    ACT_RESIZE,
    ACT_SLIGHT_OBJECT,
    ACT_SLIGHT_CLIP,
    ACT_SLIGHT_REPAINT,
    ACT_REPACK,
    ACT_RECOMPRESSION,
    ACT_ROUNDING,
    ACT_UNSEEN_OBJECT,
    ACT_UNSEEN_ADDITION,
    ACT_UNSEEN_REMOVAL,
    ACT_DATA,
    ACT_RENAME,
    ACT_IDLE_ENTRIES, // an export rewrites these when ids change, so they go with the renames
    ACT_REORDER,
    ACT_WARNING,
    ACT_KINDS,
} act_kind;

// An edit with those that follow it.
typedef struct act {
    act_kind kind;
    edit *root;
    GPtrArray *followers;  // the strongest first
    const edit *strongest; // whose effect stands for it
    const edit *named;     // whose object does
    float strength;
    visibility seen;
    struct group *group;
    bool is_listed; // some row has it with its followers
} act;

// One cause: an act by itself, or several of one kind.
typedef struct group {
    GPtrArray *acts; // the strongest first
    bool is_rest;    // stronger ones of its kind stand by themselves
    size_t rank;
    char *message;
} group;

typedef struct grouping {
    GPtrArray *acts, *groups; // the groups in rank
    GHashTable *act_of;       // an edit that is told to its act
} grouping;

grouping grouping_make(const revision *owner);
void grouping_clear(grouping *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(grouping, grouping_clear)

float edit_strength(const revision *owner, const edit *one);
visibility strength_visibility(float strength);

// Today's clip that an edit's file holds, or NULL.
const peg_clip *edit_clip(const revision *owner, const edit *one);

#endif
