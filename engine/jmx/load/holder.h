// The resources that pegbar makes up, so that a lone effect or mesh takes the same path as any
// model.
#ifndef JMX_LOAD_HOLDER_H
#define JMX_LOAD_HOLDER_H

#include "jmx/rig/rig.h"

// For RIG_MESH it has one mesh. For RIG_EFFECT its ambient set plays one effect at the origin, as
// scenery does. Their paths are empty, and stand for the model's own file.
const bsr_file *holder_of_lone_file(rig_kind kind);

#endif
