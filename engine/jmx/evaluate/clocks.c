#include "jmx/evaluate/clocks.h"

#include <stdlib.h>

#define PLAIN_AMBIENT 0.6F
// What most real materials have; it stands in where there is no material.
#define USUAL_DIFFUSE 0.588F
#define GLOW_SCROLL_MS 20

// Runs from 0 up to `top` and back, for ever.
static double back_and_forth(double distance, double top) {
    if (top <= 0)
        return 0;
    double phase = fmod(distance, 2 * top);
    return phase <= top ? phase : 2 * top - phase;
}

static uint32_t gradient_time(const mtrl_mod *mtrl, uint32_t time) {
    if (mtrl->duration == 0)
        return 0;
    if (mtrl->play_mode == PLAY_LOOP)
        return time % mtrl->duration;
    if (mtrl->play_mode == PLAY_BACK_AND_FORTH)
        return (uint32_t)back_and_forth(time, mtrl->duration);
    return MIN(time, mtrl->duration);
}

static vec3s gradient_colour(const mtrl_mod *mtrl, uint32_t time) {
    const gradient_key *keys = mtrl->gradient;
    size_t next = 0, high = mtrl->gradient_count;
    while (next < high) {
        size_t middle = next + (high - next) / 2;
        if (keys[middle].ms <= time)
            next = middle + 1;
        else
            high = middle;
    }
    if (next == 0 || next == mtrl->gradient_count)
        return vec3_at(keys[next - (next > 0)].colour);
    const gradient_key *before = &keys[next - 1], *after = &keys[next];
    return vec3_mix(vec3_at(before->colour), vec3_at(after->colour),
                    (float)(time - before->ms) / (float)(after->ms - before->ms));
}

static float pulse_alpha(const mtrl_mod *mtrl, uint32_t time) {
    int span = mtrl->pulse_high - mtrl->pulse_low;
    double rate = isfinite(mtrl->pulse_rate) ? fabsf(mtrl->pulse_rate) : 0;
    double travelled = back_and_forth(time * rate / 100, abs(span));
    return (float)floor(mtrl->pulse_low + (span < 0 ? -travelled : travelled)) / 255;
}

material_terms clock_material(const jmx_material *material, const jmx_mod *mtrl, uint32_t time) {
    material_terms terms = {.ambient = glms_vec3_broadcast(PLAIN_AMBIENT),
                            .diffuse = material ? vec3_at(material->data->diffuse)
                                                : glms_vec3_broadcast(USUAL_DIFFUSE),
                            .factor = glms_vec4_one()};
    if (!mtrl)
        return terms;
    const mtrl_mod *data = &mtrl->data->mtrl;
    if (data->gradient_count > 0) {
        vec3s colour = gradient_colour(data, gradient_time(data, time));
        terms.ambient = data->channels & CHANNEL_AMBIENT ? colour : terms.ambient;
        terms.diffuse = data->channels & CHANNEL_DIFFUSE ? colour : terms.diffuse;
    }
    if (data->blend && data->pulse)
        terms.factor = glms_vec4(glms_vec3_zero(), pulse_alpha(data, time));
    return terms;
}

uint32_t clock_grid_period(const tex_ani_mod *ani) {
    bool moves = ani->method == TEX_ANI_GRID && ani->fps >= 1 && ani->rows > 0 && ani->columns > 0;
    return moves ? 1000 / ani->fps : 0;
}

static uint32_t grid_frame(const uint8_t *bytes, uint32_t ticks) {
    uint32_t first = bytes[GRID_FIRST], last = bytes[GRID_LAST];
    uint32_t span = MAX(first, last) - MIN(first, last);
    bool loops = bytes[GRID_PLAY] & GRID_LOOPS;
    uint32_t steps = loops ? ticks % (span + 1) : MIN(ticks, span);
    if (bytes[GRID_PLAY] & GRID_RETURNS)
        steps = (uint32_t)back_and_forth(loops ? ticks : MIN(ticks, 2 * span), span);
    return last >= first ? first + steps : first - steps;
}

uv_matrix clock_tex_ani(const mod_data *mod, uint32_t time) {
    const tex_ani_mod *ani = &mod->tex_ani;
    uv_matrix matrix = UV_IDENTITY;
    uint32_t period = clock_grid_period(ani);
    if (ani->method == TEX_ANI_RATES) {
        const float *rates = ani->rates;
        float seconds = (float)time / 1000;
        matrix = (uv_matrix){1 + rates[0] * seconds, rates[1] * seconds, rates[4] * seconds,
                             1 + rates[5] * seconds, rates[8] * seconds, rates[9] * seconds};
    } else if (period > 0) {
        uint32_t frame = grid_frame(mod->bytes, time / period);
        uint32_t row = frame / ani->columns;
        matrix.e = (float)(frame % ani->columns) / (float)ani->columns;
        matrix.f = (float)row / (float)ani->rows;
    }
    return matrix;
}

vec3s clock_glow_colour(const glow_row *row, uint32_t time) {
    double fraction = row->period > 0 ? back_and_forth(time, row->period) / row->period : 0;
    return vec3_mix(row->colours[0], row->colours[1], (float)fraction);
}

uv_matrix clock_glow_scroll(const glow_row *row, uint32_t time) {
    uv_matrix matrix = UV_IDENTITY;
    matrix.e = row->scroll[0] * (float)time / GLOW_SCROLL_MS;
    matrix.f = row->scroll[1] * (float)time / GLOW_SCROLL_MS;
    return matrix;
}
