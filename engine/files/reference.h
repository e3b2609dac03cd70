// Finding a file that another one refers to by a relative path, as people really write those.
#ifndef FILES_REFERENCE_H
#define FILES_REFERENCE_H

#include "base/warnings.h"

// Looks for `written`, which is UTF-8, from `folder`, which is absolute. Backslashes, another
// letter case and another Unicode normal form are put right, each with a warning; "../" is
// followed.
//
// `path` always gets an absolute path to free: if there is no such file, where it should be. The
// error then names the nearest files, or the two that match equally.
bool reference_resolve(const char *folder, const char *written, warning_list *warnings, char **path,
                       peg_error *error);

#endif
