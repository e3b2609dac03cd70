// The three link modes, which draw a ribbon through an emitter's particles.
#include "jmx/effect/solids.h"

enum { SAMPLES_PER_SEGMENT = 3 };
G_STATIC_ASSERT(2 * SAMPLES_PER_SEGMENT * MAX_RUN_RECORDS <= UINT16_MAX);

#define SAME_PLACE 1e-6F

typedef struct strip_point {
    vec4s colour;
    vec3s centre;
    vec3s across; // from the centre to the edge at v = 0
    float half_width;
} strip_point;

typedef struct strip {
    strip_point *points;
    size_t count;
} strip;

static strip collect_points(jmx_scene *scene, const emitter *source) {
    strip line = {scene_take(scene, source->particle_count * sizeof(strip_point)), 0};
    for (const particle *own = source->oldest; line.points && own; own = own->younger) {
        if (line.count > 0 &&
            glms_vec3_distance(line.points[line.count - 1].centre, own->position) <= SAME_PLACE)
            continue;
        line.points[line.count++] =
            (strip_point){own->colour, own->position,
                          glms_vec3_scale(own->rotation.col[1], own->scale.x), own->scale.x};
    }
    return line;
}

// A uniform cubic B-spline between the middle two of four points.
static strip_point sample_spline(const strip_point *const around[4], float t) {
    float rest = 1 - t;
    const float weights[4] = {rest * rest * rest / 6, (3 * t * t * (t - 2) + 4) / 6,
                              (3 * rest * rest * (rest - 2) + 4) / 6, t * t * t / 6};
    strip_point sample = {.colour = glms_vec4_lerp(around[1]->colour, around[2]->colour, t),
                          .half_width = glm_lerp(around[1]->half_width, around[2]->half_width, t)};
    for (size_t i = 0; i < 4; i++) {
        sample.centre = vec3_along(sample.centre, around[i]->centre, weights[i]);
        sample.across = vec3_along(sample.across, around[i]->across, weights[i]);
    }
    return sample;
}

// Follows the line as far as its point `end`.
static strip smooth(jmx_scene *scene, strip line, size_t end) {
    strip curve = {scene_take(scene, (SAMPLES_PER_SEGMENT * end + 1) * sizeof(strip_point)), 0};
    if (!curve.points)
        return curve;
    for (size_t i = 0; i < end; i++) {
        const strip_point *const around[4] = {&line.points[i - (i > 0)], &line.points[i],
                                              &line.points[i + 1],
                                              &line.points[MIN(i + 2, line.count - 1)]};
        for (int sample = 0; sample < SAMPLES_PER_SEGMENT; sample++)
            curve.points[curve.count++] =
                sample_spline(around, (float)sample / SAMPLES_PER_SEGMENT);
    }
    curve.points[curve.count++] = line.points[end];
    return curve;
}

static void face_camera(const jmx_scene *scene, strip line) {
    for (size_t i = 0; i < line.count; i++) {
        vec3s back = glms_vec3_sub(line.points[i - (i > 0)].centre,
                                   line.points[MIN(i + 1, line.count - 1)].centre);
        vec3s on_screen = vec3_turn(back, scene->to_view);
        vec3s side = vec3_unit(vec3_of(on_screen.y, -on_screen.x, 0));
        line.points[i].across =
            glms_vec3_scale(vec3_turn(side, scene->axes), line.points[i].half_width);
    }
}

static void add_ribbon(jmx_scene *scene, strip line, bool u_falls, float scale, draw_solid solid) {
    static const uint16_t quad[] = {0, 1, 2, 2, 1, 3};
    solid.vertex_count = 2 * line.count;
    solid.index_count = G_N_ELEMENTS(quad) * (line.count - 1);
    float *positions = scene_take(scene, solid.vertex_count * sizeof(vec3));
    float *colours = scene_take(scene, solid.vertex_count * sizeof(vec4));
    float *uvs = scene_take(scene, solid.vertex_count * sizeof(vec2));
    uint16_t *indices = scene_take(scene, solid.index_count * sizeof(uint16_t));
    if (!positions || !colours || !uvs || !indices)
        return;
    for (size_t i = 0; i < solid.vertex_count; i++) {
        size_t step = i / 2;
        const strip_point *point = &line.points[step];
        vec3s edge = vec3_along(point->centre, point->across, i % 2 == 0 ? 1 : -1);
        scene_place(scene, glms_vec3_scale(edge, scale), positions + 3 * i);
        memcpy(colours + 4 * i, point->colour.raw, sizeof point->colour.raw);
        float u = (float)step / (float)(line.count - 1);
        uvs[2 * i] = u_falls ? 1 - u : u;
        uvs[2 * i + 1] = (float)(i % 2);
    }
    for (size_t i = 0; i < solid.index_count; i++)
        indices[i] = (uint16_t)(i / G_N_ELEMENTS(quad) * 2 + quad[i % G_N_ELEMENTS(quad)]);
    solid.positions = positions;
    solid.colours = colours;
    solid.indices = indices;
    solid.stages[0].uvs = uvs;
    scene_add(scene, &solid);
}

void effect_draw_strip(jmx_scene *scene, const emitter *source, efp_action render, float scale,
                       const draw_solid *style) {
    bool follows_rotation = render == EFP_RENDER_LINK_OBJ;
    size_t dropped = follows_rotation ? 1 : 0;
    strip line = collect_points(scene, source);
    if (line.count < 2 + dropped)
        return;
    if (render != EFP_RENDER_LINK_D_PIPE)
        line = smooth(scene, line, line.count - 1 - dropped);
    if (!follows_rotation)
        face_camera(scene, line);
    if (line.points)
        add_ribbon(scene, line, follows_rotation, scale, *style);
}
