#include "osmesa/lit.h"

#include "draw/direct3d.h"
#include "draw/numbers.h"

// values[2] is the factor, values[3] the bump matrix, and values[4].x the alpha reference. All else
// comes as constants, which the compiler folds away.
static const char stages[] =
    "uniform sampler2D image0, image1, image2, heights;\n"
    "in vec4 colour;\n"
    "in vec2 uv0, uv1, uv2, uv3;\n"
    "out vec4 result;\n"
    "vec4 previous, texel;\n"
    "vec4 argument(int number) {\n"
    "    int source = number & 3;\n"
    "    vec4 v = source == 0 ? clamp(colour, 0, 1) : source == 1 ? previous\n"
    "           : source == 2 ? texel : values[2];\n"
    "    if ((number & 0x20) != 0) v = v.aaaa;\n"
    "    return (number & 0x10) != 0 ? 1 - v : v;\n"
    "}\n"
    "vec4 operate(int operation, int first, int second) {\n"
    "    vec4 a = argument(first), b = argument(second);\n"
    "    switch (operation) {\n"
    "    case 1: return previous;\n"
    "    case 2: return a;\n"
    "    case 3: return b;\n"
    "    case 5: return 2 * a * b;\n"
    "    case 6: return 4 * a * b;\n"
    "    case 7: return a + b;\n"
    "    case 8: return a + b - 0.5;\n"
    "    case 9: return 2 * (a + b - 0.5);\n"
    "    case 10: return a - b;\n"
    "    case 11: return a + b - a * b;\n"
    "    case 12: return mix(b, a, argument(0).a);\n"
    "    case 13: return mix(b, a, texel.a);\n"
    "    case 14: return mix(b, a, values[2].a);\n"
    "    case 15: return a + b * (1 - texel.a);\n"
    "    case 16: return mix(b, a, previous.a);\n"
    "    case 18: return a + a.a * b;\n"
    "    case 19: return a * b + a.a;\n"
    "    case 20: return a + (1 - a.a) * b;\n"
    "    case 21: return (1 - a) * b + a.a;\n"
    "    }\n"
    "    return a * b;\n"
    "}\n"
    "void stage(vec4 sampled, ivec3 c, ivec3 a) {\n"
    "    texel = sampled;\n"
    "    previous = clamp(vec4(operate(c.x, c.y, c.z).rgb, operate(a.x, a.y, a.z).a), 0, 1);\n"
    "}\n";

static const char entry[] =
    "float slope(vec2 step) {\n"
    "    return texture(heights, uv3 + step).r - texture(heights, uv3 - step).r;\n"
    "}\n"
    "vec2 bump() {\n"
    "    vec2 step = 1.0 / vec2(textureSize(heights, 0));\n"
    "    return slope(vec2(step.x, 0)) * values[3].xy + slope(vec2(0, step.y)) * values[3].zw;\n"
    "}\n"
    "void main() {\n"
    "    previous = argument(0);\n"
    "    STAGES\n"
    "    result = previous;\n"
    "    float over = floor(result.a * 255 + 0.5) - values[4].x;\n"
    "    if (PASSES != 7 && (PASSES & (over < 0 ? 1 : over == 0 ? 2 : 4)) == 0) discard;\n"
    "    result *= SCALE;\n"
    "    if (COVERS == 1) result.a = 1;\n"
    "}\n";

static const char *const lit_shader[] = {stages, entry, NULL};

// What multiplies the shader's result where the factors ignore the target. GL then has no blending
// to do, and the alpha is free to be 1.
static const char *scale_for(const draw_solid *solid) {
    if (!solid->blends || solid_coverage_of(solid) != COVERAGE_FULL)
        return "1.0";
    static const char *const scales[] = {[FACTOR_ZERO] = "0.0",
                                         [FACTOR_ONE] = "1.0",
                                         [FACTOR_SOURCE] = "result",
                                         [FACTOR_INVERSE_SOURCE] = "1 - result",
                                         [FACTOR_SOURCE_ALPHA] = "result.a",
                                         [FACTOR_INVERSE_SOURCE_ALPHA] = "1 - result.a"};
    return scales[factor_simplified(solid->source_factor)];
}

