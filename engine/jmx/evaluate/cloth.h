// Cloth: Verlet steps, with links that pull but never push.
#ifndef JMX_EVALUATE_CLOTH_H
#define JMX_EVALUATE_CLOTH_H

#include "jmx/evaluate/skeleton.h"

typedef struct cloth_state {
    float *positions, *previous, *skinned; // x, y, z per vertex
    bool started;                          // clear this when the selection changes
    uint32_t steps, random;
} cloth_state;

// What cloth needs to pose its mesh at earlier times.
typedef struct cloth_host {
    const selection *chosen;
    skeleton_pose *scratch;
    skin_kernel *kernel;
} cloth_host;

bool cloth_init(cloth_state *cloth, const jmx_mesh *mesh, arena *memory);

// Refuses a time that would take too long to reach.
bool cloth_check_time(const jmx_rig *rig, uint32_t time, peg_error *error);

// Advances to `time`, from the start if need be, and replaces the free ones of `vertices`.
void cloth_apply(cloth_state *cloth, const jmx_mesh *mesh, const cloth_host *host, uint32_t time,
                 float *vertices);

#endif
