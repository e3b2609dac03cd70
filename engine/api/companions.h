// Companions: files that look like models but may just belong to one, such as a .moc3 or a .cmo3.
#ifndef API_COMPANIONS_H
#define API_COMPANIONS_H

#include "files/game_root.h"

// Moves `paths` to a NULL-terminated array, but for the companions that a model among them accounts
// for. A moc3 gives way to the settings files at or below `top` that name it, whatever they are
// called.
char **companions_leave_out(game_roots *roots, const char *top, GPtrArray *paths);

bool companions_is_cubism2(const char *path);

#endif
