// The sections of a model sheet: a case's frames, arranged and labelled.
#ifndef SHEET_SECTIONS_H
#define SHEET_SECTIONS_H

#include "plan/cases.h"
#include "sheet/board.h"

typedef struct section_builder {
    const planned_model *planned;
    const peg_model *model;
    size_t strip_frames;
    board *content;
    GArray *poses; // floats: a row for each cell that has a picture
} section_builder;

// A case whose frames cannot be made gets a cell that says why.
void sections_add_case(section_builder *sheet, const test_case *test);

#endif
