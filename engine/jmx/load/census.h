// Questions about a game's resources that need only the .bsr files themselves. Thread-safe.
#ifndef JMX_LOAD_CENSUS_H
#define JMX_LOAD_CENSUS_H

#include "files/game_root.h"

// Remembers which effects the resources of each game play.
typedef struct effect_census effect_census;

effect_census *effect_census_create(void);
void effect_census_free(effect_census *census);

// Removes from `paths` the effects that are checked as part of a resource. The whole game is asked,
// so the answer does not depend on which of its folders was searched.
void effect_census_leave_out_played(effect_census *census, const game_roots *roots,
                                    GPtrArray *paths);

bool census_is_item(const game_roots *roots, const char *path);

#endif
