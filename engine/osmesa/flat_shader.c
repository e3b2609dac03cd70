#include "osmesa/flat.h"

// values[2] is the multiply colour and the opacity, values[3] the screen colour, and values[4]
// holds 1 for an inverted mask, then the alpha mode.
static const char declarations[] = "uniform sampler2D image0, mask, backdrop;\n"
                                   "in vec2 uv0;\n"
                                   "out vec4 result;\n"
                                   "#define PIXEL ivec2(gl_FragCoord.xy)\n";

static const char channel_modes[] =
    "float hard_light(float s, float d, float chooser) {\n"
    "    return chooser < 0.5 ? 2 * s * d : 1 - 2 * (1 - s) * (1 - d);\n"
    "}\n"
    "float soft_light(float s, float d) {\n"
    "    if (s <= 0.5) return d - (1 - 2 * s) * d * (1 - d);\n"
    "    return d + (2 * s - 1) * ((d <= 0.25 ? ((16 * d - 12) * d + 4) * d : sqrt(d)) - d);\n"
    "}\n"
    "bool near(float a, float b) { return abs(a - b) < 1e-6; }\n"
    "float mix_channel(float s, float d) {\n"
    "    switch (MODE) {\n"
    "    case 3: return min(s + d, 1);\n"
    "    case 4: return s + d;\n"
    "    case 5: return min(s, d);\n"
    "    case 6: return s * d;\n"
    "    case 7: return near(d, 1) ? 1.0 : near(s, 0) ? 0.0 : 1 - min(1, (1 - d) / s);\n"
    "    case 8: return max(s + d - 1, 0);\n"
    "    case 9: return max(s, d);\n"
    "    case 10: return s + d - s * d;\n"
    "    case 11: return d <= 0 ? 0.0 : near(s, 1) ? 1.0 : min(1, d / (1 - s));\n"
    "    case 12: return hard_light(s, d, d);\n"
    "    case 13: return soft_light(s, d);\n"
    "    case 14: return hard_light(s, d, s);\n"
    "    case 15: return s < 0.5 ? max(2 * s + d - 1, 0) : min(2 * s + d - 1, 1);\n"
    "    }\n"
    "    return s;\n"
    "}\n";

static const char colour_modes[] =
    "float lightness(vec3 c) { return dot(c, vec3(0.30, 0.59, 0.11)); }\n"
    "float least(vec3 c) { return min(min(c.r, c.g), c.b); }\n"
    "float most(vec3 c) { return max(max(c.r, c.g), c.b); }\n"
    "vec3 relight(vec3 c, float l) {\n"
    "    c += l - lightness(c);\n"
    "    float n = least(c), x = most(c);\n"
    "    if (n < 0) c = l + (c - l) * l / max(l - n, 1e-6);\n"
    "    if (x > 1) c = l + (c - l) * (1 - l) / max(x - l, 1e-6);\n"
    "    return c;\n"
    "}\n"
    "vec3 mix_colours(vec3 s, vec3 d) {\n"
    "    if (MODE == 16) s = (s - least(s)) * (most(d) - least(d)) / max(most(s) - least(s), "
    "1e-6);\n"
    "    if (MODE >= 16) return relight(s, lightness(d));\n"
    "    return vec3(mix_channel(s.r, d.r), mix_channel(s.g, d.g), mix_channel(s.b, d.b));\n"
    "}\n";

static const char formula[] =
    "vec3 shares(float sa, float da) {\n"
    "    switch (int(values[4].y)) {\n"
    "    case 1: return vec3(sa * da, 0, da * (1 - sa));\n"
    "    case 2: return vec3(0, 0, da * (1 - sa));\n"
    "    case 3: return vec3(min(sa, da), max(sa - da, 0), max(da - sa, 0));\n"
    "    case 4: return vec3(max(sa + da - 1, 0), min(sa, 1 - da), min(da, 1 - sa));\n"
    "    }\n"
    "    return vec3(sa * da, sa * (1 - da), da * (1 - sa));\n"
    "}\n"
    "vec4 blend(vec4 source, vec4 target) {\n"
    "    if (source.a < 1e-5) return target;\n"
    "    vec3 s = source.rgb / source.a, d = target.a < 1e-5 ? vec3(0) : target.rgb / target.a;\n"
    "    vec3 w = shares(source.a, target.a);\n"
    "    return vec4(w.x * mix_colours(s, d) + w.y * s + w.z * d, w.x + w.y + w.z);\n"
    "}\n";

// A MODE of −1 leaves blending to GL.
static const char entry[] =
    "void main() {\n"
    "    vec4 t = SOURCE;\n"
    "    vec3 multiplied = t.rgb * values[2].rgb;\n"
    "    result = vec4(multiplied + values[3].rgb * (t.a - multiplied), t.a) * values[2].a;\n"
    "    if (MASKED == 1) result *= abs(values[4].x - texelFetch(mask, PIXEL, 0).a);\n"
    "    if (MODE >= 0) result = blend(result, texelFetch(backdrop, PIXEL, 0));\n"
    "}\n";

const char *const flat_shader[] = {declarations, channel_modes, colour_modes, formula, entry, NULL};
