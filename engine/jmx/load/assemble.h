// Putting a rig together from a model's files.
#ifndef JMX_LOAD_ASSEMBLE_H
#define JMX_LOAD_ASSEMBLE_H

#include "jmx/load/assets.h"

bool assemble_rig(jmx_assets *assets, const game_roots *roots, jmx_rig *rig);

// The part of that which resolves mods, their effects and the glow table.
void assemble_mods(jmx_assets *assets, jmx_rig *rig);

#endif
