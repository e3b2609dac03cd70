// Which steps of an evaluation a change of each control makes due, as sets of bits.
#ifndef LIVE2D_EVALUATE_SCHEDULE_H
#define LIVE2D_EVALUATE_SCHEDULE_H

#include "live2d/rig/rig.h"

// In the order they run. A step's number within its section is that of its axis, part, mesh...,
// except that deformers run in the schedule's own order.
typedef enum schedule_section {
    DUE_AXES,
    DUE_SHAPE_AXES,
    DUE_LIMITS,
    DUE_BINDINGS,
    DUE_PARTS,
    DUE_DEFORMERS,
    DUE_MESHES,
    DUE_GLUES, // always all that share meshes with one another
    DUE_OFFSCREENS,
    DUE_SECTION_COUNT,
} schedule_section;

// Controls beyond this many share rows, which costs time but changes no result.
enum { SCHEDULE_ROWS = 512 };

// Rows are joined a cache line at a time.
enum { SCHEDULE_WORD_GROUP = 8 };

typedef struct schedule {
    // Objects, parents first, in an order that gives long runs of warps, or of rotations, of which
    // none depends on another. Each such run can be done as one batch.
    uint32_t *deformers;
    uint32_t first_word[DUE_SECTION_COUNT + 1];
    uint32_t word_count; // in a row; a multiple of SCHEDULE_WORD_GROUP
    uint64_t *rows;
    uint64_t *due; // at first, everything
} schedule;

bool schedule_init(schedule *plan, const live2d_rig *rig, arena *memory);

static inline const uint64_t *schedule_row(const schedule *plan, size_t control) {
    return plan->rows + control % SCHEDULE_ROWS * plan->word_count;
}

static inline bool schedule_is_due(const schedule *plan, schedule_section section, uint32_t step) {
    return plan->due[plan->first_word[section] + step / 64] >> step % 64 & 1;
}

// Walks the due steps of a section: for (due_steps due = schedule_walk(...); next_due(&due);)
typedef struct due_steps {
    const uint64_t *next, *end;
    uint64_t left;
    uint32_t first_step; // of the word in hand
    uint32_t step;
} due_steps;

static inline due_steps schedule_walk(const schedule *plan, schedule_section section) {
    return (due_steps){.next = plan->due + plan->first_word[section],
                       .end = plan->due + plan->first_word[section + 1],
                       .first_step = -64U};
}

static inline bool next_due(due_steps *due) {
    while (due->left == 0) {
        if (due->next == due->end)
            return false;
        due->left = *due->next++;
        due->first_step += 64;
    }
    due->step = due->first_step + (uint32_t)__builtin_ctzll(due->left);
    due->left &= due->left - 1;
    return true;
}

#endif
