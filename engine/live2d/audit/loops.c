// Idle motions that end elsewhere than they start.
#include "files/names.h"
#include "live2d/audit/audit.h"

#include <math.h>
#include <string.h>

// Less than these is not seen: shares of a parameter's range and of the canvas, and an opacity.
#define LEAST_STEP 0.05F
#define LEAST_DISTANCE 0.002F
#define LEAST_FADE 0.1F
enum { FPS = 30, MAX_FRAMES = 3600 };

static const warning_kind LOOP_JUMP = {
    "idle-loop-jump", PEG_NOTE,
    "end the curve on the value that it starts with; only a fade-in hides the jump"};

// Applications fade from one motion of the Idle group to another, so only a lone one is a loop.
static bool is_only_idle_motion(const model3 *settings, const peg_clip *clip) {
    bool is_listed = false;
    for (size_t i = 0; i < settings->motion_count; i++) {
        if (g_ascii_strcasecmp(settings->motions[i].group, "idle") != 0)
            continue;
        if (g_strcmp0(settings->motions[i].file.path, clip->path) != 0)
            return false;
        is_listed = true;
    }
    return is_listed;
}

static bool is_idle(const auditor *self, const peg_clip *clip) {
    g_autofree char *name = g_path_get_basename(clip->path);
    g_autofree char *folded = name_fold(name);
    return clip->kind == PEG_CLIP_MOTION &&
           (strstr(folded, "idle") || g_strcmp0(folded, self->vtube_idle) == 0 ||
            is_only_idle_motion(&self->puppet->settings, clip));
}

// A curve that is as quick elsewhere does not stand out where it loops.
static bool steps_at_the_end(const curve *line, float duration, const peg_control *control) {
    float step = fabsf(curve_value(line, duration, 0) - curve_value(line, 0, 0));
    float range = control->maximum - control->minimum;
    step = control->repeats ? fabsf(remainderf(step, range)) : step;
    if (!(step > LEAST_STEP * range))
        return false;
    for (int frame = 1; frame < MAX_FRAMES && (float)frame <= duration * FPS; frame++) {
        float before = curve_value(line, (float)(frame - 1) / FPS, 0);
        if (2 * fabsf(curve_value(line, (float)frame / FPS, 0) - before) > step)
            return false;
    }
    return true;
}

static bool looks_different(const auditor *self, const peg_frame *one, const peg_frame *other) {
    const moc3_canvas *canvas = &self->puppet->rig.canvas;
    float least = LEAST_DISTANCE * fmaxf(canvas->width, canvas->height) / canvas->pixels_per_unit;
    for (size_t i = 0; i < self->model->info.drawable_count; i++) {
        const peg_drawable *mesh = &self->model->drawables[i];
        float opacities[] = {one->states[i].opacity, other->states[i].opacity};
        if (fabsf(opacities[0] - opacities[1]) > LEAST_FADE)
            return true;
        size_t end = fminf(opacities[0], opacities[1]) > LEAST_FADE && mesh->index_count > 0
                         ? 2 * (mesh->first_vertex + mesh->vertex_count)
                         : 0;
        for (size_t k = 2 * mesh->first_vertex; k < end; k++) {
            if (fabsf(one->vertices[k] - other->vertices[k]) > least)
                return true;
        }
    }
    return false;
}

// A parameter that is rigged as a cycle looks the same at both ends, so the poses are compared.
static void audit_motion(const auditor *self, const motion *clip, const char *file) {
    const peg_model *model = self->model;
    size_t parameter_count = self->puppet->rig.parameter_count;
    g_autofree float *pose = g_new(float, model->info.control_count);
    peg_model_rest_pose(model, pose);
    for (const motion_curve *each = clip->curves; each < clip->curves + clip->curve_count; each++) {
        if (each->role == ROLE_PARAMETER && each->slot < parameter_count)
            pose[each->slot] = curve_value(&each->line, 0, 0);
    }
    peg_instance *starting = peg_instance_create(model, PEG_SIMD_AUTO, NULL);
    peg_instance *ending = peg_instance_create(model, PEG_SIMD_AUTO, NULL);
    const peg_frame *start = starting && ending ? peg_instance_pose(starting, pose, NULL) : NULL;
    for (size_t i = 0; start && i < clip->curve_count; i++) {
        const motion_curve *each = &clip->curves[i];
        if (each->role != ROLE_PARAMETER || each->slot >= parameter_count ||
            !steps_at_the_end(&each->line, clip->duration, &model->controls[each->slot]))
            continue;
        float first = pose[each->slot];
        float last = pose[each->slot] = curve_value(&each->line, clip->duration, 0);
        const peg_frame *end = peg_instance_pose(ending, pose, NULL);
        pose[each->slot] = first;
        g_autofree char *name = audit_name_parameter(self, each->slot);
        if (end && looks_different(self, start, end))
            warnings_add(self->warnings, &LOOP_JUMP,
                         "%s: %s jumps from %.3g to %.3g where it loops", file, name, (double)last,
                         (double)first);
    }
    peg_instance_free(ending);
    peg_instance_free(starting);
}

void audit_loops(const auditor *self) {
    for (size_t i = 0; i < self->model->info.clip_count; i++) {
        peg_play_options options = {
            .cues = &(peg_cue){.clip = i}, .cue_count = 1, .frame_count = 1, .no_physics = true};
        g_auto(audited_script) read = {0};
        if (is_idle(self, &self->model->clips[i]) && audit_read_script(self, &options, &read))
            audit_motion(self, read.plan.cues[0].motion, self->puppet->clip_listings[i].file);
    }
}
