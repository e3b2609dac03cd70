// Failures are grouped by cause, so that one edit is one entry however many cases it fails.
#ifndef REPORT_GROUP_H
#define REPORT_GROUP_H

#include "result/row.h"

enum { MAX_EXAMPLES = 5 };

typedef struct group_example {
    char *model, *case_name;
} group_example;

typedef struct cause_group {
    uint64_t id;
    outcome outcome;
    char *message;
    result_cause *cause; // as the row that tells it best has it; NULL for failures without one
    visibility seen;     // these three are over all rows
    bool measured;
    float effect;
    GPtrArray *members; // result_cause: those that any row lists, once each
    GHashTable *member_keys;
    size_t models, cases, failed_frames;
    group_example examples[MAX_EXAMPLES]; // the first cases
} cause_group;

// Of the group for one cause of a row, or for a failing row with none if `cause` is NULL.
uint64_t cause_group_id(const result_row *row, const result_cause *cause);

cause_group *cause_group_new(const result_row *row, const result_cause *cause);
void cause_group_free(void *group);

// Counts a row in, but for its model. Once all are in, `finish` ranks the members.
void cause_group_add(cause_group *group, const result_row *row, const result_cause *cause);
void cause_group_finish(cause_group *group);

// Members that no row lists count too.
size_t cause_group_member_count(const cause_group *group);

// For sorting an array of pointers to groups, the gravest first.
int cause_group_compare(const void *first, const void *second);

#endif
