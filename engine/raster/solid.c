// Solids, a pixel at a time. Colours are floats from 0 to 1.
#include "draw/direct3d.h"
#include "raster/kernels.h"
#include "raster/sample.h"
#include "raster/triangle.h"

typedef struct rgba {
    float channels[4];
} rgba;

typedef struct solid_planes {
    plane depth, colour[4], stage_uvs[DRAW_MAX_STAGES][2], bump_uv[2];
} solid_planes;

static solid_planes planes_of(const draw_solid *solid, const triangle *shape) {
    solid_planes planes = {.depth = triangle_plane(shape, solid->positions + 2, 3)};
    for (size_t c = 0; c < 4; c++)
        planes.colour[c] = triangle_plane(shape, solid->colours + c, 4);
    for (size_t axis = 0; axis < 2; axis++) {
        for (size_t s = 0; s < solid->stage_count; s++)
            if (solid->stages[s].image)
                planes.stage_uvs[s][axis] = triangle_plane(shape, solid->stages[s].uvs + axis, 2);
        if (solid->bump.heights)
            planes.bump_uv[axis] = triangle_plane(shape, solid->bump.uvs + axis, 2);
    }
    return planes;
}

static rgba sample_stage(const texture *image, point uv) {
    if (!image)
        return (rgba){{1, 1, 1, 1}};
    fine_colour fine = sample_bilinear(image->levels, uv.x, uv.y);
    rgba result;
    for (int c = 0; c < 4; c++)
        result.channels[c] = (float)fine.channels[c] * (1.0F / FINE_WHITE);
    return result;
}

static float height_at(const texture *heights, float u, float v) {
    return sample_stage(heights, (point){u, v}).channels[0];
}

static point bumped(const draw_bump *bump, point at, point uv) {
    const texture *heights = bump->heights;
    float step_u = 1 / (float)heights->levels[0].width;
    float step_v = 1 / (float)heights->levels[0].height;
    float du = height_at(heights, at.x + step_u, at.y) - height_at(heights, at.x - step_u, at.y);
    float dv = height_at(heights, at.x, at.y + step_v) - height_at(heights, at.x, at.y - step_v);
    return (point){uv.x + (du * bump->matrix[0] + dv * bump->matrix[2]),
                   uv.y + (du * bump->matrix[1] + dv * bump->matrix[3])};
}

static float argument(const rgba *sources, int number, int channel) {
    float value =
        sources[number % STAGE_SOURCE_COUNT].channels[number & STAGE_ALPHA_ONLY ? 3 : channel];
    return number & STAGE_COMPLEMENT ? 1 - value : value;
}

static float mix_by(float a, float b, const rgba *weight) {
    return a * weight->channels[3] + b * (1 - weight->channels[3]);
}

static float operate(draw_operation step, const rgba *sources, int channel) {
    float a = argument(sources, step.first, channel), b = argument(sources, step.second, channel);
    switch (step.operation) {
    case OPERATE_DISABLE:
        return sources[STAGE_PREVIOUS].channels[channel];
    case OPERATE_FIRST:
        return a;
    case OPERATE_SECOND:
        return b;
    case OPERATE_MODULATE_2X:
        return a * b * 2;
    case OPERATE_MODULATE_4X:
        return a * b * 4;
    case OPERATE_ADD:
        return a + b;
    case OPERATE_ADD_SIGNED:
        return a + b - 0.5F;
    case OPERATE_ADD_SIGNED_2X:
        return (a + b - 0.5F) * 2;
    case OPERATE_SUBTRACT:
        return a - b;
    case OPERATE_ADD_SMOOTH:
        return a + b - a * b;
    case OPERATE_MIX_BY_VERTEX:
        return mix_by(a, b, &sources[STAGE_VERTEX]);
    case OPERATE_MIX_BY_TEXTURE:
        return mix_by(a, b, &sources[STAGE_TEXTURE]);
    case OPERATE_MIX_BY_FACTOR:
        return mix_by(a, b, &sources[STAGE_FACTOR]);
    case OPERATE_MIX_BY_PREVIOUS:
        return mix_by(a, b, &sources[STAGE_PREVIOUS]);
    case OPERATE_OVER_BY_TEXTURE:
        return a + b * (1 - sources[STAGE_TEXTURE].channels[3]);
    case OPERATE_ADD_BY_ALPHA:
        return a + argument(sources, step.first, 3) * b;
    case OPERATE_MODULATE_ADD_ALPHA:
        return a * b + argument(sources, step.first, 3);
    case OPERATE_ADD_BY_INVERSE_ALPHA:
        return a + (1 - argument(sources, step.first, 3)) * b;
    case OPERATE_MODULATE_INVERSE_ADD_ALPHA:
        return (1 - a) * b + argument(sources, step.first, 3);
    default:
        return a * b;
    }
}

