// Linear blend skinning.
#ifndef JMX_EVALUATE_SKIN_H
#define JMX_EVALUATE_SKIN_H

#include <stddef.h>
#include <stdint.h>

// The images of x, y and z, then the translation. The fourth float of each is padding.
typedef struct skin_matrix {
    float columns[4][4];
} skin_matrix;

typedef struct skin_weight {
    uint32_t joint;
    float weight;
} skin_weight;

typedef struct skin_job {
    const skin_matrix *matrices; // per joint
    const skin_weight *weights;  // `weight_count` per vertex, at least 1
    size_t weight_count, vertex_count;
    const float *vectors; // x, y, z
    float translates;     // 1 for positions, 0 for normals
} skin_job;

typedef void skin_kernel(const skin_job *job, float *skinned);

skin_kernel skin_vertices;

#endif
