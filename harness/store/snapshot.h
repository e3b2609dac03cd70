// Digests of what a model is made of, kept with its goldens so that a later change can be traced
// to the object that was edited.
#ifndef STORE_SNAPSHOT_H
#define STORE_SNAPSHOT_H

#include "common/js.h"

// {"controls": {id: [minimum, maximum, rest, true if it repeats]},
//  "objects": {"kind:id": [a digest per aspect, keyform count]}, "drawables": [[id, vertex count]]}
json_object *snapshot_rig(const peg_model *model);

// {"objects": ...} for the sources of a playback.
json_object *snapshot_sources(const peg_trace *trace);

// Whether two such snapshots agree on a source, and on all that share its id.
bool snapshot_same_source(const json_object *a, const json_object *b, const peg_object *source);

// Digests one texture, whole and under each drawable. `digests` has a slot for each drawable and
// then one for the whole.
bool snapshot_digest_texture(const peg_model *model, size_t texture, uint64_t *digests,
                             peg_error *error);

// {"textures": {id: digest}, "drawables": {id: [its texels, how it is drawn with them]}}, from one
// such array for each texture in turn.
json_object *snapshot_texels(const peg_model *model, const uint64_t *digests);

char *snapshot_object_key(const peg_object *object);

// The aspects, as bits, in which an object differs from its entry.
unsigned snapshot_changed_aspects(const json_object *entry, const peg_object *object);

size_t snapshot_keyform_count(const json_object *entry);

// Equal for models whose vertices and states lie in the same order.
uint64_t snapshot_layout(const peg_model *model);

#endif
