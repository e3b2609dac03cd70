// One camera for many poses, found by looking at their pixels.
#ifndef PICTURE_FRAMING_H
#define PICTURE_FRAMING_H

#include "manifest/settings.h"
#include "picture/survey.h"

typedef struct frame_request {
    frame_fit fit;
    const char *focus;  // as in `settings`
    bool prefers_face;  // to the content, if the poses differ from the first mostly there
    bool is_continuous; // the poses are a playback, so some can stand for all
} frame_request;

typedef struct framing {
    window frame;
    bool chose_face; // as the request preferred
    bool fell_back;  // to the content, since the model lacks what was asked for
} framing;

bool framing_find(const survey *task, const frame_request *request, framing *found,
                  peg_error *error);

// The one camera of a case. The canvas and the content are found by their geometry alone, and the
// other fits with the native renderer, so that they are the same on every machine.
bool framing_fit_view(const peg_model *model, const peg_poses *poses, const settings *chosen,
                      peg_view *view, bool *fell_back, peg_error *error);

// Why a framing fell back, as a sentence and as the id of a warning.
const char *framing_notice(frame_fit fit);
const char *framing_notice_id(frame_fit fit);

#endif
