#include "jmx/evaluate/skin.h"

void skin_vertices(const skin_job *job, float *skinned) {
    for (size_t i = 0; i < job->vertex_count; i++) {
        const skin_weight *weights = job->weights + i * job->weight_count;
        float blended[4][4] = {{0}};
        for (size_t k = 0; k < job->weight_count; k++) {
            const skin_matrix *matrix = &job->matrices[weights[k].joint];
            for (size_t column = 0; column < 4; column++) {
                for (size_t axis = 0; axis < 4; axis++)
                    blended[column][axis] += matrix->columns[column][axis] * weights[k].weight;
            }
        }
        // Summed in the order that suits two columns to a vector.
        const float *vector = job->vectors + 3 * i;
        for (size_t axis = 0; axis < 3; axis++)
            skinned[3 * i + axis] =
                (blended[0][axis] * vector[0] + blended[2][axis] * vector[2]) +
                (blended[1][axis] * vector[1] + blended[3][axis] * job->translates);
    }
}
