// What --json and the page's data share.
#ifndef LINT_OUTPUT_JSON_H
#define LINT_OUTPUT_JSON_H

#include "common/js.h"
#include "lint/output.h"

void lint_fill_finding(json_object *entry, const lint_finding *finding);
void lint_fill_atlas(json_object *entry, const atlas_use *atlas);

#endif
