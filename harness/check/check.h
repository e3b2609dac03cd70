// One check of one case. It first compares with its golden, and is recorded for `accept` only if
// that fails or there is none. Both steps come as jobs, which may run on different threads at once.
//
// To add a check, fill a check_type in a file of its own, and give it a row in checks.c.
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "check/findings.h"
#include "check/model.h"
#include "check/worker.h"
#include "plan/cases.h"
#include "result/row.h"

typedef struct check check;

typedef enum check_need {
    NEEDS_FRAMES = 1,   // it goes through the case's poses, which are stored and replayed for it
    NEEDS_TEXTURES = 2, // it starts once they are decoded
    NEEDS_RENDERER = 4, // its worker has one, and each renderer has goldens of its own
} check_need;

// What its findings hold, which tells blame how to read them.
typedef enum finding_kind {
    SEES_CAUSES,   // the causes that it names by itself
    SEES_VALUES,   // only that some value of its files differs
    SEES_TEXELS,   // the drawables that differ
    SEES_TRACE,    // divergences
    SEES_VERTICES, // the changes of each drawable, by frame
    SEES_PIXELS,   // the changed pixels of each frame, and the drawables near them
} finding_kind;

// `jobs` starts at 1.
typedef bool check_planner(check *self, size_t *jobs, peg_error *error);
typedef bool check_job(check *self, size_t job, worker *tools, peg_error *error);

// Of its functions, only `compare` is required.
typedef struct check_type {
    const char *name;
    check_flag flag; // it runs in the cases whose settings have this one
    unsigned needs;  // check_need
    finding_kind sees;
    size_t state_size; // it starts as zeros
    void (*clear)(check *self);
    // The most memory that one of its jobs holds, beside the renderer's, if that is worth counting.
    size_t (*job_bytes)(const peg_model_info *info);

    // Appends settings of its own to the case's. A golden with other settings is not compared.
    void (*spell_settings)(const check *self, GString *text);
    check_planner *plan_comparison;
    check_job *compare; // adds to `found`
    check_planner *plan_recording;
    check_job *record; // fills in `record`
    void (*warn)(const check *self, result_row *row);

    // A compared frame as the golden has it. Vertices are in today's layout, and NAN where it has
    // none.
    float *(*stored_vertices)(const check *self, size_t frame, peg_error *error);
    peg_shot (*stored_shot)(const check *self);
    bool (*stored_picture)(const check *self, size_t frame, peg_bytes *file, peg_image *image,
                           peg_error *error);
} check_type;

struct check {
    const check_type *type;
    char *name; // in the index
    const model_under_test *model;
    const test_case *test;
    const case_frames *frames;
    tolerance tolerance;
    const golden_record *golden; // NULL if there is none

    // The frames in which it is compared: today's, or those that the golden stored.
    const peg_poses *poses;
    peg_poses replayed;
    size_t compared_count;

    findings found;
    golden_record *record; // NULL if it passed
    void *state;           // its type's own
};

void check_init(check *self, const check_type *type, const model_under_test *model,
                const test_case *test, const case_frames *frames);
void check_clear(check *self);

static inline bool check_needs(const check *self, check_need need) {
    return self->type->needs & need;
}

char *check_type_stored_name(const check_type *type, peg_renderer_kind renderer);

// Whether a name in an index, such as "pixels/osmesa", is that of a check of this type.
bool check_type_owns(const check_type *type, const char *stored_name);

// The clip that a case with a trace plays: its motion, or else its expression.
const peg_clip *check_clip(const check *self);

// These say how many jobs to run, which may be none.
bool check_plan_comparison(check *self, size_t *jobs, peg_error *error);
bool check_plan_recording(check *self, size_t *jobs, peg_error *error);

#endif
