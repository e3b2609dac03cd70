// What a comparison saw. Jobs add to it in any order, and it comes out the same.
#ifndef CHECK_FINDINGS_H
#define CHECK_FINDINGS_H

#include "common/id_table.h"
#include "result/cause.h"

#include <stdatomic.h>

typedef enum change_type { CHANGE_PLACE, CHANGE_LOOK, CHANGE_ORDER, CHANGE_TYPES } change_type;

typedef struct evidence {
    float amount; // 0 for none
    size_t frame;
} evidence;

typedef struct drawable_findings {
    float visible_amount[CHANGE_TYPES]; // the largest change in a frame that shows the drawable
    bool touched;                       // changed in any way, or lies under a changed pixel
} drawable_findings;

// Where a channel of a trace first leaves its golden.
typedef struct divergence {
    char *channel;
    float seconds; // the first
    float amount;  // the largest; 0 for what has none, such as an event
    bool is_event;
} divergence;

typedef struct findings {
    GMutex lock;
    bool differs;
    atomic_bool tolerated;     // something differed within the tolerance
    atomic_bool golden_edited; // the model gives what it gave, but the golden holds something else
    size_t frame_count, drawable_count;
    // NULL until something differs. A frame's amount is above 0 if it failed.
    float *frame_amounts;
    drawable_findings *drawables;
    size_t added_poses;
    id_table divergences;
    GPtrArray *causes; // those that the check can name by itself
} findings;

void findings_init(findings *found, size_t drawable_count);
void findings_clear(findings *found);

// These are thread-safe, and each makes the check differ.
void findings_fail(findings *found);
void findings_fail_frame(findings *found, size_t frame, float amount);
void findings_touch(findings *found, size_t drawable);
void findings_add_change(findings *found, size_t drawable, change_type type, evidence seen,
                         bool visible);

// For one thread only, and in order of time.
divergence *findings_diverge(findings *found, const char *channel, float seconds, float amount);

// Keeps the larger amount, or of equal ones the earlier frame.
void evidence_keep_larger(evidence *kept, evidence seen);

#endif
