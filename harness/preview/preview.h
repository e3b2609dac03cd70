// The pictures that explain a failure. They are for people; `accept` needs none of them.
#ifndef PREVIEW_PREVIEW_H
#define PREVIEW_PREVIEW_H

#include "check/checked_case.h"

// Where one model's previews go.
typedef struct preview_folder {
    const char *path;
    const char *link; // the same, from the output folder
} preview_folder;

// Whether previews of this case would draw anything.
bool previews_wanted(const checked_case *shown);

// Fills in the `previews` of a case whose causes are ranked. `tools` has a renderer. Only a failure
// to write is an error.
bool previews_add(checked_case *shown, const preview_folder *folder, worker *tools,
                  peg_error *error);

#endif
