// The Silkroad Online model family: resources, compounds, and lone effects and meshes.
#ifndef JMX_JMX_H
#define JMX_JMX_H

#include "model/model.h"

extern const model_family jmx_family;

// As peg_loader_is_patched.
bool jmx_is_patched(const char *path, game_roots *roots);

#endif
