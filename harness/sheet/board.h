// What a sheet shows, before it is laid out or drawn. A board owns all its texts.
#ifndef SHEET_BOARD_H
#define SHEET_BOARD_H

#include "plan/plan.h"

typedef struct sheet_cell {
    const planned_model *model;
    char *label, *note; // either may be NULL
    char *problem;      // why it has no picture, if that is known beforehand
    size_t pose;        // on a model sheet
    peg_view view;      // the case's own camera; all 0 for the sheet's
} sheet_cell;

typedef enum section_kind {
    SECTION_GALLERY, // separate pictures
    SECTION_STRIP,   // a sequence, kept on one row where it fits
    SECTION_GRID,
} section_kind;

typedef struct grid_axis {
    char *title;
    GPtrArray *values; // texts, from the left or the top
} grid_axis;

typedef struct sheet_section {
    section_kind kind;
    char *heading, *detail; // either may be NULL
    GArray *cells;
    grid_axis across, down;
} sheet_section;

typedef struct board {
    char *title, *subtitle;
    GPtrArray *sections;
} board;

// These take the texts.
board *board_new(char *title, char *subtitle);
sheet_section *board_add_section(board *content, section_kind kind, char *heading, char *detail);
void section_add_cell(sheet_section *section, sheet_cell cell);

void board_free(board *content);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(board, board_free)

size_t board_cell_count(const board *content);

static inline const sheet_cell *section_cell(const sheet_section *section, size_t index) {
    return &g_array_index(section->cells, sheet_cell, index);
}

#endif
