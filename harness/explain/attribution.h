// Whose doing a drawable's change in one frame is.
//
// The suspects are the edits that reach the drawable, and whose changed keyforms have weight in the
// pose. Most come with an estimate of their own size, from their sketches. The largest of those is
// given what was seen, less what the others can account for, and the others no more than their own
// estimates. So rounding beside a slip stays rounding. An edit without an estimate, such as one
// with new keys, is given only what the estimates leave over.
#ifndef EXPLAIN_ATTRIBUTION_H
#define EXPLAIN_ATTRIBUTION_H

#include "explain/difference.h"

typedef struct attribution attribution;

attribution *attribution_new(revision *owner);

// Settles what several edits without an estimate share, and frees it.
void attribution_finish(attribution *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(attribution, attribution_finish)

// Edits that `old_rig`, the case's own snapshot, has already are left out from then on.
void attribution_begin_case(attribution *self, size_t case_index, const snapshot *old_rig);

// With `whole`, all that differs in the frame is that edit's doing.
void attribution_add_frame(attribution *self, size_t frame, const float *pose,
                           const drawable_difference *differences, edit *whole);

// The estimate of an edit where these keyforms have weight: 0 if it has no effect there, and
// INFINITY if it is unknown.
float edit_estimate_at(const revision *owner, const edit *one, const bool *used_keyforms);

// Whether a case's snapshot was taken after the edit.
bool edit_is_in_snapshot(const revision *owner, const edit *one, const snapshot *rig);

#endif