static void use_material(device *dev, const draw_list *list, const draw_solid *solid) {
    char defines[640];
    int length = g_snprintf(
        defines, sizeof defines,
        "#define PASSES %d\n#define COVERS %d\n#define SCALE %s\n#define STAGES",
        solid_passes(solid), solid_coverage_of(solid) == COVERAGE_FULL, scale_for(solid));
    for (size_t s = 0; s < solid->stage_count; s++) {
        const draw_stage *stage = &solid->stages[s];
        char sampled[48] = "vec4(1)";
        if (stage->image)
            g_snprintf(sampled, sizeof sampled, "texture(image%zu, uv%zu%s)", s, s,
                       s == 0 && solid->bump.heights ? " + bump()" : "");
        length += g_snprintf(defines + length, sizeof defines - (size_t)length,
                             " stage(%s, ivec3(%d, %d, %d), ivec3(%d, %d, %d));", sampled,
                             stage->colour.operation, stage->colour.first, stage->colour.second,
                             stage->alpha.operation, stage->alpha.first, stage->alpha.second);
    }
    g_strlcat(defines, "\n", sizeof defines);

    float values[5][4] = {[4] = {solid->alpha_reference}};
    device_projection(list, values);
    for (size_t i = 0; i < 4; i++) {
        values[2][i] = saturate(solid->factor[i]);
        values[3][i] = solid->bump.matrix[i];
    }
    device_use_program(dev, defines, lit_shader, (const float *)values, G_N_ELEMENTS(values));
}

static void use_blending(const gl_library *gl, const draw_solid *solid) {
    static const GLenum factors[] = {[FACTOR_ZERO] = GL_ZERO,
                                     [FACTOR_ONE] = GL_ONE,
                                     [FACTOR_SOURCE] = GL_SRC_COLOR,
                                     [FACTOR_INVERSE_SOURCE] = GL_ONE_MINUS_SRC_COLOR,
                                     [FACTOR_SOURCE_ALPHA] = GL_SRC_ALPHA,
                                     [FACTOR_INVERSE_SOURCE_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
                                     [FACTOR_TARGET] = GL_DST_COLOR,
                                     [FACTOR_INVERSE_TARGET] = GL_ONE_MINUS_DST_COLOR};
    solid_coverage coverage = solid_coverage_of(solid);
    if (coverage == COVERAGE_FULL) {
        gl->Disable(GL_BLEND);
        return;
    }
    gl->Enable(GL_BLEND);
    gl->BlendFuncSeparate(factors[factor_simplified(solid->source_factor)],
                          factors[factor_simplified(solid->destination_factor)],
                          coverage == COVERAGE_OVER ? GL_ONE : GL_ZERO,
                          coverage == COVERAGE_OVER ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
}

static void use_image(device *dev, int unit, const texture *image, const float *uvs) {
    if (!image)
        return;
    device_bind_texture(dev, image, unit);
    device_set_attribute(dev, ATTRIBUTE_UV + unit, 2, uvs);
}

void lit_draw_solid(device *dev, const draw_list *list, const draw_solid *solid) {
    const gl_library *gl = dev->gl;
    use_material(dev, list, solid);
    use_blending(gl, solid);
    for (size_t s = 0; s < solid->stage_count; s++)
        use_image(dev, UNIT_STAGE + (int)s, solid->stages[s].image, solid->stages[s].uvs);
    use_image(dev, UNIT_BUMP, solid->bump.heights, solid->bump.uvs);
    device_set_attribute(dev, ATTRIBUTE_POSITION, 3, solid->positions);
    device_set_attribute(dev, ATTRIBUTE_COLOUR, 4, solid->colours);

    gl->Enable(GL_DEPTH_TEST);
    gl->DepthMask(solid->writes_depth);
    device_draw_triangles(dev, solid->indices, solid->index_count, solid->cull);
    gl->DepthMask(GL_TRUE);
    gl->Disable(GL_DEPTH_TEST);
}
