#ifndef MODEL_VIEW_H
#define MODEL_VIEW_H

#include "model/model.h"

// The draw list of an instance's last pose. Its arrays are the instance's.
bool view_build_draw_list(peg_instance *instance, const peg_shot *shot, draw_list *list,
                          peg_error *error);

#endif
