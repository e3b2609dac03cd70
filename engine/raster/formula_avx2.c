// formula.c for eight pixels at a time, operation for operation.
#include "raster/blend.h"
#include "raster/blend_avx2.h"

static __m256 soft_light(__m256 s, __m256 d) {
    __m256 lifted =
        choose(is_at_most(d, all(0.25F)), ((16 * d - 12) * d + 4) * d, _mm256_sqrt_ps(d));
    return choose(is_at_most(s, all(0.5F)), d - (1 - 2 * s) * d * (1 - d),
                  d + (2 * s - 1) * (lifted - d));
}

static __m256 hard_light(__m256 s, __m256 d, __m256 chooser) {
    return choose(is_less(chooser, all(0.5F)), 2 * s * d, 1 - 2 * (1 - s) * (1 - d));
}

static inline __m256 mix_channel(colour_mode mode, __m256 s, __m256 d) {
    __m256 zero = all(0), one = all(1);
    switch (mode) {
    case COLOUR_ADD:
        return lesser8(s + d, one);
    case COLOUR_ADD_GLOW:
        return s + d;
    case COLOUR_DARKEN:
        return lesser8(s, d);
    case COLOUR_MULTIPLY:
        return s * d;
    case COLOUR_BURN:
        return choose(is_equal(d, one), one,
                      choose(is_equal(s, zero), zero, 1 - lesser8((1 - d) / s, one)));
    case COLOUR_LINEAR_BURN:
        return greater8(s + d - 1, zero);
    case COLOUR_LIGHTEN:
        return greater8(s, d);
    case COLOUR_SCREEN:
        return s + d - s * d;
    case COLOUR_DODGE:
        return choose(is_equal(d, zero), zero,
                      choose(is_equal(s, one), one, lesser8(d / (1 - s), one)));
    case COLOUR_OVERLAY:
        return hard_light(s, d, d);
    case COLOUR_SOFT_LIGHT:
        return soft_light(s, d);
    case COLOUR_HARD_LIGHT:
        return hard_light(s, d, s);
    case COLOUR_LINEAR_LIGHT:
        return choose(is_less(s, all(0.5F)), greater8(2 * s + d - 1, zero),
                      lesser8(2 * s + d - 1, one));
    default:
        return s;
    }
}

static __m256 lightness(const __m256 c[3]) {
    return LIGHT_RED * c[0] + LIGHT_GREEN * c[1] + LIGHT_BLUE * c[2];
}

static __m256 least(const __m256 c[3]) {
    return lesser8(lesser8(c[0], c[1]), c[2]);
}

static __m256 most(const __m256 c[3]) {
    return greater8(greater8(c[0], c[1]), c[2]);
}

static void relight(__m256 c[3], __m256 light) {
    __m256 shift = light - lightness(c), one = all(1), tiny = all(BLEND_TINY);
    for (int i = 0; i < 3; i++)
        c[i] += shift;
    __m256 low = least(c), high = most(c);
    __m256 squeeze = choose(is_less(low, all(0)), light / greater8(light - low, tiny), one) *
                     choose(is_less(one, high), (1 - light) / greater8(high - light, tiny), one);
    for (int i = 0; i < 3; i++)
        c[i] = light + (c[i] - light) * squeeze;
}

static void mix_colours(colour_mode mode, const __m256 s[3], const __m256 d[3], __m256 mixed[3]) {
    for (int c = 0; c < 3; c++)
        mixed[c] = mix_channel(mode, s[c], d[c]);
    if (mode == COLOUR_HUE) {
        __m256 stretch = (most(d) - least(d)) / greater8(most(s) - least(s), all(BLEND_TINY));
        for (int c = 0; c < 3; c++)
            mixed[c] = (s[c] - least(s)) * stretch;
    }
    if (mode == COLOUR_HUE || mode == COLOUR_COLOUR)
        relight(mixed, lightness(d));
}

typedef struct shares {
    __m256 both, source, target;
} shares;

static shares share_out(alpha_mode mode, __m256 sa, __m256 da) {
    __m256 overlap = sa * da * (1.0F / 255);
    switch (mode) {
    case ALPHA_ATOP:
        return (shares){overlap, all(0), da - overlap};
    case ALPHA_OUT:
        return (shares){all(0), all(0), da - overlap};
    case ALPHA_CONJOINT:
        overlap = lesser8(sa, da);
        break;
    case ALPHA_DISJOINT:
        overlap = greater8(sa + da - 255, all(0));
        break;
    default:
        break;
    }
    return (shares){overlap, sa - overlap, da - overlap};
}

static __m256i round_to_channel(__m256 value, int channel) {
    return _mm256_slli_epi32(_mm256_cvttps_epi32(confine8(value, 0, 255) + 0.5F), 8 * channel);
}

__m256i blend_by_formula8(__m256i source, __m256i target, colour_mode colour, alpha_mode alpha) {
    __m256 sa = channel8(source, 3), da = channel8(target, 3);
    __m256 s[3], d[3], mixed[3];
    for (int c = 0; c < 3; c++) {
        s[c] = channel8(source, c) / sa;
        d[c] = _mm256_and_ps(channel8(target, c) / da, is_less(all(0), da));
    }
    mix_colours(colour, s, d, mixed);
    shares share = share_out(alpha, sa, da);
    __m256i result = round_to_channel(share.both + share.source + share.target, 3);
    for (int c = 0; c < 3; c++)
        result |=
            round_to_channel(share.both * mixed[c] + share.source * s[c] + share.target * d[c], c);
    return _mm256_blendv_epi8(result, target, _mm256_castps_si256(is_equal(sa, all(0))));
}
