// The Cubism 5.3 blend modes. `s` and `d` are the straight colours of the source and the target.
#include "raster/blend.h"

static float soft_light(float s, float d) {
    if (s <= 0.5F)
        return d - (1 - 2 * s) * d * (1 - d);
    float lifted = d <= 0.25F ? ((16 * d - 12) * d + 4) * d : sqrtf(d);
    return d + (2 * s - 1) * (lifted - d);
}

static float hard_light(float s, float d, float chooser) {
    return chooser < 0.5F ? 2 * s * d : 1 - 2 * (1 - s) * (1 - d);
}

static float mix_channel(colour_mode mode, float s, float d) {
    switch (mode) {
    case COLOUR_ADD:
        return min_float(s + d, 1);
    case COLOUR_ADD_GLOW:
        return s + d;
    case COLOUR_DARKEN:
        return min_float(s, d);
    case COLOUR_MULTIPLY:
        return s * d;
    case COLOUR_BURN:
        return d == 1 ? 1 : s == 0 ? 0 : 1 - min_float((1 - d) / s, 1);
    case COLOUR_LINEAR_BURN:
        return max_float(s + d - 1, 0);
    case COLOUR_LIGHTEN:
        return max_float(s, d);
    case COLOUR_SCREEN:
        return s + d - s * d;
    case COLOUR_DODGE:
        return d == 0 ? 0 : s == 1 ? 1 : min_float(d / (1 - s), 1);
    case COLOUR_OVERLAY:
        return hard_light(s, d, d);
    case COLOUR_SOFT_LIGHT:
        return soft_light(s, d);
    case COLOUR_HARD_LIGHT:
        return hard_light(s, d, s);
    case COLOUR_LINEAR_LIGHT:
        return s < 0.5F ? max_float(2 * s + d - 1, 0) : min_float(2 * s + d - 1, 1);
    default:
        return s;
    }
}

static float lightness(const float c[3]) {
    return LIGHT_RED * c[0] + LIGHT_GREEN * c[1] + LIGHT_BLUE * c[2];
}

static float least(const float c[3]) {
    return min_float(min_float(c[0], c[1]), c[2]);
}

static float most(const float c[3]) {
    return max_float(max_float(c[0], c[1]), c[2]);
}

static void relight(float c[3], float light) {
    float shift = light - lightness(c);
    for (int i = 0; i < 3; i++)
        c[i] += shift;
    float low = least(c), high = most(c);
    float squeeze = (low < 0 ? light / max_float(light - low, BLEND_TINY) : 1) *
                    (high > 1 ? (1 - light) / max_float(high - light, BLEND_TINY) : 1);
    for (int i = 0; i < 3; i++)
        c[i] = light + (c[i] - light) * squeeze;
}

static void mix_colours(colour_mode mode, const float s[3], const float d[3], float mixed[3]) {
    for (int c = 0; c < 3; c++)
        mixed[c] = mix_channel(mode, s[c], d[c]);
    if (mode == COLOUR_HUE) {
        float stretch = (most(d) - least(d)) / max_float(most(s) - least(s), BLEND_TINY);
        for (int c = 0; c < 3; c++)
            mixed[c] = (s[c] - least(s)) * stretch;
    }
    if (mode == COLOUR_HUE || mode == COLOUR_COLOUR)
        relight(mixed, lightness(d));
}

// How much of the pixel shows both colours, the source alone and the target alone, out of 255.
typedef struct shares {
    float both, source, target;
} shares;

static shares share_out(alpha_mode mode, float sa, float da) {
    float overlap = sa * da * (1.0F / 255);
    switch (mode) {
    case ALPHA_ATOP:
        return (shares){overlap, 0, da - overlap};
    case ALPHA_OUT:
        return (shares){0, 0, da - overlap};
    case ALPHA_CONJOINT:
        overlap = min_float(sa, da);
        break;
    case ALPHA_DISJOINT:
        overlap = max_float(sa + da - 255, 0);
        break;
    default:
        break;
    }
    return (shares){overlap, sa - overlap, da - overlap};
}

static uint32_t round_to_byte(float value) {
    return (uint32_t)(clamp_float(value, 0, 255) + 0.5F);
}

uint32_t blend_by_formula(uint32_t source, uint32_t target, colour_mode colour, alpha_mode alpha) {
    float sa = (float)pixel_channel(source, 3), da = (float)pixel_channel(target, 3);
    if (sa == 0)
        return target;
    float s[3], d[3], mixed[3];
    for (int c = 0; c < 3; c++) {
        s[c] = (float)pixel_channel(source, c) / sa;
        d[c] = da > 0 ? (float)pixel_channel(target, c) / da : 0;
    }
    mix_colours(colour, s, d, mixed);
    shares share = share_out(alpha, sa, da);
    uint32_t result = round_to_byte(share.both + share.source + share.target) << 24;
    for (int c = 0; c < 3; c++)
        result |= round_to_byte(share.both * mixed[c] + share.source * s[c] + share.target * d[c])
                  << (8 * c);
    return result;
}