static point uv_at(const plane uv[2], int x, int y) {
    return (point){plane_at(uv[0], x, y), plane_at(uv[1], x, y)};
}

static rgba shade(const draw_solid *solid, const solid_planes *planes, int x, int y) {
    rgba sources[STAGE_SOURCE_COUNT];
    for (int c = 0; c < 4; c++) {
        sources[STAGE_VERTEX].channels[c] = saturate(plane_at(planes->colour[c], x, y));
        sources[STAGE_FACTOR].channels[c] = saturate(solid->factor[c]);
    }
    sources[STAGE_PREVIOUS] = sources[STAGE_VERTEX];
    for (size_t s = 0; s < solid->stage_count; s++) {
        const draw_stage *stage = &solid->stages[s];
        point uv = uv_at(planes->stage_uvs[s], x, y);
        if (s == 0 && solid->bump.heights)
            uv = bumped(&solid->bump, uv_at(planes->bump_uv, x, y), uv);
        sources[STAGE_TEXTURE] = sample_stage(stage->image, uv);
        rgba result;
        for (int c = 0; c < 4; c++)
            result.channels[c] =
                saturate(operate(c < 3 ? stage->colour : stage->alpha, sources, c));
        sources[STAGE_PREVIOUS] = result;
    }
    return sources[STAGE_PREVIOUS];
}

static uint32_t pack(rgba colour) {
    uint32_t pixel = 0;
    for (int c = 0; c < 4; c++)
        pixel |= (uint32_t)(colour.channels[c] * 255 + 0.5F) << (8 * c);
    return pixel;
}

static bool passes_alpha_test(const draw_solid *solid, uint32_t source) {
    uint32_t alpha = pixel_channel(source, 3), reference = solid->alpha_reference;
    int outcome = alpha < reference ? PASS_LESS : alpha == reference ? PASS_EQUAL : PASS_GREATER;
    return (solid_passes(solid) & outcome) != 0;
}

static uint32_t factor_of(int factor, uint32_t source, uint32_t target) {
    uint32_t alpha = pixel_channel(source, 3) * 0x01010101;
    switch (factor_simplified(factor)) {
    case FACTOR_ZERO:
        return 0;
    case FACTOR_SOURCE:
        return source;
    case FACTOR_INVERSE_SOURCE:
        return ~source;
    case FACTOR_SOURCE_ALPHA:
        return alpha;
    case FACTOR_INVERSE_SOURCE_ALPHA:
        return ~alpha;
    case FACTOR_TARGET:
        return target;
    case FACTOR_INVERSE_TARGET:
        return ~target;
    default:
        return UINT32_MAX;
    }
}

static uint32_t blend(const draw_solid *solid, uint32_t source, uint32_t target) {
    if (!solid->blends)
        return source | 0xFF000000;
    uint32_t source_factor = factor_of(solid->source_factor, source, target);
    uint32_t target_factor = factor_of(solid->destination_factor, source, target);
    uint32_t result = 0;
    for (int c = 0; c < 3; c++) {
        uint32_t sum = multiply_byte(pixel_channel(source, c), pixel_channel(source_factor, c)) +
                       multiply_byte(pixel_channel(target, c), pixel_channel(target_factor, c));
        result |= MIN(sum, 255) << (8 * c);
    }
    solid_coverage coverage = solid_coverage_of(solid);
    uint32_t cover = coverage == COVERAGE_FULL   ? 255
                     : coverage == COVERAGE_OVER ? pixel_channel(source, 3)
                                                 : 0;
    return result | (cover + multiply_byte(pixel_channel(target, 3), 255 - cover)) << 24;
}

static void draw_pixel(const solid_target *target, const draw_solid *solid,
                       const solid_planes *planes, int x, int y) {
    int index = band_index(&target->part, x, y);
    float depth = plane_at(planes->depth, x, y);
    if (!(depth <= target->depths[index]))
        return;
    uint32_t source = pack(shade(solid, planes, x, y));
    if (!passes_alpha_test(solid, source))
        return;
    target->pixels[index] = blend(solid, source, target->pixels[index]);
    if (solid->writes_depth)
        target->depths[index] = depth;
}

void solid_draw(const solid_target *target, const draw_solid *solid, const point *points) {
    for (size_t i = 0; i + 3 <= solid->index_count; i += 3) {
        triangle shape;
        if (!triangle_set_up(&shape, points, solid->indices + i, solid->cull, target->clip))
            continue;
        solid_planes planes = planes_of(solid, &shape);
        for (int y = shape.first_row; y < shape.end_row; y++) {
            span run = triangle_span(&shape, y, target->clip);
            for (int x = run.left; x < run.right; x++)
                draw_pixel(target, solid, &planes, x, y);
        }
    }
}
