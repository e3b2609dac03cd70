// What a comparison saw. Jobs add to it in any order, and it comes out the same.
#ifndef CHECK_FINDINGS_H
#define CHECK_FINDINGS_H

#include "common/js.h"

typedef enum change_type { CHANGE_PLACE, CHANGE_LOOK, CHANGE_ORDER, CHANGE_TYPES } change_type;

// Poses that set none, one, two, three, or more controls.
enum { COMPLEXITY_LEVELS = 5 };

// The share of a change that a simpler pose must show to stand for it.
#define NEARLY_AS_MUCH 0.75F

typedef struct evidence {
    float amount; // 0 for none
    size_t frame;
} evidence;

// The largest change at each level of complexity.
typedef struct evidence_by_level {
    evidence at[COMPLEXITY_LEVELS];
} evidence_by_level;

typedef struct drawable_findings {
    evidence_by_level changes[CHANGE_TYPES];
    float visible_amount[CHANGE_TYPES]; // the largest change in a frame that shows the drawable
    bool touched;                       // changed in any way, or lies under a changed pixel
} drawable_findings;

typedef struct findings {
    GMutex lock;
    bool differs;
    bool tolerated; // something differed within the tolerance
    size_t frame_count, drawable_count;
    // NULL until something differs. A frame's amount is above 0 if it failed.
    float *frame_amounts;
    drawable_findings *drawables;
    size_t added_poses;
    bool golden_edited;
    json_object *departures; // of a trace: {channel: {"seconds": the first, "amount": the largest}}
    json_object *causes;     // those that the check can name by itself
} findings;

void findings_init(findings *found, size_t frame_count, size_t drawable_count);
void findings_clear(findings *found);

// These are thread-safe, and each makes the check differ.
void findings_fail(findings *found);
void findings_fail_frame(findings *found, size_t frame, float amount);
void findings_touch(findings *found, size_t drawable);
void findings_add_change(findings *found, size_t drawable, change_type type, evidence seen,
                         size_t complexity, bool visible);

// For one thread only, and in order of time.
void findings_depart(findings *found, const char *channel, float seconds, float amount);

// Sets one of its flags. Thread-safe.
void findings_flag(findings *found, bool *flag);

// Keeps the larger amount, or of equal ones the earlier frame.
void evidence_keep_larger(evidence *kept, evidence seen);

// The largest amount, with the simplest frame that shows nearly as much.
evidence evidence_summary(const evidence_by_level *levels);

#endif
