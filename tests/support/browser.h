// Using a page in headless Chromium.
#ifndef SUPPORT_BROWSER_H
#define SUPPORT_BROWSER_H

#include "support/program.h"

// Appends a script of tests/cli and a call to a copy of the folder's index.html. The script
// replaces the page with "seen:", its notes as escaped JSON, and ":". Without Chromium the test is
// skipped.
json_object *browser_visit(const char *folder, const char *window_size, const char *script,
                           const char *call);

#endif
