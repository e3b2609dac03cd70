#include "check/pixel_difference.h"
#include "lint/inspection.h"
#include "plan/settle.h"

#include <math.h>

enum { PORTRAIT_SIDE = 240 };

// The loader has warned of those that are missing.
static bool decode_textures(inspection *self) {
    bool all_decoded = true;
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; (texture = peg_model_texture(self->model, i)); i++) {
        peg_error error;
        if (!texture->used || peg_model_decode_texture(self->model, i, &error))
            continue;
        all_decoded = false;
        if (error.code != PEG_ERROR_MISSING)
            inspection_add_error(self, FINDING_TEXTURE_UNREADABLE, &error);
    }
    return all_decoded;
}

// Meshes have a margin around their art, so one that just crosses the edge loses nothing.
static void look_for_cropping(inspection *self, const float *pose, const peg_frame *frame,
                              const peg_shot *shot) {
    const float margin = 0.02F;
    size_t dimensions = peg_model_get_info(self->model)->dimensions;
    const peg_drawable *mesh = NULL;
    for (size_t i = 0; (mesh = peg_model_drawable(self->model, i)); i++) {
        if (!frame->states[i].visible || mesh->index_count == 0 || mesh->is_hit_area)
            continue;
        g_autofree float *places = g_new(float, 2 * mesh->vertex_count);
        peg_model_project(self->model, pose, shot,
                          frame->vertices + mesh->first_vertex * dimensions, mesh->vertex_count,
                          places);
        float beyond = 0;
        for (size_t k = 0; k < 2 * mesh->vertex_count; k++) {
            float share = places[k] / (float)(k % 2 ? shot->height : shot->width);
            beyond = fmaxf(beyond, fmaxf(-share, share - 1));
        }
        if (beyond > margin && isfinite(beyond))
            finding_add(
                self->found, FINDING_CROPPED,
                "the goldens' pictures cut off %s, which at rest reaches %.0f%% of their size "
                "past the edge",
                mesh->id, (double)(100 * beyond));
    }
}

static bool look_for_content(inspection *self, peg_renderer *renderer, const test_case *test,
                             peg_error *error) {
    g_auto(case_frames) frames = {0};
    peg_shot shot;
    if (!case_frames_make(test, self->model, &frames, error) ||
        !case_shot(test->spec, &test->settings, self->model, &frames.poses, &shot, error))
        return false;
    for (size_t i = 0; i < frames.poses.count; i++) {
        const peg_frame *frame =
            peg_instance_pose(self->instance, pose_at(&frames.poses, i), error);
        if (frame && i == 0 && g_str_equal(test->name, case_words[CASE_REST]) &&
            test->settings.fit == FIT_CANVAS && !test->spec->has_view &&
            peg_model_get_info(self->model)->dimensions == 2)
            look_for_cropping(self, frames.poses.values, frame, &shot);
        const peg_image *image = frame ? peg_render(renderer, self->instance, &shot, error) : NULL;
        if (!image || !pixels_are_blank(image, &shot))
            return image != NULL;
    }
    finding_add(self->found, FINDING_BLANK_FRAMES, "every frame of the case \"%s\" is blank",
                test->name);
    return true;
}

// Whatever keeps it from being drawn is a finding already.
static void draw_portrait(inspection *self, peg_renderer *renderer) {
    peg_shot shot = {.width = PORTRAIT_SIDE, .height = PORTRAIT_SIDE};
    g_auto(peg_poses) rest = {0};
    bool is_posed =
        peg_model_create_poses(self->model, 1, NULL, &rest, NULL) &&
        peg_model_fit_view(self->model, PEG_FIT_CONTENT, rest.values, 1, &shot.view, NULL) &&
        peg_instance_pose(self->instance, rest.values, NULL);
    const peg_image *image = is_posed ? peg_render(renderer, self->instance, &shot, NULL) : NULL;
    if (image)
        peg_image_encode_png(image, self->portrait, NULL);
}

static void look_for_idle_axes(inspection *self, const test_case *test) {
    g_autoptr(GPtrArray) sentences = case_idle_axes(test, self->model);
    for (guint i = 0; i < sentences->len; i++)
        finding_add(self->found, FINDING_IDLE_SWEEP, "%s", (char *)sentences->pdata[i]);
}

void inspect_pictures(inspection *self) {
    if (!peg_model_get_info(self->model)->has_pixels || !decode_textures(self))
        return;
    peg_error error;
    g_autoptr(peg_renderer) renderer = peg_renderer_create(PEG_RENDERER_NATIVE, self->simd, &error);
    g_autoptr(GPtrArray) cases =
        renderer ? cases_list(self->plan, self->planned, self->model, NULL, &error) : NULL;
    if (!cases)
        inspection_add_error(self, FINDING_NOT_CHECKED, &error);
    if (renderer && self->portrait)
        draw_portrait(self, renderer);
    for (guint i = 0; cases && i < cases->len; i++) {
        const test_case *test = cases->pdata[i];
        look_for_idle_axes(self, test);
        if (!test->skip.kind && test->settings.checks & CHECK_PIXELS &&
            !look_for_content(self, renderer, test, &error))
            inspection_add_error(self, FINDING_NOT_CHECKED, &error);
    }
}
