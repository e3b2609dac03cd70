// What lint says of one model.
#ifndef LINT_RESULT_H
#define LINT_RESULT_H

#include "lint/finding.h"

typedef struct atlas_use {
    char *id;
    int width, height;
    double share; // of its area that triangles cover
} atlas_use;

typedef struct lint_result {
    const char *key;
    GArray *findings; // lint_finding, the gravest first
    GArray *atlases;  // atlas_use
    size_t silenced;
    peg_bytes portrait; // a PNG, if one was asked for and could be drawn
} lint_result;

#endif
