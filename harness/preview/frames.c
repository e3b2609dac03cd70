#include "preview/frames.h"

#include "check/pixel_difference.h"
#include "preview/focus.h"
#include "preview/outline.h"
#include "store/blob.h"

enum { MAX_OUTLINES = 4 };

typedef struct preview_job {
    checked_case *owner;
    const check *pixels, *vertices; // either may be NULL
    const check *shown;             // whose frames are previewed
    const preview_folder *folder;
    worker *tools;
    size_t allowance;
} preview_job;

bool check_has_failed_frame(const check *self) {
    for (size_t i = 0; self && self->found.differs && i < self->compared_count; i++) {
        if (self->found.frame_amounts[i] > 0)
            return true;
    }
    return false;
}

static const check *check_to_show(const checked_case *owner) {
    const check *pixels = checked_case_find(owner, SEES_PIXELS);
    const check *vertices = checked_case_find(owner, SEES_VERTICES);
    const check *texels = checked_case_find(owner, SEES_TEXELS);
    if (check_has_failed_frame(pixels))
        return pixels;
    if (check_has_failed_frame(vertices))
        return vertices;
    return texels && texels->found.differs ? texels : NULL;
}

bool frames_can_show(const checked_case *shown) {
    return check_to_show(shown) != NULL;
}

// The picture that the case staged for a frame, if that is the one that it compared.
static bool read_staged(const check *pixels, size_t frame, peg_bytes *file) {
    const golden_record *staged = pixels->record;
    const peg_poses *poses = &pixels->frames->poses;
    const float *view = pixels->golden->view.centre;
    return staged && frame < MIN(poses->count, staged->images->len) &&
           staged->view.centre[0] == view[0] && staged->view.centre[1] == view[1] &&
           staged->view.centre[2] == view[2] &&
           staged->view.half_width == pixels->golden->view.half_width &&
           staged->view.half_height == pixels->golden->view.half_height &&
           memcmp(pose_at(poses, frame), pose_at(pixels->poses, frame),
                  poses->width * sizeof(float)) == 0 &&
           blob_read(pixels->model->staged_folder, stored_file_at(staged->images, frame).name, file,
                     NULL, NULL);
}

static bool add_actual(const preview_job *job, const preview_files *files, result_preview *added,
                       const peg_image *actual, peg_error *error) {
    g_auto(peg_bytes) file = {0};
    if (job->shown == job->pixels && read_staged(job->pixels, added->frame, &file))
        return preview_write(files, "actual.png", file.data, file.size, &added->actual, error);
    return preview_write_picture(files, "actual.png", actual, &added->actual, error);
}

static bool add_comparison(const preview_job *job, const preview_files *files,
                           result_preview *added, const peg_image *actual, peg_error *error) {
    const check *pixels = job->pixels;
    g_auto(peg_bytes) file = {0};
    g_auto(peg_image) golden = {0};
    g_auto(peg_image) difference = {0};
    if (!pixels->type->stored_picture(pixels, added->frame, &file, &golden, error))
        return false;
    added->pixels = (size_t)pixels->found.frame_amounts[added->frame];
    if (!preview_write(files, "golden.png", file.data, file.size, &added->golden, error))
        return false;
    if (golden.width != actual->width || golden.height != actual->height)
        return true;
    focus_on_pixels(&added->focus, &golden, actual, pixels->tolerance.channel);
    return pixels_draw_difference(&golden, actual, pixels->tolerance.channel, &difference, error) &&
           preview_write_picture(files, "diff.png", &difference, &added->diff, error);
}

static char *outline_cause(const peg_model *model, const float *pose, const peg_shot *shot,
                           const GPtrArray *ids, const float *before, const float *after) {
    outline drawn = outline_begin(model, pose, shot);
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        if (g_ptr_array_find_with_equal_func((GPtrArray *)ids, drawable->id, g_str_equal, NULL))
            outline_add_drawable(&drawn, i, before, after);
    }
    return outline_finish(&drawn, NULL);
}

// The first cause's outline is the preview's own; those of the next few go under `outlines`.
static bool add_outlines(const preview_job *job, const preview_files *files, result_preview *added,
                         const float *pose, const peg_shot *shot, const peg_frame *output,
                         peg_error *error) {
    const peg_model *model = job->owner->model->model;
    size_t frame = added->frame;
    const check *vertices = job->vertices;
    bool same_pose =
        vertices && frame < vertices->compared_count &&
        memcmp(pose, pose_at(vertices->poses, frame), vertices->poses->width * sizeof(float)) == 0;
    g_autofree float *before =
        same_pose ? vertices->type->stored_vertices(vertices, frame, NULL) : NULL;
    added->shows_moves = before != NULL;
    const result_cause *marked = NULL;
    for (size_t i = 0, drawn = 0;
         drawn < MAX_OUTLINES && (marked = cause_list_at(job->owner->causes, i)); i++) {
        if (marked->drawables->len == 0)
            continue;
        drawn++;
        g_autofree char *ending = g_strdup_printf("outline.%zu.svg", i);
        g_autofree char *svg =
            outline_cause(model, pose, shot, marked->drawables, before, output->vertices);
        preview_outline entry = {0};
        if (!preview_write(files, ending, svg, strlen(svg), &entry.file, error))
            return false;
        entry.object = g_strdup(marked->object ? marked->object : "");
        focus_on_drawables(&entry.focus, model, pose, shot, marked->drawables, output->vertices);
        if (i > 0) {
            *preview_add_outline(added) = entry;
        } else {
            added->outline = entry.file;
            added->object = entry.object;
            added->focus = entry.focus;
        }
    }
    return true;
}

