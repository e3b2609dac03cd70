// The camera's axes, and a view that holds the model from every side.
#include "base/maths.h"
#include "jmx/family.h"

#define MARGIN 1.06F
// Farther than this, squares of distances would overflow.
#define FARTHEST 1e15F

static float radians(float degrees) {
    return degrees * (MATHS_PI / 180);
}

static float pitch_of(const float *pose) {
    return radians(CLAMP(pose[CONTROL_PITCH], -90, 90));
}

mat3s camera_axes(const float *pose) {
    float yaw = radians(fmodf(pose[CONTROL_YAW], 360)), pitch = pitch_of(pose);
    vec3s right = vec3_of(maths_cos(yaw), 0, maths_sin(yaw));
    vec3s forward =
        vec3_of(-right.z * maths_cos(pitch), -maths_sin(pitch), right.x * maths_cos(pitch));
    return mat3_of_rows(right, glms_vec3_cross(forward, right), forward);
}

void jmx_view_axes(G_GNUC_UNUSED const peg_model *model, const float *pose, float axes[3][3]) {
    mat3s rows = camera_axes(pose);
    memcpy(axes, rows.raw, sizeof rows.raw);
}

typedef struct bounds {
    const jmx_instance *work;
    size_t vertex_count;
    bool has_centre;
    vec3s low, high;   // found first, for the centre
    float level, tilt; // the cosine and sine of the pose's pitch
    peg_view view;
} bounds;

static void include_ball(bounds *found, vec3s point, float radius) {
    if (!(glms_vec3_norm(point) + radius < FARTHEST))
        return;
    if (!found->has_centre) {
        found->low = glms_vec3_minv(found->low, glms_vec3_subs(point, radius));
        found->high = glms_vec3_maxv(found->high, glms_vec3_adds(point, radius));
        return;
    }
    vec3s arm = glms_vec3_sub(point, vec3_at(found->view.centre));
    float outwards = sqrtf(arm.x * arm.x + arm.z * arm.z);
    float upwards = fabsf(arm.y) * found->level + outwards * found->tilt;
    found->view.half_width = MAX(found->view.half_width, outwards + radius);
    found->view.half_height = MAX(found->view.half_height, upwards + radius);
}

static void include_particle(void *context, const particle_visit *at) {
    float size = glms_vec3_max(glms_vec3_abs(at->own->scale)) * fabsf(at->scale);
    if (at->style->drawn)
        include_ball(context, glms_vec3_scale(at->own->position, at->scale),
                     size * at->style->radius);
}

static bool include_frame(void *context, G_GNUC_UNUSED size_t index, const peg_frame *frame) {
    bounds *found = context;
    const jmx_instance *work = found->work;
    found->level = fabsf(maths_cos(pitch_of(work->pose)));
    found->tilt = fabsf(maths_sin(pitch_of(work->pose)));
    for (size_t i = 0; i < found->vertex_count; i++)
        include_ball(found, vec3_at(frame->vertices + 3 * i), 0);
    for (size_t source = 0; source < work->rig->source_count; source++)
        effect_player_visit(&work->effects, source, include_particle, found);
    return true;
}

bool jmx_fit_view(const peg_model *model, G_GNUC_UNUSED peg_fit fit, const float *poses,
                  size_t count, peg_view *view, peg_error *error) {
    peg_instance *instance = peg_instance_create(model, model->simd, error);
    if (!instance)
        return false;
    bounds found = {.work = instance->work,
                    .vertex_count = model->info.vertex_count,
                    .low = glms_vec3_broadcast(FARTHEST),
                    .high = glms_vec3_broadcast(-FARTHEST)};
    bool ok = peg_instance_pose_batch(instance, poses, count, include_frame, &found, error);
    vec3_store(glms_vec3_center(found.low, found.high), found.view.centre);
    found.has_centre = true;
    ok = ok && peg_instance_pose_batch(instance, poses, count, include_frame, &found, error);
    peg_instance_free(instance);

    *view = found.view;
    view->half_width *= MARGIN;
    view->half_height *= MARGIN;
    if (MAX(view->half_width, view->half_height) < 1 / FARTHEST)
        view->half_width = view->half_height = 1;
    return ok;
}
