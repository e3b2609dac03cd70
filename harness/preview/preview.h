// The pictures that explain a model's failures. They are for people; `accept` needs none of them.
//
// They are spent by cause, so their cost has a bound however many of its cases fail: a close-up of
// each visible cause, whole frames for a few cases, and one thumbnail.
#ifndef PREVIEW_PREVIEW_H
#define PREVIEW_PREVIEW_H

#include "check/checked_case.h"
#include "preview/folder.h"

typedef struct preview_request {
    const preview_folder *folder;
    const planned_model *old_model; // to draw what stored vertices cannot show; or NULL
    bool has_textures;              // they are decoded already, so a thumbnail costs little
} preview_request;

typedef struct preview_plan preview_plan;

// `cases` have their ranked causes, and outlive the plan. It says how many jobs there are, which is
// at least 1.
preview_plan *previews_begin(const preview_request *request, checked_case *const *cases,
                             size_t count, size_t *jobs);

// Whether a job needs a worker, which then has a renderer.
bool previews_job_draws(const preview_plan *self, size_t job);

// Call one of these for each job, on any threads. A case fails if its job cannot write or is given
// up, but not for a picture that cannot be drawn.
void previews_work(preview_plan *self, size_t job, worker *tools);
void previews_give_up(preview_plan *self, size_t job, const peg_error *error);

// Leaves each case with its `previews`, and frees the plan.
void previews_end(preview_plan *self);

#endif