static bool add_preview(const preview_job *job, const peg_poses *poses, size_t frame,
                        peg_error *error) {
    const check *shown = job->shown;
    const peg_model *model = shown->model->model;
    peg_poses one = {pose_at(poses, frame), 1, poses->width};
    peg_shot shot;
    settings framing = shown->test->settings;
    framing.fit = FIT_CONTENT;
    if (shown == job->pixels)
        shot = shown->type->stored_shot(shown);
    else if (!case_shot(shown->test->spec, &framing, model, &one, &shot, error))
        return false;
    const peg_frame *output = peg_instance_pose(job->tools->instance, one.values, error);
    if (!output)
        return false;
    result_preview *added = preview_list_add(job->owner->previews, frame);
    added->pose = named_pose_of(model, one.values);
    added->width = shot.width;
    added->height = shot.height;
    g_auto(preview_files) files = preview_files_named(job->folder, shown->test->name, frame);
    if (!add_outlines(job, &files, added, one.values, &shot, output, error))
        return false;
    const peg_image *actual = peg_render(job->tools->renderer, job->tools->instance, &shot, error);
    return actual && add_actual(job, &files, added, actual, error) &&
           (shown != job->pixels || add_comparison(job, &files, added, actual, error));
}

// The frame of the first cause, then those that differ most.
static size_t choose_frames(const preview_job *job, size_t frames[MAX_FRAMES_OF_A_CASE]) {
    const check *shown = job->shown;
    g_autofree float *amounts =
        g_memdup2(shown->found.frame_amounts, (shown->compared_count + 1) * sizeof(float));
    const result_cause *first = cause_list_at(job->owner->causes, 0);
    size_t blamed = first ? first->frame : 0;
    if (blamed < shown->compared_count && amounts[blamed] > 0)
        amounts[blamed] = G_MAXFLOAT;
    size_t count = 0;
    for (; count < (shown == job->pixels ? job->allowance : 1); count++) {
        evidence worst = {0};
        for (size_t i = 0; i < shown->compared_count; i++)
            evidence_keep_larger(&worst, (evidence){amounts[i], i});
        if (worst.amount == 0)
            break;
        frames[count] = worst.frame;
        amounts[worst.frame] = 0;
    }
    return count;
}

static bool add_all(const preview_job *job, peg_error *error) {
    if (!check_needs(job->shown, NEEDS_FRAMES)) {
        g_auto(peg_poses) rest = {0};
        return peg_model_create_poses(job->shown->model->model, 1, NULL, &rest, error) &&
               add_preview(job, &rest, 0, error);
    }
    size_t frames[MAX_FRAMES_OF_A_CASE];
    size_t count = choose_frames(job, frames);
    for (size_t i = 0; i < count; i++) {
        if (!add_preview(job, job->shown->poses, frames[i], error))
            return false;
    }
    return true;
}

static preview_job job_of(checked_case *shown, const preview_folder *folder, worker *tools,
                          size_t allowance) {
    return (preview_job){shown,
                         checked_case_find(shown, SEES_PIXELS),
                         checked_case_find(shown, SEES_VERTICES),
                         check_to_show(shown),
                         folder,
                         tools,
                         allowance};
}

bool frames_draw(checked_case *shown, size_t allowance, const preview_folder *folder, worker *tools,
                 peg_error *error) {
    preview_job job = job_of(shown, folder, tools, allowance);
    return !job.shown || add_all(&job, error);
}

bool frames_copy(checked_case *shown, const preview_folder *folder, peg_error *error) {
    preview_job job = job_of(shown, folder, NULL, 1);
    const check *pixels = job.pixels;
    size_t frames[MAX_FRAMES_OF_A_CASE];
    if (!pixels || job.shown != pixels || choose_frames(&job, frames) == 0)
        return true;
    g_auto(peg_bytes) golden = {0};
    g_auto(peg_bytes) actual = {0};
    if (!read_staged(pixels, frames[0], &actual) ||
        !blob_read(shown->model->golden_folder,
                   stored_file_at(pixels->golden->images, frames[0]).name, &golden, NULL, NULL))
        return true;
    result_preview *added = preview_list_add(shown->previews, frames[0]);
    added->pose = named_pose_of(shown->model->model, pose_at(pixels->poses, frames[0]));
    added->width = shown->test->settings.width;
    added->height = shown->test->settings.height;
    added->pixels = (size_t)pixels->found.frame_amounts[frames[0]];
    g_auto(preview_files) files = preview_files_named(folder, shown->test->name, frames[0]);
    return preview_write(&files, "golden.png", golden.data, golden.size, &added->golden, error) &&
           preview_write(&files, "actual.png", actual.data, actual.size, &added->actual, error);
}
