#include "oracle.h"

#include "common/poses.h"

#include <math.h>
#include <string.h>

enum { FLAT_POSES = 1200, SOLID_POSES = 160, FLAT_PICTURES = 32, SIDE = 320, LONGEST_MS = 6000 };

typedef struct trial {
    const peg_model *models[2];
    peg_instance *instances[2];
    peg_renderer *renderers[2];
    const peg_model_info *info;
    const fault *planted;
    GRand *random;
} trial;

static bool traces_differ(const peg_trace *a, const peg_trace *b) {
    if (!a || !b)
        return a != b;
    if (a->frame_count != b->frame_count || a->channel_count != b->channel_count ||
        a->event_count != b->event_count)
        return true;
    for (size_t i = 0; i < a->frame_count * a->channel_count; i++) {
        if (a->values[i] != b->values[i])
            return true;
    }
    for (size_t i = 0; i < a->event_count; i++) {
        if (peg_trace_event(a, i)->seconds != peg_trace_event(b, i)->seconds)
            return true;
    }
    return false;
}

// At a rate that the default suite does not use, and well past the clip's end.
static bool any_clip_differs(const trial *self) {
    for (size_t i = 0; i < self->info->clip_count; i++) {
        peg_play_options options = {
            .cues = &(peg_cue){.clip = i}, .cue_count = 1, .fps = 47, .loop = true};
        bool is_physics = peg_model_clip(self->models[0], i)->kind == PEG_CLIP_PHYSICS;
        options.frame_count = is_physics ? 0 : self->info->dimensions == 2 ? 600 : 200;
        g_autoptr(peg_trace) clean = peg_model_play(self->models[0], &options, NULL);
        g_autoptr(peg_trace) faulty = peg_model_play(self->models[1], &options, NULL);
        if (traces_differ(clean, faulty))
            return true;
    }
    return false;
}

static float random_value(GRand *random, const peg_control *control, double boldness) {
    if (g_str_equal(control->id, "time"))
        return (float)g_rand_int_range(random, 0, LONGEST_MS);
    if (control->kind == PEG_CONTROL_CAMERA)
        return (float)g_rand_double_range(random, control->minimum, control->maximum);
    if (g_rand_double(random) > boldness)
        return control->rest;
    if (control->key_count > 0 && (control->kind == PEG_CONTROL_OPTION || g_rand_boolean(random)))
        return control->keys[g_rand_int_range(random, 0, (int)control->key_count)];
    if (control->kind == PEG_CONTROL_PARAMETER)
        return (float)g_rand_double_range(random, control->minimum, control->maximum);
    return g_rand_boolean(random) ? 1 : 0;
}

// From a few controls moved to all of them. Every other pose takes the planter's pins.
static void random_pose(const trial *self, size_t number, float *pose) {
    const peg_model *model = self->models[0];
    double boldness = g_rand_double_range(self->random, 0.05, 1.2);
    for (size_t i = 0; i < self->info->control_count; i++) {
        const peg_control *control = peg_model_control(model, i);
        bool may_fail = g_str_equal(control->id, "glow/type") && control->key_count == 0;
        pose[i] = may_fail ? control->rest : random_value(self->random, control, boldness);
    }
    JS_EACH (pin, number % 2 == 0 ? self->planted->pins : NULL)
        pose[peg_model_find_control(model, js_key(pin))] =
            (float)json_object_get_double(js_value(pin));
}

static bool frames_differ(const trial *self, const peg_frame *const frames[2]) {
    size_t floats = self->info->vertex_count * self->info->dimensions;
    for (size_t i = 0; i < floats; i++) {
        if (frames[0]->vertices[i] != frames[1]->vertices[i])
            return true;
    }
    return memcmp((const void *)frames[0]->states, (const void *)frames[1]->states,
                  self->info->drawable_count * sizeof(peg_state)) != 0;
}

