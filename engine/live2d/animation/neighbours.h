// Animation files that lie with a model but are not listed in it, as VTubers' usually are.
#ifndef LIVE2D_ANIMATION_NEIGHBOURS_H
#define LIVE2D_ANIMATION_NEIGHBOURS_H

#include "files/catalogue.h"
#include "live2d/json/model3.h"

#define MOTION_SUFFIX ".motion3.json"
#define EXPRESSION_SUFFIX ".exp3.json"
#define PHYSICS_SUFFIX ".physics3.json"
#define POSE_SUFFIX ".pose3.json"

// The sorted, absolute paths of the unlisted files with those suffixes in and below the model's
// folder, without those that belong to another model. `warnings` may be NULL.
GPtrArray *neighbours_find(const model3 *settings, catalogue *index, warning_list *warnings);

#endif
