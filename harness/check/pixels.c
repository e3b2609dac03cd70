// The picture of every frame. The PNG is the truth: the stored digest of its pixels spares decoding
// it only while the file is byte for byte the one that was written.
#include "check/check.h"
#include "check/pixel_difference.h"
#include "picture/framing.h"
#include "store/blob.h"

#include <math.h>

typedef struct pixel_state {
    size_t frames_per_job;
    peg_shot golden_shot, fresh_shot;
    atomic_bool has_content; // some frame was not blank
    bool fell_back;          // to a fresh shot of the content
} pixel_state;

typedef struct pixel_job {
    check *owner;
    worker *tools;
} pixel_job;

static pixel_state *state_of(const check *self) {
    return self->state;
}

static void spell_settings(const check *self, GString *text) {
    const case_spec *spec = self->test->spec;
    const settings *chosen = &self->test->settings;
    g_string_append_printf(text, " size=%dx%d background=%s", chosen->width, chosen->height,
                           background_spelling(chosen->background).text);
    const float *centre = spec->view.centre;
    g_autofree char *fit = settings_spell_fit(chosen);
    if (spec->has_view)
        g_string_append_printf(text, " view=%s,%s,%s,%s", format_float(centre[0]).text,
                               format_float(centre[1]).text, format_float(centre[2]).text,
                               format_float(spec->view.half_height).text);
    else if (chosen->fit != FIT_CANVAS)
        g_string_append_printf(text, " %s", fit);
}

// Runs of frames let the renderer redraw only what moved; short cases are spread over the threads.
static size_t split_into_jobs(const check *self, size_t frame_count) {
    size_t each = state_of(self)->frames_per_job = CLAMP(frame_count / 8, 1, 32);
    return (frame_count + each - 1) / each;
}

static bool run_job(check *self, const peg_poses *poses, size_t frame_count, size_t job,
                    worker *tools, frame_handler *handle, peg_error *error) {
    size_t each = state_of(self)->frames_per_job;
    return worker_each_frame(tools, poses, job * each, MIN(each, frame_count - job * each), handle,
                             &(pixel_job){self, tools}, error);
}

static peg_shot golden_shot(const check *self) {
    peg_shot shot = settings_shot(&self->test->settings);
    shot.view = self->golden->view;
    return shot;
}

static bool plan_comparison(check *self, size_t *jobs, G_GNUC_UNUSED peg_error *error) {
    state_of(self)->golden_shot = golden_shot(self);
    *jobs = split_into_jobs(self, self->compared_count);
    return true;
}

static const peg_image *draw(pixel_job *job, const float *pose, const peg_frame *output,
                             const peg_shot *shot, peg_error *error) {
    check *self = job->owner;
    worker *tools = job->tools;
    if (!frame_check_finite(self->model->model, pose, output, error))
        return NULL;
    const peg_image *image = peg_render(tools->renderer, tools->instance, shot, error);
    if (image && !pixels_are_blank(image, shot))
        state_of(self)->has_content = true;
    for (size_t i = 0; i < self->found.drawable_count; i++) {
        if (!output->states[i].visible)
            continue;
        const peg_drawable *drawable = peg_model_drawable(self->model->model, i);
        tools->drawables_seen[i] = true;
        for (size_t j = 0; j < drawable->mask_count; j++)
            tools->drawables_seen[drawable->masks[j]] = true;
    }
    return image;
}

static bool decode_stored(const char *name, const peg_bytes *file, peg_image *image,
                          peg_error *error) {
    return peg_image_decode(file, name, image, NULL) ||
           blob_fail(name, "is not a whole PNG", error);
}

static bool stored_picture(const check *self, size_t frame, peg_bytes *file, peg_image *image,
                           peg_error *error) {
    const char *name = stored_file_at(self->golden->images, frame).name;
    bool intact = false;
    return blob_read(self->model->golden_folder, name, file, &intact, error) &&
           decode_stored(name, file, image, error);
}

static void touch_drawables_under(check *self, const float *pose, const peg_frame *output,
                                  const pixel_difference *difference) {
    const model_under_test *owner = self->model;
    g_autofree float *points = g_new(float, 2 * owner->info->vertex_count + 1);
    peg_model_project(owner->model, pose, &state_of(self)->golden_shot, output->vertices,
                      owner->info->vertex_count, points);
    for (size_t i = 0; i < owner->info->drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(owner->model, i);
        float least[2] = {INFINITY, INFINITY};
        float most[2] = {-INFINITY, -INFINITY};
        for (size_t j = 0; j < 2 * drawable->vertex_count; j++) {
            least[j % 2] = fminf(least[j % 2], points[2 * drawable->first_vertex + j]);
            most[j % 2] = fmaxf(most[j % 2], points[2 * drawable->first_vertex + j]);
        }
        bool may_lie_anywhere = drawable->is_layer || (drawable->uvs_move && !drawable->uvs);
        if (may_lie_anywhere || pixel_difference_meets(difference, least, most))
            findings_touch(&self->found, i);
    }
}

