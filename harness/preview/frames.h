// The whole frames in which a case failed.
#ifndef PREVIEW_FRAMES_H
#define PREVIEW_FRAMES_H

#include "check/checked_case.h"
#include "preview/folder.h"

enum { MAX_FRAMES_OF_A_CASE = 3 };

// It takes NULL too.
bool check_has_failed_frame(const check *self);

bool frames_can_show(const checked_case *shown);

// Adds up to `allowance` to the case's previews, each with its difference and outlines.
bool frames_draw(checked_case *shown, size_t allowance, const preview_folder *folder, worker *tools,
                 peg_error *error);

// Adds one without drawing, if the case has both pictures in files.
bool frames_copy(checked_case *shown, const preview_folder *folder, peg_error *error);

#endif
