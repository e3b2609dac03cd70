// One loaded model under inspection, and the checks that it goes through.
#ifndef LINT_INSPECTION_H
#define LINT_INSPECTION_H

#include "lint/result.h"
#include "plan/cases.h"

typedef struct inspection {
    const run_plan *plan;
    const planned_model *planned;
    const peg_model *model;
    peg_simd simd;
    peg_instance *instance;
    GArray *found;
    GArray *atlases;
    peg_bytes *portrait; // NULL if none is wanted
    GHashTable *told;    // messages, since one bad file can spoil every clip or case
} inspection;

// Whether this message comes up for the first time.
bool inspection_is_news(inspection *self, const char *message);
void inspection_add_error(inspection *self, finding_kind kind, const peg_error *error);

// One of these is set.
typedef struct warning_source {
    const peg_model *model;
    const peg_trace *trace;
    const peg_audit *audit;
} warning_source;

void inspection_add_warnings(inspection *self, warning_source source);

// Plays every clip and takes many poses: playback warnings, what is not finite or never visible.
void inspect_motion(inspection *self);

// Decodes the textures, and draws each case until a frame shows something.
void inspect_pictures(inspection *self);

// Measures how much of each atlas the meshes use.
void inspect_atlases(inspection *self);

void inspect_budgets(inspection *self);

// Of the textures that it uses, once they are decoded.
uint64_t model_texture_bytes(const peg_model *model);

#endif
