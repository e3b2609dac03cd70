// Strays: files that look like models but may just belong to one, such as a .moc3 or a .cmo3.
#ifndef API_STRAYS_H
#define API_STRAYS_H

#include "files/game_root.h"

// A NULL-terminated copy of `paths` without the strays that a model among them accounts for.
char **strays_leave_out(game_roots *roots, const GPtrArray *paths);

#endif
