// One model, loaded for pictures of its own: posing it, framing it and writing the files.
#ifndef SHEET_SHOOT_H
#define SHEET_SHOOT_H

#include "picture/framing.h"
#include "sheet/sheet.h"

// What a model's pictures have to say, kept until they can be printed in order.
typedef struct remarks {
    GPtrArray *notices, *problems; // texts; NULL while there are none
} remarks;

// These keep one of each text.
void remarks_add_notice(remarks *said, const char *text);
void remarks_add_problem(remarks *said, const planned_model *planned, const peg_error *error);

// Prints and forgets them.
void remarks_print(remarks *said, const planned_model *planned, sheet_tally *tally);

// The caller sets the first five fields.
typedef struct shoot {
    const planned_model *planned;
    const sheet_options *options;
    model_drawer *drawer; // of the first of up to `jobs` threads
    int jobs;
    remarks *said;
    peg_model *model;
    peg_poses base;  // at rest, with what the options set
    peg_poses still; // the same, or else a frame of `entrance`
    size_t entrance; // the motion in which a model that is blank at rest shows, or PEG_NONE
} shoot;

bool shoot_load(shoot *self, peg_error *error);

// Chooses `base` and `still`.
bool shoot_pose(shoot *self, peg_error *error);

void shoot_clear(shoot *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(shoot, shoot_clear)

// The poses of one file.
typedef struct take {
    peg_poses poses;
    bool is_loop;
    peg_view view;
    bool chose_face; // since that is what changes
} take;

void take_clear(take *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(take, take_clear)

// One of another take's poses, seen by its camera. It borrows them, and is not to be cleared.
static inline take take_frame(const take *whole, size_t index) {
    return (take){.poses = {pose_at(&whole->poses, index), 1, whole->poses.width},
                  .view = whole->view};
}

// Each of these makes the poses, and finds their camera.

bool shoot_still(shoot *self, frame_fit fit, take *made, peg_error *error);

// The still, then each expression that can be played. `clips` gets those, as size_t.
bool shoot_expressions(shoot *self, take *made, GArray *clips, peg_error *error);

// The camera for one of those alone, which is on the face if that is what it changes.
bool shoot_aim_at_expression(shoot *self, const float *pose, peg_view *view, peg_error *error);

// `most_seconds` cuts a long one short.
bool shoot_motion(shoot *self, size_t clip, bool as_loop, double most_seconds, take *made,
                  peg_error *error);

// A loop that shows the model alive: its idle motion, blinking and breathing, another motion, or a
// turntable. It has no poses if the model has none of these.
bool shoot_preview(shoot *self, double most_seconds, take *made, peg_error *error);

// `scale` is of the options' size.
bool shoot_write(shoot *self, const take *made, double scale, const char *path, peg_error *error);

// Sets the controls that the options assign, and tells of those that the model lacks.
void sheet_apply_assignments(const sheet_options *options, const peg_model *model, float *pose,
                             remarks *said);

#endif
