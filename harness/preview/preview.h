// The pictures that explain a failure. They are for people; `accept` needs none of them.
#ifndef PREVIEW_PREVIEW_H
#define PREVIEW_PREVIEW_H

#include "check/check.h"

// Whether previews of these checks of one case would draw anything.
bool previews_wanted(const check *checks, size_t count);

// Adds "previews" to a row whose causes are ranked. Only a failure to write is an error.
bool previews_add(const check *checks, size_t count, toolkit *tools, json_object *row,
                  peg_error *error);

#endif
