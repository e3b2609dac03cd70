// The picture of every frame. The PNG is the truth: the stored digest of its pixels spares decoding
// it only while the file is byte for byte the one that was written.
#include "check/check.h"
#include "check/pixel_difference.h"
#include "store/blob.h"

#include <math.h>

typedef struct pixel_job {
    check *owner;
    toolkit *tools;
} pixel_job;

// Runs of frames let the renderer redraw only what moved; short cases are spread over the threads.
static size_t split_into_jobs(check *self, size_t frame_count) {
    self->frames_per_job = CLAMP(frame_count / 8, 1, 32);
    return (frame_count + self->frames_per_job - 1) / self->frames_per_job;
}

static bool plan_comparison(check *self, size_t *jobs, G_GNUC_UNUSED peg_error *error) {
    self->shot = settings_shot(&self->test->settings);
    peg_view *view = &self->shot.view;
    float *fields[] = {view->centre, view->centre + 1, view->centre + 2, &view->half_width,
                       &view->half_height};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        *fields[i] = (float)json_object_get_double(js_at(js_get(self->golden, "view"), i));
    *jobs = split_into_jobs(self, self->compared_count);
    return true;
}

static const peg_image *draw(pixel_job *job, const float *pose, const peg_frame *output,
                             const peg_shot *shot, peg_error *error) {
    check *self = job->owner;
    toolkit *tools = job->tools;
    if (!check_is_finite(self, pose, output, error))
        return NULL;
    const peg_image *image = peg_render(tools->renderer, tools->instance, shot, error);
    if (image && !pixels_are_blank(image, shot))
        findings_flag(&self->found, &self->has_content);
    for (size_t i = 0; i < self->found.drawable_count; i++) {
        if (!output->states[i].visible)
            continue;
        const peg_drawable *drawable = peg_model_drawable(self->subject->model, i);
        tools->drawables_seen[i] = true;
        for (size_t j = 0; j < drawable->mask_count; j++)
            tools->drawables_seen[drawable->masks[j]] = true;
    }
    return image;
}

static const json_object *stored_image(const check *self, size_t frame) {
    return js_at(js_get(self->golden, "images"), frame);
}

static bool decode_stored(const char *name, const peg_bytes *file, peg_image *image,
                          peg_error *error) {
    return peg_image_decode(file, name, image, NULL) ||
           blob_fail(name, "is not a whole PNG", error);
}

bool pixels_check_stored(const check *self, size_t frame, peg_bytes *file, peg_image *image,
                         peg_error *error) {
    const char *name = js_text(stored_image(self, frame), "file");
    bool intact = false;
    return blob_read(self->subject->golden_folder, name, file, &intact, error) &&
           decode_stored(name, file, image, error);
}

static void touch_drawables_under(check *self, const float *pose, const peg_frame *output,
                                  const pixel_difference *difference) {
    const subject *owner = self->subject;
    g_autofree float *points = g_new(float, 2 * owner->info->vertex_count + 1);
    peg_model_project(owner->model, pose, &self->shot, output->vertices, owner->info->vertex_count,
                      points);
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

static bool compare_frame(void *context, size_t frame, const peg_frame *output, peg_error *error) {
    pixel_job *job = context;
    check *self = job->owner;
    const float *pose = pose_at(self->poses, frame);
    const json_object *entry = stored_image(self, frame);
    const peg_image *actual = draw(job, pose, output, &self->shot, error);
    g_auto(peg_bytes) file = {0};
    bool intact = false;
    if (!actual ||
        !blob_read(self->subject->golden_folder, js_text(entry, "file"), &file, &intact, error))
        return false;
    bool as_recorded = js_has_digest(entry, "digest", pixels_digest(actual));
    if (intact && as_recorded)
        return true;

    g_auto(peg_image) golden = {0};
    if (!decode_stored(js_text(entry, "file"), &file, &golden, error))
        return false;
    size_t exceeding = (size_t)actual->width * (size_t)actual->height;
    if (golden.width == actual->width && golden.height == actual->height) {
        g_auto(pixel_difference) difference =
            pixels_compare(&golden, actual, self->tolerance.channel);
        exceeding = difference.exceeding;
        if ((double)exceeding <= self->tolerance.pixels) {
            if (difference.differing > 0)
                findings_flag(&self->found, &self->found.tolerated);
            return true;
        }
        touch_drawables_under(self, pose, output, &difference);
    }
    findings_fail_frame(&self->found, frame, (float)exceeding);
    if (as_recorded)
        findings_flag(&self->found, &self->found.golden_edited);
    return true;
}

static bool compare(check *self, size_t index, toolkit *tools, peg_error *error) {
    size_t first = index * self->frames_per_job;
    return check_each_frame(self, self->poses, first,
                            MIN(self->frames_per_job, self->compared_count - first), tools,
                            compare_frame, &(pixel_job){self, tools}, error);
}

static bool plan_recording(check *self, size_t *jobs, peg_error *error) {
    const pose_list *poses = &self->frames->poses;
    if (!case_shot(self->test->spec, &self->test->settings, self->subject->model, poses,
                   &self->fresh_shot, error))
        return false;
    const peg_view *view = &self->fresh_shot.view;
    float fields[] = {view->centre[0], view->centre[1], view->centre[2], view->half_width,
                      view->half_height};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        json_object_array_add(js_array_in(self->record, "view"), js_new_float(fields[i]));
    const char *version = self->subject->renderer_version;
    js_set_text(self->record, "renderer", *version ? version : NULL);
    for (size_t i = 0; i < poses->count; i++)
        js_append_object(js_array_in(self->record, "images"));
    *jobs = split_into_jobs(self, poses->count);
    return true;
}

static bool record_frame(void *context, size_t frame, const peg_frame *output, peg_error *error) {
    pixel_job *job = context;
    check *self = job->owner;
    const peg_image *image =
        draw(job, pose_at(&self->frames->poses, frame), output, &self->fresh_shot, error);
    g_auto(peg_bytes) file = {0};
    if (!image || !peg_image_encode_png(image, &file, error))
        return false;
    json_object *entry = js_at(js_get(self->record, "images"), frame);
    g_autofree char *stem =
        g_strdup_printf("%s.%zu.%s", self->test->name, frame, self->name + sizeof "pixels");
    bool ok = check_set_file(
        entry, blob_write(self->subject->staged_folder, stem, "png", file.data, file.size, error));
    js_set(entry, "digest", js_new_digest(pixels_digest(image)));
    return ok;
}

static bool record(check *self, size_t index, toolkit *tools, peg_error *error) {
    const pose_list *poses = &self->frames->poses;
    size_t first = index * self->frames_per_job;
    return check_each_frame(self, poses, first, MIN(self->frames_per_job, poses->count - first),
                            tools, record_frame, &(pixel_job){self, tools}, error);
}

const check_type pixels_check = {.flag = CHECK_PIXELS,
                                 .name = "pixels",
                                 .has_frames = true,
                                 .needs_textures = true,
                                 .plan_comparison = plan_comparison,
                                 .compare = compare,
                                 .plan_recording = plan_recording,
                                 .record = record};
