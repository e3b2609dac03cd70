// The shading of solid.c, with each step taken over a block of fragments, so that choosing the
// operation costs little beside doing it.
#include "raster/stages_lanes.h"

enum { BLOCK_VECTORS = SHADE_BLOCK / LANES };

typedef struct block {
    floats vectors[BLOCK_VECTORS];
} block;

typedef struct rgba_block {
    block channels[4];
} rgba_block;

// One channel of pixels of four words each.
static ALWAYS_INLINE floats fine_channel(fine_colours colour, int channel) {
    floats low = (floats)colour.low, high = (floats)colour.high;
    uints pair = (uints)(channel < 2 ? SHUFFLE_BLOCKS(low, high, 0, 2, 4, 6)
                                     : SHUFFLE_BLOCKS(low, high, 1, 3, 5, 7));
    return to_floats(pair >> 16 * (channel % 2) & 0xFFFF) * (1.0F / FINE_WHITE);
}

static ALWAYS_INLINE void locate_block(const texture_level *level, const floats *u, const floats *v,
                                       taps at[BLOCK_VECTORS]) {
    for (int i = 0; i < BLOCK_VECTORS; i++)
        locate_taps(level, wrap_coordinates(u[i]), wrap_coordinates(v[i]), &at[i]);
}

static void sample_block(const texture *image, const block uv[2], rgba_block *out) {
    const texture_level level = image->levels[0];
    taps at[BLOCK_VECTORS];
    locate_block(&level, uv[0].vectors, uv[1].vectors, at);
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        fine_colours colour = filter_taps(&level, &at[i]);
        UNROLLED
        for (int c = 0; c < 4; c++)
            out->channels[c].vectors[i] = fine_channel(colour, c);
    }
}

static block height_slope(const texture *heights, const block at[2], int axis) {
    float step = 1 / (float)(axis == 0 ? heights->levels[0].width : heights->levels[0].height);
    block ahead[2] = {at[0], at[1]}, behind[2] = {at[0], at[1]};
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        ahead[axis].vectors[i] += step;
        behind[axis].vectors[i] -= step;
    }
    rgba_block high, low;
    sample_block(heights, ahead, &high);
    sample_block(heights, behind, &low);
    for (int i = 0; i < BLOCK_VECTORS; i++)
        high.channels[0].vectors[i] -= low.channels[0].vectors[i];
    return high.channels[0];
}

static void apply_bump(const draw_bump *bump, const block at[2], block uv[2]) {
    block du = height_slope(bump->heights, at, 0), dv = height_slope(bump->heights, at, 1);
    for (int axis = 0; axis < 2; axis++)
        for (int i = 0; i < BLOCK_VECTORS; i++)
            uv[axis].vectors[i] +=
                du.vectors[i] * bump->matrix[axis] + dv.vectors[i] * bump->matrix[axis + 2];
}

// `spare` holds the result where that has to be computed.
static inline const floats *argument(const rgba_block *const *sources, int number, int channel,
                                     block *spare) {
    const block *value =
        &sources[number % STAGE_SOURCE_COUNT]->channels[number & STAGE_ALPHA_ONLY ? 3 : channel];
    if (!(number & STAGE_COMPLEMENT))
        return value->vectors;
    for (int i = 0; i < BLOCK_VECTORS; i++)
        spare->vectors[i] = 1 - value->vectors[i];
    return spare->vectors;
}

// The alpha that an operation reads beside its two arguments.
static inline int weight_of(draw_operation step) {
    switch (step.operation) {
    case OPERATE_MIX_BY_VERTEX:
        return STAGE_VERTEX;
    case OPERATE_MIX_BY_TEXTURE:
    case OPERATE_OVER_BY_TEXTURE:
        return STAGE_TEXTURE;
    case OPERATE_MIX_BY_FACTOR:
        return STAGE_FACTOR;
    case OPERATE_MIX_BY_PREVIOUS:
        return STAGE_PREVIOUS;
    default:
        return step.first;
    }
}

// Ends a case of `operate` with the value of an expression in `i`.
#define RESULT(expression)                                                                         \
    for (int i = 0; i < BLOCK_VECTORS; i++)                                                        \
        out->vectors[i] = clamp_floats(expression, 0, 1);                                          \
    return

static void operate(draw_operation step, const rgba_block *const *sources, int channel,
                    block *restrict out) {
    block spares[3];
    const floats *a = argument(sources, step.first, channel, &spares[0]);
    const floats *b = argument(sources, step.second, channel, &spares[1]);
    const floats *k = argument(sources, weight_of(step), 3, &spares[2]);
    switch (step.operation) {
    case OPERATE_DISABLE:
        RESULT(sources[STAGE_PREVIOUS]->channels[channel].vectors[i]);
    case OPERATE_FIRST:
        RESULT(a[i]);
    case OPERATE_SECOND:
        RESULT(b[i]);
    case OPERATE_MODULATE_2X:
        RESULT(a[i] * b[i] * 2);
    case OPERATE_MODULATE_4X:
        RESULT(a[i] * b[i] * 4);
    case OPERATE_ADD:
        RESULT(a[i] + b[i]);
    case OPERATE_ADD_SIGNED:
        RESULT(a[i] + b[i] - 0.5F);
    case OPERATE_ADD_SIGNED_2X:
        RESULT((a[i] + b[i] - 0.5F) * 2);
    case OPERATE_SUBTRACT:
        RESULT(a[i] - b[i]);
    case OPERATE_ADD_SMOOTH:
        RESULT(a[i] + b[i] - a[i] * b[i]);
    case OPERATE_MIX_BY_VERTEX:
    case OPERATE_MIX_BY_TEXTURE:
    case OPERATE_MIX_BY_FACTOR:
    case OPERATE_MIX_BY_PREVIOUS:
        RESULT(a[i] * k[i] + b[i] * (1 - k[i]));
    case OPERATE_OVER_BY_TEXTURE:
    case OPERATE_ADD_BY_INVERSE_ALPHA:
        RESULT(a[i] + (1 - k[i]) * b[i]);
    case OPERATE_ADD_BY_ALPHA:
        RESULT(a[i] + k[i] * b[i]);
    case OPERATE_MODULATE_ADD_ALPHA:
        RESULT(a[i] * b[i] + k[i]);
    case OPERATE_MODULATE_INVERSE_ADD_ALPHA:
        RESULT((1 - a[i]) * b[i] + k[i]);
    default:
        RESULT(a[i] * b[i]);
    }
}