static bool pictures_differ(const trial *self, const peg_view *view) {
    peg_shot shot = {SIDE, SIDE, {90, 120, 150, 255}, *view};
    const peg_image *images[2];
    peg_error error;
    for (size_t i = 0; i < 2; i++)
        assert_ok(images[i] = peg_render(self->renderers[i], self->instances[i], &shot, &error),
                  error);
    return memcmp(images[0]->pixels, images[1]->pixels, (size_t)SIDE * SIDE * 4) != 0;
}

// A close view of the planter's drawable. False if the frame does not show it.
static bool close_up(const trial *self, const peg_frame *frame, peg_view *view) {
    for (size_t i = 0; self->planted->drawable && i < self->info->drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(self->models[0], i);
        if (!g_str_equal(drawable->id, self->planted->drawable) || !frame->states[i].visible)
            continue;
        float least[2] = {INFINITY, INFINITY};
        float most[2] = {-INFINITY, -INFINITY};
        for (size_t k = 0; k < 2 * drawable->vertex_count; k++) {
            least[k % 2] = fminf(least[k % 2], frame->vertices[2 * drawable->first_vertex + k]);
            most[k % 2] = fmaxf(most[k % 2], frame->vertices[2 * drawable->first_vertex + k]);
        }
        *view = (peg_view){{(least[0] + most[0]) / 2, (least[1] + most[1]) / 2},
                           (most[0] - least[0]) / 2,
                           (most[1] - least[1]) / 2};
        return view->half_width > 0 && view->half_height > 0;
    }
    return false;
}

static const char *compare_poses(const trial *self) {
    bool is_flat = self->info->dimensions == 2;
    g_autofree float *pose = g_new(float, self->info->control_count);
    size_t close_ups = 0;
    for (size_t number = 0; number < (is_flat ? FLAT_POSES : SOLID_POSES); number++) {
        peg_error error;
        const peg_frame *frames[2];
        random_pose(self, number, pose);
        for (size_t i = 0; i < 2; i++)
            assert_ok(frames[i] = peg_instance_pose(self->instances[i], pose, &error), error);
        if (frames_differ(self, frames))
            return "geometry or state";
        // Pictures of a flat model wait, since they cost the decoding of its textures.
        bool is_late = number >= FLAT_POSES / 2;
        peg_view view;
        if (is_flat && is_late && close_ups < FLAT_PICTURES && close_up(self, frames[0], &view) &&
            (close_ups++, pictures_differ(self, &view)))
            return "pixels";
        if (is_flat && number < FLAT_POSES - FLAT_PICTURES)
            continue;
        assert_ok(peg_model_fit_view(self->models[0], PEG_FIT_CANVAS, pose, 1, &view, &error),
                  error);
        if (pictures_differ(self, &view))
            return "pixels";
    }
    return NULL;
}

const char *oracle_compare(const peg_model *clean, const peg_model *faulty, const fault *planted,
                           GRand *random) {
    trial self = {.models = {clean, faulty},
                  .info = peg_model_get_info(clean),
                  .planted = planted,
                  .random = random};
    const peg_model_info *other = peg_model_get_info(faulty);
    if (other->control_count != self.info->control_count ||
        other->drawable_count != self.info->drawable_count ||
        other->vertex_count != self.info->vertex_count)
        return "geometry or state";
    if (!g_str_has_suffix(planted->file, ".moc3") && any_clip_differs(&self))
        return "a trace";
    for (size_t i = 0; i < 2; i++) {
        peg_error error;
        self.instances[i] = peg_instance_create(self.models[i], PEG_SIMD_AUTO, &error);
        self.renderers[i] = peg_renderer_create(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO, &error);
        assert_ok(self.instances[i] && self.renderers[i], error);
    }
    const char *difference = compare_poses(&self);
    for (size_t i = 0; i < 2; i++) {
        peg_instance_free(self.instances[i]);
        peg_renderer_free(self.renderers[i]);
    }
    return difference;
}