// A share is of what the golden draws, so that a fault cannot widen its own allowance.
static double pixels_allowed(const check *self, const peg_image *golden) {
    const tolerance *allowed = &self->tolerance;
    if (allowed->percent == 0)
        return allowed->pixels;
    return allowed->percent * (double)pixels_count_drawn(golden, &state_of(self)->golden_shot) /
           100;
}

static bool compare_frame(void *context, size_t frame, const peg_frame *output, peg_error *error) {
    pixel_job *job = context;
    check *self = job->owner;
    const float *pose = pose_at(self->poses, frame);
    stored_file stored = stored_file_at(self->golden->images, frame);
    const peg_image *actual = draw(job, pose, output, &state_of(self)->golden_shot, error);
    g_auto(peg_bytes) file = {0};
    bool intact = false;
    if (!actual || !blob_read(self->model->golden_folder, stored.name, &file, &intact, error))
        return false;
    bool as_recorded = stored.digest == pixels_digest(actual);
    if (intact && as_recorded)
        return true;

    g_auto(peg_image) golden = {0};
    if (!decode_stored(stored.name, &file, &golden, error))
        return false;
    size_t exceeding = (size_t)actual->width * (size_t)actual->height;
    if (golden.width == actual->width && golden.height == actual->height) {
        g_auto(pixel_difference) difference =
            pixels_compare(&golden, actual, self->tolerance.channel);
        exceeding = difference.exceeding;
        if ((double)exceeding <= pixels_allowed(self, &golden)) {
            if (difference.differing > 0)
                self->found.tolerated = true;
            return true;
        }
        touch_drawables_under(self, pose, output, &difference);
    }
    findings_fail_frame(&self->found, frame, (float)exceeding);
    if (as_recorded)
        self->found.golden_edited = true;
    return true;
}

static bool compare(check *self, size_t job, worker *tools, peg_error *error) {
    return run_job(self, self->poses, self->compared_count, job, tools, compare_frame, error);
}

static bool plan_recording(check *self, size_t *jobs, peg_error *error) {
    const peg_poses *poses = &self->frames->poses;
    peg_shot *shot = &state_of(self)->fresh_shot;
    if (!case_aim(self->test->spec, &self->test->settings, self->model->model, poses, shot,
                  &state_of(self)->fell_back, error))
        return false;
    const char *version = self->model->renderer_version;
    self->record->has_view = true;
    self->record->view = shot->view;
    self->record->renderer = *version ? g_strdup(version) : NULL;
    g_array_set_size(self->record->images, (guint)poses->count);
    *jobs = split_into_jobs(self, poses->count);
    return true;
}

// A frame that is as it was keeps its file, which spares encoding it.
static bool encode_frame(const check *self, size_t frame, const peg_image *image, uint64_t digest,
                         peg_bytes *file, peg_error *error) {
    stored_file old = self->golden ? stored_file_at(self->golden->images, frame) : (stored_file){0};
    return (old.name && old.digest == digest &&
            blob_read(self->model->golden_folder, old.name, file, NULL, NULL)) ||
           peg_image_encode_png(image, file, error);
}

static bool record_frame(void *context, size_t frame, const peg_frame *output, peg_error *error) {
    pixel_job *job = context;
    check *self = job->owner;
    const peg_image *image =
        draw(job, pose_at(&self->frames->poses, frame), output, &state_of(self)->fresh_shot, error);
    g_auto(peg_bytes) file = {0};
    uint64_t digest = image ? pixels_digest(image) : 0;
    if (!image || !encode_frame(self, frame, image, digest, &file, error))
        return false;
    g_autofree char *stem =
        g_strdup_printf("%s.%zu.%s", self->test->name, frame, strchr(self->name, '/') + 1);
    char *name = blob_write(self->model->staged_folder, stem, "png", file.data, file.size, error);
    g_array_index(self->record->images, stored_file, frame) = (stored_file){name, digest};
    return name != NULL;
}

static bool record(check *self, size_t job, worker *tools, peg_error *error) {
    const peg_poses *poses = &self->frames->poses;
    return run_job(self, poses, poses->count, job, tools, record_frame, error);
}

static void warn(const check *self, result_row *row) {
    if (!state_of(self)->has_content)
        result_row_warn(row, "blank-frames", "every frame is blank, so its pixels prove nothing");
    frame_fit fit = (frame_fit)self->test->settings.fit;
    if (state_of(self)->fell_back)
        result_row_warn(row, framing_notice_id(fit), framing_notice(fit));
}

const check_type pixels_check = {.name = "pixels",
                                 .flag = CHECK_PIXELS,
                                 .needs = NEEDS_FRAMES | NEEDS_TEXTURES | NEEDS_RENDERER,
                                 .sees = SEES_PIXELS,
                                 .state_size = sizeof(pixel_state),
                                 .spell_settings = spell_settings,
                                 .plan_comparison = plan_comparison,
                                 .compare = compare,
                                 .plan_recording = plan_recording,
                                 .record = record,
                                 .warn = warn,
                                 .stored_shot = golden_shot,
                                 .stored_picture = stored_picture};
