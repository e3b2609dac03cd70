#include "preview/preview.h"

#include "check/pixel_difference.h"
#include "common/digest.h"
#include "common/files.h"
#include "preview/focus.h"
#include "preview/outline.h"

enum { MAX_PREVIEWS = 3, MAX_OUTLINES = 4 };

typedef struct preview_job {
    checked_case *owner;
    const check *pixels, *vertices; // either may be NULL
    const check *shown;             // whose frames are previewed
    const preview_folder *folder;
    worker *tools;
} preview_job;

static bool has_failed_frame(const check *self) {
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
    if (has_failed_frame(pixels))
        return pixels;
    if (has_failed_frame(vertices))
        return vertices;
    return texels && texels->found.differs ? texels : NULL;
}

bool previews_wanted(const checked_case *shown) {
    return check_to_show(shown) != NULL;
}

// Returns the path of a new file, and sets `link` to it.
static char *name_file(const preview_job *job, size_t frame, const char *ending, char **link) {
    const char *case_name = job->owner->test->name;
    g_autofree char *stem = safe_name(case_name);
    g_autofree char *name = g_strdup_printf(
        "%s-%.6s.%zu.%s", stem, digest_spelling(fold_text(0, case_name)).text, frame, ending);
    *link = g_strconcat(job->folder->link, "/", name, NULL);
    return g_build_filename(job->folder->path, name, NULL);
}

static bool add_picture(const preview_job *job, size_t frame, const char *ending, char **link,
                        const peg_image *image, peg_error *error) {
    g_autofree char *path = name_file(job, frame, ending, link);
    return write_png(path, image, error);
}

static bool add_comparison(const preview_job *job, result_preview *added, const peg_image *actual,
                           peg_error *error) {
    const check *pixels = job->pixels;
    g_auto(peg_bytes) file = {0};
    g_auto(peg_image) golden = {0};
    g_auto(peg_image) difference = {0};
    if (!pixels->type->stored_picture(pixels, added->frame, &file, &golden, error))
        return false;
    added->pixels = (size_t)pixels->found.frame_amounts[added->frame];
    g_autofree char *path = name_file(job, added->frame, "golden.png", &added->golden);
    if (!write_file(path, file.data, file.size, error))
        return false;
    if (golden.width != actual->width || golden.height != actual->height)
        return true;
    focus_on_pixels(&added->focus, &golden, actual, pixels->tolerance.channel);
    return pixels_draw_difference(&golden, actual, pixels->tolerance.channel, &difference, error) &&
           add_picture(job, added->frame, "diff.png", &added->diff, &difference, error);
}

// The first cause's outline is the preview's own; those of the next few go under `outlines`.
static bool add_outlines(const preview_job *job, result_preview *added, const float *pose,
                         const peg_shot *shot, const peg_frame *output, peg_error *error) {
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
        preview_outline outline = {.object = g_strdup(marked->object ? marked->object : "")};
        focus_on_drawables(&outline.focus, model, pose, shot, marked->drawables, output->vertices);
        g_autofree char *ending = g_strdup_printf("outline.%zu.svg", i);
        g_autofree char *path = name_file(job, frame, ending, &outline.file);
        if (i > 0) {
            *preview_add_outline(added) = outline;
        } else {
            added->outline = outline.file;
            added->object = outline.object;
            added->focus = outline.focus;
        }
        g_autofree char *svg =
            outline_svg(model, pose, shot, marked->drawables, before, output->vertices);
        if (!write_file(path, svg, strlen(svg), error))
            return false;
    }
    return true;
}

static bool add_preview(const preview_job *job, const pose_list *poses, size_t frame,
                        peg_error *error) {
    const check *shown = job->shown;
    const peg_model *model = shown->model->model;
    pose_list one = {pose_at(poses, frame), 1, poses->width};
    peg_shot shot;
    settings framing = shown->test->settings;
    framing.fit = PEG_FIT_CONTENT;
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
    if (!add_outlines(job, added, one.values, &shot, output, error))
        return false;
    const peg_image *actual = peg_render(job->tools->renderer, job->tools->instance, &shot, error);
    return actual && add_picture(job, frame, "actual.png", &added->actual, actual, error) &&
           (shown != job->pixels || add_comparison(job, added, actual, error));
}

// The frame of the first cause, then those that differ most.
static size_t choose_frames(const preview_job *job, size_t frames[MAX_PREVIEWS]) {
    const check *shown = job->shown;
    g_autofree float *amounts =
        g_memdup2(shown->found.frame_amounts, (shown->compared_count + 1) * sizeof(float));
    const result_cause *first = cause_list_at(job->owner->causes, 0);
    size_t blamed = first ? first->frame : 0;
    if (blamed < shown->compared_count && amounts[blamed] > 0)
        amounts[blamed] = G_MAXFLOAT;
    size_t count = 0;
    for (; count < (shown == job->pixels ? MAX_PREVIEWS : 1); count++) {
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
        g_auto(pose_list) rest = {0};
        return pose_list_create(job->shown->model->model, 1, NULL, &rest, error) &&
               add_preview(job, &rest, 0, error);
    }
    size_t frames[MAX_PREVIEWS];
    size_t count = choose_frames(job, frames);
    for (size_t i = 0; i < count; i++) {
        if (!add_preview(job, job->shown->poses, frames[i], error))
            return false;
    }
    return true;
}

bool previews_add(checked_case *shown, const preview_folder *folder, worker *tools,
                  peg_error *error) {
    preview_job job = {shown,
                       checked_case_find(shown, SEES_PIXELS),
                       checked_case_find(shown, SEES_VERTICES),
                       check_to_show(shown),
                       folder,
                       tools};
    return !job.shown || add_all(&job, error) || error->code != ERROR_OUTPUT;
}
