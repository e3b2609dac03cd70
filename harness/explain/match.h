// Step one: which of the old records is which of today's.
#ifndef EXPLAIN_MATCH_H
#define EXPLAIN_MATCH_H

#include "store/inventory.h"

// A record on one side of a revision. A file that is only listed has a record without fields.
typedef struct item {
    const peg_record *record;
    const inventory_file *file;
    struct item *owner;    // its file's own item, which the file's others follow
    struct item *previous; // of its kind, in its file
    struct item *partner;  // on the other side, or NULL
    size_t place;          // among its kind in its file
} item;

typedef struct side {
    inventory *content;
    item *items;
    size_t count;
    GHashTable *by_id; // peg_reference to item, of those whose id is their own
} side;

// Takes the inventory, in which each file must stand once.
void side_init(side *self, inventory *content);
void side_clear(side *self);

item *side_find(const side *self, const char *kind, const char *id);

static inline bool item_is_file(const item *one) {
    return one->owner == one;
}

// Whether its file's values are known, and not only that the file is there.
static inline bool item_has_values(const item *one) {
    return one->file->record_count > 0;
}

// Sets the partners.
void match_sides(const side *before, const side *after);

// The id that something of the old side has today; its own if it has no partner.
const char *match_follow(const side *before, const peg_reference *reference);

// Whether two fields name the same things. One that goes on naming an id that is gone does.
bool match_same_references(const side *before, const side *after, const peg_field *old,
                           const peg_field *now);

#endif