static void fill(rgba_block *out, const float colour[4]) {
    for (int c = 0; c < 4; c++)
        for (int i = 0; i < BLOCK_VECTORS; i++)
            out->channels[c].vectors[i] = all(saturate(colour[c]));
}

// Copies the next `count` varyings, and steps past them.
static void take(const float **varyings, int stride, block *out, int count) {
    for (int n = 0; n < count; n++, *varyings += stride)
        for (int i = 0; i < BLOCK_VECTORS; i++)
            out[n].vectors[i] = load_floats(*varyings + LANES * i);
}

static ALWAYS_INLINE uints pack_channel(floats value, int channel) {
    return to_whole(value * 255 + 0.5F) << 8 * channel;
}

static void pack(const rgba_block *colour, uint32_t *pixels) {
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        uints packed = all_uints(0);
        for (int c = 0; c < 4; c++)
            packed |= pack_channel(colour->channels[c].vectors[i], c);
        store_uints(pixels + LANES * i, packed);
    }
}

static void shade_block(const draw_solid *solid, const rgba_block *factor, const float *varyings,
                        int stride, uint32_t *colours) {
    rgba_block vertex, texels, results[2];
    const rgba_block *sources[STAGE_SOURCE_COUNT] = {&vertex, &vertex, &texels, factor};
    for (int c = 0; c < 4; c++, varyings += stride)
        for (int i = 0; i < BLOCK_VECTORS; i++)
            vertex.channels[c].vectors[i] = clamp_floats(load_floats(varyings + LANES * i), 0, 1);
    block bump_uv[2], uv[2];
    if (solid->bump.heights)
        take(&varyings, stride, bump_uv, 2);

    for (size_t s = 0; s < solid->stage_count; s++) {
        const draw_stage *stage = &solid->stages[s];
        if (stage->image) {
            take(&varyings, stride, uv, 2);
            if (s == 0 && solid->bump.heights)
                apply_bump(&solid->bump, bump_uv, uv);
            sample_block(stage->image, uv, &texels);
        } else {
            fill(&texels, (const float[]){1, 1, 1, 1});
        }
        rgba_block *result = &results[s % 2];
        for (int c = 0; c < 4; c++)
            operate(c < 3 ? stage->colour : stage->alpha, sources, c, &result->channels[c]);
        sources[STAGE_PREVIOUS] = result;
    }
    pack(sources[STAGE_PREVIOUS], colours);
}

// Whether it has the one stage of an ordinary material: its texture, lit by the vertices.
static bool is_lit_texture(const draw_solid *solid) {
    const draw_stage *stage = &solid->stages[0];
    return solid->stage_count == 1 && stage->image && !solid->bump.heights &&
           stage->colour.operation == OPERATE_MODULATE_2X && stage->colour.first == STAGE_TEXTURE &&
           stage->colour.second == STAGE_VERTEX && stage->alpha.operation == OPERATE_FIRST &&
           stage->alpha.first == STAGE_TEXTURE;
}

// shade_block for those, in fewer steps.
static void shade_lit_texture(const texture *image, const floats *varyings, int stride,
                              uint32_t *colours) {
    const texture_level level = image->levels[0];
    taps at[BLOCK_VECTORS];
    locate_block(&level, varyings + 4 * stride, varyings + 5 * stride, at);
    fine_colours texels[BLOCK_VECTORS];
    for (int i = 0; i < BLOCK_VECTORS; i++)
        texels[i] = filter_taps(&level, &at[i]);
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        uints packed = pack_channel(min_floats(fine_channel(texels[i], 3), all(1)), 3);
        UNROLLED
        for (int c = 0; c < 3; c++) {
            floats light = clamp_floats(varyings[c * stride + i], 0, 1);
            packed |= pack_channel(min_floats(fine_channel(texels[i], c) * light * 2, all(1)), c);
        }
        store_uints(colours + LANES * i, packed);
    }
}

void LANES_NAME(stages_shade)(const draw_solid *solid, const float *varyings, int stride, int count,
                              uint32_t *colours) {
    if (is_lit_texture(solid)) {
        for (int first = 0; first < count; first += SHADE_BLOCK)
            shade_lit_texture(solid->stages[0].image, (const floats *)(varyings + first),
                              stride / LANES, colours + first);
        return;
    }
    rgba_block factor;
    fill(&factor, solid->factor);
    for (int first = 0; first < count; first += SHADE_BLOCK)
        shade_block(solid, &factor, varyings + first, stride, colours + first);
}
