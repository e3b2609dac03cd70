#include "jmx/evaluate/skin.h"
#include "simd/table_lanes.h"

enum { MATRIX_VECTORS = 4 / BLOCKS };

// A column of the blended matrix to each block: a bone's matrix is plain loads, with no gather.
static ALWAYS_INLINE void skin_with(const skin_job *job, size_t weight_count, float *skinned) {
    const skin_job own = *job; // so that the stores cannot alias it
    for (size_t i = 0; i < own.vertex_count; i++) {
        const skin_weight *weights = own.weights + i * weight_count;
        floats blended[MATRIX_VECTORS] = {0};
        for (size_t k = 0; k < weight_count; k++) {
            const skin_matrix *matrix = &own.matrices[weights[k].joint];
            UNROLLED
            for (int v = 0; v < MATRIX_VECTORS; v++)
                blended[v] += load_floats((const float *)matrix + v * LANES) * weights[k].weight;
        }
        quad terms[4];
        UNROLLED
        for (int column = 0; column < 4; column++)
            terms[column] = block_of(blended[column / BLOCKS], column % BLOCKS) *
                            (column < 3 ? own.vectors[3 * i + (size_t)column] : own.translates);
        quad sum = (terms[0] + terms[2]) + (terms[1] + terms[3]);
        memcpy(skinned + 3 * i, &sum, 2 * sizeof(float));
        skinned[3 * i + 2] = sum[2];
    }
}

void LANES_NAME(skin_vertices)(const skin_job *job, float *skinned) {
    if (job->weight_count == 2)
        skin_with(job, 2, skinned);
    else
        skin_with(job, job->weight_count, skinned);
}
