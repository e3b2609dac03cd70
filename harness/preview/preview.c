#include "preview/preview.h"

#include "check/pixel_difference.h"
#include "common/digest.h"
#include "common/files.h"
#include "preview/focus.h"
#include "preview/outline.h"

enum { MAX_PREVIEWS = 3, MAX_OUTLINES = 4 };

typedef struct preview_job {
    const check *pixels, *vertices; // either may be NULL
    const check *shown;             // whose frames are previewed
    toolkit *tools;
    json_object *row;
} preview_job;

static const check *find_check(const check *checks, size_t count, const check_type *type) {
    for (size_t i = 0; i < count; i++) {
        if (checks[i].type == type && checks[i].golden)
            return &checks[i];
    }
    return NULL;
}

static bool has_failed_frame(const check *self) {
    for (size_t i = 0; self && self->found.differs && i < self->compared_count; i++) {
        if (self->found.frame_amounts[i] > 0)
            return true;
    }
    return false;
}

static const check *check_to_show(const check *checks, size_t count) {
    const check *pixels = find_check(checks, count, &pixels_check);
    const check *vertices = find_check(checks, count, &vertices_check);
    const check *texels = find_check(checks, count, &texels_check);
    if (has_failed_frame(pixels))
        return pixels;
    if (has_failed_frame(vertices))
        return vertices;
    return texels && texels->found.differs ? texels : NULL;
}

bool previews_wanted(const check *checks, size_t count) {
    return check_to_show(checks, count) != NULL;
}

// Returns the path of a new file, and links it from the preview.
static char *link_file(const preview_job *job, json_object *preview, const char *role,
                       const char *extension) {
    const subject *owner = job->shown->subject;
    const char *case_name = job->shown->test->name;
    g_autofree char *stem = safe_name(case_name);
    g_autofree char *name =
        g_strdup_printf("%s-%.6s.%zu.%s.%s", stem, digest_spelling(fold_text(0, case_name)).text,
                        js_count(preview, "frame"), role, extension);
    js_set_printf(preview, role, "%s/%s", owner->preview_link, name);
    return g_build_filename(owner->preview_folder, name, NULL);
}

static bool add_picture(const preview_job *job, json_object *preview, const char *role,
                        const peg_image *image, peg_error *error) {
    g_autofree char *path = link_file(job, preview, role, "png");
    return write_png(path, image, error);
}

static bool add_comparison(const preview_job *job, json_object *preview, size_t frame,
                           const peg_image *actual, peg_error *error) {
    g_auto(peg_bytes) file = {0};
    g_auto(peg_image) golden = {0};
    g_auto(peg_image) difference = {0};
    if (!pixels_check_stored(job->pixels, frame, &file, &golden, error))
        return false;
    js_set_count(preview, "pixels", (size_t)job->pixels->found.frame_amounts[frame]);
    g_autofree char *path = link_file(job, preview, "golden", "png");
    if (!write_file(path, file.data, file.size, error))
        return false;
    if (golden.width != actual->width || golden.height != actual->height)
        return true;
    focus_on_pixels(preview, &golden, actual, job->pixels->tolerance.channel);
    return pixels_draw_difference(&golden, actual, job->pixels->tolerance.channel, &difference,
                                  error) &&
           add_picture(job, preview, "diff", &difference, error);
}

// The first cause's outline is the preview's own; those of the next few go under "outlines".
static bool add_outlines(const preview_job *job, json_object *preview, const float *pose,
                         const peg_shot *shot, const peg_frame *output, peg_error *error) {
    const peg_model *model = job->shown->subject->model;
    size_t frame = js_count(preview, "frame");
    const check *vertices = job->vertices;
    bool same_pose =
        vertices && frame < vertices->compared_count &&
        memcmp(pose, pose_at(vertices->poses, frame), vertices->poses->width * sizeof(float)) == 0;
    g_autofree float *before = same_pose ? vertices_check_stored(vertices, frame, NULL) : NULL;
    js_set_flag(preview, "shows_moves", before != NULL);
    const json_object *causes = js_get(job->row, "causes");
    for (size_t i = 0, drawn = 0; i < js_length(causes) && drawn < MAX_OUTLINES; i++) {
        const json_object *cause = js_at(causes, i);
        const json_object *ids = js_get(cause, "drawables");
        if (js_length(ids) == 0)
            continue;
        drawn++;
        json_object *holder = i == 0 ? preview : js_append_object(js_array_in(preview, "outlines"));
        js_set_count(holder, "frame", frame);
        js_set_text(holder, "object", js_text(cause, "object"));
        focus_on_drawables(holder, model, pose, shot, ids, output->vertices);
        g_autofree char *svg = outline_svg(model, pose, shot, ids, before, output->vertices);
        g_autofree char *extension = g_strdup_printf("%zu.svg", i);
        g_autofree char *path = link_file(job, holder, "outline", extension);
        if (!write_file(path, svg, strlen(svg), error))
            return false;
    }
    return true;
}

static bool add_preview(const preview_job *job, const pose_list *poses, size_t frame,
                        peg_error *error) {
    const check *shown = job->shown;
    const peg_model *model = shown->subject->model;
    pose_list one = {pose_at(poses, frame), 1, poses->width};
    peg_shot shot = shown->shot;
    settings framing = shown->test->settings;
    framing.fit = PEG_FIT_CONTENT;
    if (shown != job->pixels && !case_shot(shown->test->spec, &framing, model, &one, &shot, error))
        return false;
    const peg_frame *output = peg_instance_pose(job->tools->instance, one.values, error);
    if (!output)
        return false;
    json_object *preview = js_append_object(js_array_in(job->row, "previews"));
    js_set_count(preview, "frame", frame);
    js_set(preview, "pose", pose_to_json(model, one.values));
    js_set_count(preview, "width", (size_t)shot.width);
    js_set_count(preview, "height", (size_t)shot.height);
    if (!add_outlines(job, preview, one.values, &shot, output, error))
        return false;
    const peg_image *actual = peg_render(job->tools->renderer, job->tools->instance, &shot, error);
    return actual && add_picture(job, preview, "actual", actual, error) &&
           (shown != job->pixels || add_comparison(job, preview, frame, actual, error));
}

// The frame of the first cause, then those that differ most.
static size_t choose_frames(const preview_job *job, size_t frames[MAX_PREVIEWS]) {
    const check *shown = job->shown;
    g_autofree float *amounts =
        g_memdup2(shown->found.frame_amounts, (shown->compared_count + 1) * sizeof(float));
    size_t blamed = js_count(js_at(js_get(job->row, "causes"), 0), "frame");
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
    if (!job->shown->type->has_frames) {
        g_auto(pose_list) rest = {0};
        return pose_list_create(job->shown->subject->model, 1, NULL, &rest, error) &&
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

bool previews_add(const check *checks, size_t count, toolkit *tools, json_object *row,
                  peg_error *error) {
    preview_job job = {find_check(checks, count, &pixels_check),
                       find_check(checks, count, &vertices_check), check_to_show(checks, count),
                       tools, row};
    return !job.shown || add_all(&job, error) || error->code != ERROR_OUTPUT;
}
