#include "jmx/evaluate/skin.h"

#include <immintrin.h>

// Two columns of the blended matrix to a vector: a bone's matrix is two loads, with no gather.
static inline void skin_with(const skin_job *job, size_t weight_count, float *skinned) {
    const skin_job own = *job; // so that the stores cannot alias it
    __m128 translates = _mm_set1_ps(own.translates);
    for (size_t i = 0; i < own.vertex_count; i++) {
        const skin_weight *weights = own.weights + i * weight_count;
        __m256 first = _mm256_setzero_ps(), last = _mm256_setzero_ps();
        for (size_t k = 0; k < weight_count; k++) {
            const float *matrix = (const float *)&own.matrices[weights[k].joint];
            __m256 weight = _mm256_set1_ps(weights[k].weight);
            first = _mm256_add_ps(first, _mm256_mul_ps(_mm256_loadu_ps(matrix), weight));
            last = _mm256_add_ps(last, _mm256_mul_ps(_mm256_loadu_ps(matrix + 8), weight));
        }
        const float *vector = own.vectors + 3 * i;
        __m256 xy = _mm256_blend_ps(_mm256_set1_ps(vector[0]), _mm256_set1_ps(vector[1]), 0xF0);
        __m256 zw =
            _mm256_blend_ps(_mm256_set1_ps(vector[2]), _mm256_broadcastss_ps(translates), 0xF0);
        __m256 halves = _mm256_add_ps(_mm256_mul_ps(first, xy), _mm256_mul_ps(last, zw));
        __m128 sum = _mm_add_ps(_mm256_castps256_ps128(halves), _mm256_extractf128_ps(halves, 1));
        _mm_storeu_si64(skinned + 3 * i, _mm_castps_si128(sum));
        _mm_store_ss(skinned + 3 * i + 2, _mm_movehl_ps(sum, sum));
    }
}

void skin_avx2(const skin_job *job, float *skinned) {
    if (job->weight_count == 2)
        skin_with(job, 2, skinned);
    else
        skin_with(job, job->weight_count, skinned);
}
