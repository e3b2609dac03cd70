// The sections of a model sheet: a case's frames, arranged and labelled.
#ifndef SHEET_STUDY_H
#define SHEET_STUDY_H

#include "plan/cases.h"
#include "sheet/board.h"

typedef struct study {
    const planned_model *planned;
    const peg_model *model;
    size_t strip_frames;
    board *content;
    GArray *poses; // floats: a row for each cell that has a picture
} study;

// A case whose frames cannot be made gets a cell that says why.
void study_add_case(study *sheet, const test_case *test);

#endif
