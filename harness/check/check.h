// One check of one case: its vertices, pixels, trace, interface or texels. A check first compares
// with its golden, and is recorded for `accept` only if that fails or there is none. Both steps
// come as jobs, which may run on different threads at once.
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "check/findings.h"
#include "check/subject.h"

typedef struct check check;

// `jobs` starts at 1.
typedef bool check_planner(check *self, size_t *jobs, peg_error *error);
typedef bool check_job(check *self, size_t job, toolkit *tools, peg_error *error);

typedef struct check_type {
    check_flag flag;
    const char *name;
    bool has_frames, needs_textures;
    check_planner *plan_comparison; // may be NULL
    check_job *compare;
    check_planner *plan_recording; // may be NULL
    check_job *record;
} check_type;

extern const check_type interface_check, texels_check, trace_check, vertices_check, pixels_check;

// In the order in which they are best asked for causes; NULL-terminated.
extern const check_type *const check_types[];

// Where a golden frame keeps one of today's drawables.
typedef struct stored_drawable {
    size_t index; // PEG_NONE if it has no such drawable
    size_t first_vertex, vertex_count;
} stored_drawable;

struct check {
    const check_type *type;
    char *name; // in the index
    subject *subject;
    const test_case *test;
    const case_frames *frames;
    tolerance tolerance;
    json_object *golden; // the index's; NULL if there is none

    // The frames in which it is compared: today's, or those that the golden stored.
    const pose_list *poses;
    pose_list replayed;
    size_t compared_count;
    findings found;

    json_object *record;
    bool has_content; // some frame was not blank

    size_t frames_per_job;
    peg_shot shot, fresh_shot; // of a pixel check
    stored_drawable *stored;   // of a vertex check
    size_t stored_vertices, stored_drawables;
};

void check_init(check *self, const check_type *type, subject *owner, const test_case *test,
                const case_frames *frames);
void check_clear(check *self);

// The clip that a case with a trace plays: its motion, or else its expression.
const peg_clip *check_clip(const check *self);

// These say how many jobs to run, which may be none.
bool check_plan_comparison(check *self, size_t *jobs, peg_error *error);
bool check_plan_recording(check *self, size_t *jobs, peg_error *error);

// Poses frames `first` to `first + count` and visits each, checking for a stop and marking
// keyforms. A visitor that fails words its own error.
typedef bool frame_handler(void *context, size_t frame, const peg_frame *output, peg_error *error);
bool check_each_frame(const check *self, const pose_list *poses, size_t first, size_t count,
                      toolkit *tools, frame_handler *handle, void *context, peg_error *error);

// Refuses a frame with a vertex, opacity or colour that is not finite.
bool check_is_finite(const check *self, const float *pose, const peg_frame *output,
                     peg_error *error);

// Writes "file" into a record or a part of one, taking `name`. False if that is NULL.
bool check_set_file(json_object *record, char *name);

// The golden vertices of a compared frame in today's layout; NAN where there are none.
float *vertices_check_stored(const check *self, size_t frame, peg_error *error);

// The golden picture of a compared frame, as its file and decoded.
bool pixels_check_stored(const check *self, size_t frame, peg_bytes *file, peg_image *image,
                         peg_error *error);

#endif
