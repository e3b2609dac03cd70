// pose3.json: groups of parts of which one shows at a time.
#ifndef LIVE2D_JSON_POSE3_H
#define LIVE2D_JSON_POSE3_H

#include "model/model.h"

// Controls are PEG_NONE where the model has none of that id.
typedef struct pose3_part {
    const char *id;
    size_t opacity;   // the part's control
    size_t parameter; // the parameter with the part's id, which is its switch
} pose3_part;

typedef struct pose3_member {
    pose3_part part;
    pose3_part *links; // these follow its opacity
    size_t link_count;
} pose3_member;

// Never empty.
typedef struct pose3_group {
    pose3_member *members;
    size_t member_count;
} pose3_group;

// Zeroed, it stands for no file.
typedef struct pose3 {
    pose3_group *groups;
    size_t group_count;
    float fade_seconds;
} pose3;

// The model's controls must be ready.
bool pose3_read(peg_model *model, const char *path, pose3 *alternatives, peg_error *error);

// Shows one member of a group in `pose`, and hides the others.
void pose3_choose(const pose3_group *group, size_t chosen, float *pose);

#endif
