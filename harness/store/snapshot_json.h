// The stored form of a snapshot:
//   "controls":  {id: [minimum, maximum, rest, true if it repeats]}
//   "objects":   {"kind:id": [a digest or null for each aspect, keyform count]}
//   "textures":  {id: digest}
//   "drawables": [[id, vertex count]] of a rig, or {id: [texels, mapping]} of texels
#ifndef STORE_SNAPSHOT_JSON_H
#define STORE_SNAPSHOT_JSON_H

#include "common/js.h"
#include "store/snapshot.h"

json_object *snapshot_to_json(const snapshot *content);

// Never fails: what is missing or of another type is empty or 0.
snapshot *snapshot_from_json(const json_object *value);

#endif
