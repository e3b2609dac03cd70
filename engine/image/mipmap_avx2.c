#include "image/mipmap.h"
#include "image/pixels_avx2.h"

void mipmap_premultiply_avx2(uint32_t *texels, int count) {
    int i = 0;
    for (; i + 8 <= count; i += 8) {
        __m256i straight = load8(texels + i);
        __m256i factors = _mm256_or_si256(spread_alpha(straight), alpha_bits());
        store8(texels + i, multiply_bytes(straight, factors));
    }
    mipmap_premultiply(texels + i, count - i);
}

// Eight texels to four sums of neighbours, a word per channel.
static __m256i add_neighbours(const uint32_t *texels) {
    __m256i paired = _mm256_shuffle_epi8(
        load8(texels), BYTE_PATTERN(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
    return _mm256_maddubs_epi16(paired, _mm256_set1_epi8(1));
}

static __m256i four_means(const uint32_t *upper, const uint32_t *lower) {
    __m256i sums = _mm256_add_epi16(add_neighbours(upper), add_neighbours(lower));
    return _mm256_srli_epi16(_mm256_add_epi16(sums, _mm256_set1_epi16(2)), 2);
}

void mipmap_halve_avx2(const uint32_t *upper, const uint32_t *lower, uint32_t *halved, int count) {
    int i = 0;
    for (; i + 8 <= count; i += 8, upper += 16, lower += 16) {
        __m256i means =
            _mm256_packus_epi16(four_means(upper, lower), four_means(upper + 8, lower + 8));
        store8(halved + i, _mm256_permute4x64_epi64(means, _MM_SHUFFLE(3, 1, 2, 0)));
    }
    mipmap_halve(upper, lower, halved + i, count - i);
}
