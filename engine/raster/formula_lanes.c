// formula.c for a vector of pixels, operation for operation.
#include "raster/blend.h"
#include "raster/blend_lanes.h"

static floats soft_light(floats s, floats d) {
    floats lifted = choose(is_at_most(d, all(0.25F)), ((16 * d - 12) * d + 4) * d, sqrt_floats(d));
    return choose(is_at_most(s, all(0.5F)), d - (1 - 2 * s) * d * (1 - d),
                  d + (2 * s - 1) * (lifted - d));
}

static floats hard_light(floats s, floats d, floats chooser) {
    return choose(is_less(chooser, all(0.5F)), 2 * s * d, 1 - 2 * (1 - s) * (1 - d));
}

static inline floats mix_channel(colour_mode mode, floats s, floats d) {
    floats zero = all(0), one = all(1);
    switch (mode) {
    case COLOUR_ADD:
        return min_floats(s + d, one);
    case COLOUR_ADD_GLOW:
        return s + d;
    case COLOUR_DARKEN:
        return min_floats(s, d);
    case COLOUR_MULTIPLY:
        return s * d;
    case COLOUR_BURN:
        return choose(is_equal(d, one), one,
                      choose(is_equal(s, zero), zero, 1 - min_floats((1 - d) / s, one)));
    case COLOUR_LINEAR_BURN:
        return max_floats(s + d - 1, zero);
    case COLOUR_LIGHTEN:
        return max_floats(s, d);
    case COLOUR_SCREEN:
        return s + d - s * d;
    case COLOUR_DODGE:
        return choose(is_equal(d, zero), zero,
                      choose(is_equal(s, one), one, min_floats(d / (1 - s), one)));
    case COLOUR_OVERLAY:
        return hard_light(s, d, d);
    case COLOUR_SOFT_LIGHT:
        return soft_light(s, d);
    case COLOUR_HARD_LIGHT:
        return hard_light(s, d, s);
    case COLOUR_LINEAR_LIGHT:
        return choose(is_less(s, all(0.5F)), max_floats(2 * s + d - 1, zero),
                      min_floats(2 * s + d - 1, one));
    default:
        return s;
    }
}

static floats lightness(const floats c[3]) {
    return LIGHT_RED * c[0] + LIGHT_GREEN * c[1] + LIGHT_BLUE * c[2];
}

static floats least(const floats c[3]) {
    return min_floats(min_floats(c[0], c[1]), c[2]);
}

static floats most(const floats c[3]) {
    return max_floats(max_floats(c[0], c[1]), c[2]);
}

static void relight(floats c[3], floats light) {
    floats shift = light - lightness(c), one = all(1), tiny = all(BLEND_TINY);
    for (int i = 0; i < 3; i++)
        c[i] += shift;
    floats low = least(c), high = most(c);
    floats squeeze = choose(is_less(low, all(0)), light / max_floats(light - low, tiny), one) *
                     choose(is_less(one, high), (1 - light) / max_floats(high - light, tiny), one);
    for (int i = 0; i < 3; i++)
        c[i] = light + (c[i] - light) * squeeze;
}

static void mix_colours(colour_mode mode, const floats s[3], const floats d[3], floats mixed[3]) {
    for (int c = 0; c < 3; c++)
        mixed[c] = mix_channel(mode, s[c], d[c]);
    if (mode == COLOUR_HUE) {
        floats stretch = (most(d) - least(d)) / max_floats(most(s) - least(s), all(BLEND_TINY));
        for (int c = 0; c < 3; c++)
            mixed[c] = (s[c] - least(s)) * stretch;
    }
    if (mode == COLOUR_HUE || mode == COLOUR_COLOUR)
        relight(mixed, lightness(d));
}

typedef struct shares {
    floats both, source, target;
} shares;

static shares share_out(alpha_mode mode, floats sa, floats da) {
    floats overlap = sa * da * (1.0F / 255);
    switch (mode) {
    case ALPHA_ATOP:
        return (shares){overlap, all(0), da - overlap};
    case ALPHA_OUT:
        return (shares){all(0), all(0), da - overlap};
    case ALPHA_CONJOINT:
        overlap = min_floats(sa, da);
        break;
    case ALPHA_DISJOINT:
        overlap = max_floats(sa + da - 255, all(0));
        break;
    default:
        break;
    }
    return (shares){overlap, sa - overlap, da - overlap};
}

static uints round_to_channel(floats value, int channel) {
    return to_whole(clamp_floats(value, 0, 255) + 0.5F) << 8 * channel;
}

uints LANES_NAME(blend_by_formula)(uints source, uints target, colour_mode colour,
                                   alpha_mode alpha) {
    floats sa = channel_of(source, 3), da = channel_of(target, 3);
    floats s[3], d[3], mixed[3];
    for (int c = 0; c < 3; c++) {
        s[c] = channel_of(source, c) / sa;
        d[c] = (floats)zero_unless(is_less(all(0), da), (uints)(channel_of(target, c) / da));
    }
    mix_colours(colour, s, d, mixed);
    shares share = share_out(alpha, sa, da);
    uints result = round_to_channel(share.both + share.source + share.target, 3);
    for (int c = 0; c < 3; c++)
        result |=
            round_to_channel(share.both * mixed[c] + share.source * s[c] + share.target * d[c], c);
    return choose_uints(is_equal(sa, all(0)), target, result);
}
