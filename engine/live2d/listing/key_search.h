// Finding a pose in which a keyform reaches the output. The keyform's own keys are pinned; then as
// few other parameters as will do leave rest, to enable what it moves and to make that opaque.
#ifndef LIVE2D_LISTING_KEY_SEARCH_H
#define LIVE2D_LISTING_KEY_SEARCH_H

#include "live2d/puppet.h"

typedef struct key_setting {
    uint32_t parameter;
    float value;
} key_setting;

typedef struct key_search key_search;

key_search *key_search_new(const peg_model *model);
void key_search_free(key_search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(key_search, key_search_free)

// The key_settings for one of an object's keyforms, at most one per parameter, and some perhaps at
// rest. They belong to the search until its next call.
const GArray *key_search_run(key_search *search, uint32_t object, uint32_t keyform);

#endif
