// Where the time goes. These run instrumented code of their own, so ordinary calls pay nothing.
// They pose or read the instance, so they belong on its thread. A profile is the caller's to free.
#ifndef PEGBAR_PROFILE_H
#define PEGBAR_PROFILE_H

#include <pegbar/render.h>

// Means over the poses.
typedef struct peg_cost {
    const char *name; // of a stage; NULL for an object
    double ns;        // timed, less the cost of reading the clock
    double points;    // counted: grid points or vertices moved
    double keyforms;  // counted: keyforms mixed
} peg_cost;

typedef struct peg_profile {
    size_t stage_count;
    const peg_cost *stages;  // in the order they run; together, a whole pose
    const peg_cost *objects; // one per object of the model, each without its children
} peg_profile;

PEG_API peg_profile *peg_instance_profile(peg_instance *instance, const float *poses, size_t count,
                                          peg_error *error);
PEG_API void peg_profile_free(peg_profile *profile);

// Counted, not timed: the same for every renderer.
typedef struct peg_draw_counts {
    uint64_t triangles;
    uint64_t covered_pixels; // pixels under at least one triangle
    uint64_t fragments;      // pixels under each triangle, added up
    uint64_t mask_fragments; // the same for the triangles of masks
    uint64_t mask_sets, layers;
} peg_draw_counts;

// Counts the work of drawing the instance in its last pose.
PEG_API bool peg_count_drawing(peg_instance *instance, const peg_shot *shot,
                               peg_draw_counts *counts, peg_error *error);

#endif
