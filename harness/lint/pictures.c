#include "check/pixel_difference.h"
#include "lint/inspection.h"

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

static bool look_for_content(inspection *self, peg_renderer *renderer, const test_case *test,
                             peg_error *error) {
    g_auto(case_frames) frames = {0};
    peg_shot shot;
    if (!case_frames_make(test, self->model, &frames, error) ||
        !case_shot(test->spec, &test->settings, self->model, &frames.poses, &shot, error))
        return false;
    for (size_t i = 0; i < frames.poses.count; i++) {
        const peg_image *image = peg_instance_pose(self->instance, pose_at(&frames.poses, i), error)
                                     ? peg_render(renderer, self->instance, &shot, error)
                                     : NULL;
        if (!image || !pixels_are_blank(image, &shot))
            return image != NULL;
    }
    finding_add(self->found, FINDING_BLANK_FRAMES, "every frame of the case \"%s\" is blank",
                test->name);
    return true;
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
    for (guint i = 0; cases && i < cases->len; i++) {
        const test_case *test = cases->pdata[i];
        if (!test->skip.kind && test->settings.checks & CHECK_PIXELS &&
            !look_for_content(self, renderer, test, &error))
            inspection_add_error(self, FINDING_NOT_CHECKED, &error);
    }
}
