#include "catalogue/exhibit.h"

#include "picture/portrait.h"
#include "picture/showcase.h"
#include "sheet/each_model.h"
#include "sheet/naming.h"

// Sizes, in that of a card.
#define MAIN_SCALE 2.0
#define MOTION_SCALE 0.75
// Longer ones are cut short, since a page must stay light.
#define PREVIEW_SECONDS 10.0
#define MOTION_SECONDS 15.0

typedef struct curator {
    shoot *self;
    const char *folder;
    exhibit *shown;
    peg_error *error;
} curator;

static void clear_picture(void *item) {
    exhibit_picture *picture = item;
    g_free(picture->label);
    g_free(picture->still);
    g_free(picture->film);
}

static GArray *new_pictures(void) {
    GArray *pictures = g_array_new(FALSE, FALSE, sizeof(exhibit_picture));
    g_array_set_clear_func(pictures, clear_picture);
    return pictures;
}

static bool write_take(const curator *job, const take *made, double scale, const char *name) {
    g_autofree char *path = g_build_filename(job->folder, name, NULL);
    return shoot_write(job->self, made, scale, path, job->error);
}

// A take of several poses is a film, and one of its frames stands for it until it plays.
static bool add_picture(const curator *job, GArray *pictures, const take *made, double scale,
                        const char *stem, const char *label) {
    bool moves = made->poses.count > 1;
    exhibit_picture picture = {g_strdup(label), g_strconcat(stem, ".webp", NULL),
                               moves ? g_strconcat(stem, ".playing.webp", NULL) : NULL,
                               (double)made->poses.count / job->self->options->fps};
    take middle = take_frame(made, made->poses.count / 2);
    bool ok = write_take(job, &middle, scale, picture.still) &&
              (!moves || write_take(job, made, scale, picture.film));
    if (ok)
        g_array_append_val(pictures, picture);
    else
        clear_picture(&picture);
    return ok;
}

static bool draw_main(const curator *job) {
    shoot *self = job->self;
    g_auto(take) preview = {0};
    g_auto(take) still = {0};
    // A motion that is broken must not cost the model its card.
    if (!shoot_preview(self, PREVIEW_SECONDS, &preview, job->error)) {
        remarks_add_problem(self->said, self->planned, job->error);
        take_clear(&preview);
    }
    bool moves = preview.poses.count > 1;
    if (!shoot_still(self, self->options->fit, &still, job->error))
        return false;
    // The film starts from the card's picture, unless that would be blank.
    take card = take_frame(moves && self->entrance == PEG_NONE ? &preview : &still, 0);
    card.view = moves ? preview.view : still.view;
    job->shown->main =
        (exhibit_picture){.label = model_title(self->planned),
                          .still = g_strdup("large.webp"),
                          .film = moves ? g_strdup(CARD_FILM) : NULL,
                          .seconds = (double)preview.poses.count / self->options->fps};
    return write_take(job, &card, 1, CARD_STILL) &&
           write_take(job, &card, MAIN_SCALE, job->shown->main.still) &&
           (!moves || write_take(job, &preview, 1, CARD_FILM));
}

static bool draw_portraits(const curator *job) {
    shoot *self = job->self;
    survey task = {self->drawer, self->jobs, self->model, &self->still, NULL};
    for (int with_bust = 0; with_bust < 2; with_bust++) {
        window frame;
        bool has_face = false;
        if (!portrait_find(&task, with_bust, &frame, &has_face, job->error))
            return false;
        if (!has_face)
            return true;
        take made = {.poses = self->still,
                     .view = window_fixed_view(&frame, self->model, &self->still)};
        if (!add_picture(job, job->shown->portraits, &made, 1, with_bust ? "bust" : "face",
                         with_bust ? "Bust" : "Face"))
            return false;
    }
    return true;
}

static size_t count_clips(const peg_model *model, bool moving) {
    size_t count = 0;
    const peg_clip *clip = NULL;
    for (size_t i = 0; (clip = peg_model_clip(model, i)); i++)
        count += moving ? clip_moves(clip) : clip->kind == PEG_CLIP_EXPRESSION;
    return count;
}

static bool draw_expressions(const curator *job) {
    const peg_model *model = job->self->model;
    g_auto(take) faces = {0};
    g_autoptr(GArray) clips = g_array_new(FALSE, FALSE, sizeof(size_t));
    if (count_clips(model, false) > 0 && !shoot_expressions(job->self, &faces, clips, job->error))
        return false;
    for (guint i = 0; i < clips->len; i++) {
        size_t clip = g_array_index(clips, size_t, i);
        g_autofree char *stem = clip_file_name(model, clip);
        take one = take_frame(&faces, i + 1);
        // One that changes the clothes must not make the faces of the others small.
        bool needs_own_camera = !faces.chose_face && !job->self->options->has_fit;
        if ((needs_own_camera &&
             !shoot_aim_at_expression(job->self, one.poses.values, &one.view, job->error)) ||
            !add_picture(job, job->shown->expressions, &one, 1, stem,
                         clip_title(peg_model_clip(model, clip))))
            return false;
    }
    return true;
}

static bool draw_motions(const curator *job) {
    const peg_model *model = job->self->model;
    const peg_clip *clip = NULL;
    for (size_t i = 0; (clip = peg_model_clip(model, i)); i++) {
        g_auto(take) played = {0};
        g_autofree char *stem = clip_moves(clip) ? clip_file_name(model, i) : NULL;
        if (stem &&
            !(shoot_motion(job->self, i, true, MOTION_SECONDS, &played, job->error) &&
              add_picture(job, job->shown->motions, &played, MOTION_SCALE, stem,
                          clip_title(clip))) &&
            !shoot_survives(job->self, job->error))
            return false;
    }
    return true;
}

static bool measure(const curator *job) {
    shoot *self = job->self;
    const peg_model_info *info = peg_model_get_info(self->model);
    float *extent = job->shown->extent;
    if (info->dimensions == 2) {
        peg_view canvas = {0};
        bool ok = peg_model_fit_view(self->model, PEG_FIT_CANVAS, self->still.values, 1, &canvas,
                                     job->error);
        extent[0] = roundf(2 * canvas.half_width * info->pixels_per_unit);
        extent[1] = roundf(2 * canvas.half_height * info->pixels_per_unit);
        return ok;
    }
    const peg_frame *frame = drawer_pose(self->drawer, self->model, self->still.values, job->error);
    for (size_t axis = 0; frame && info->vertex_count > 0 && axis < 3; axis++) {
        float low = INFINITY;
        float high = -INFINITY;
        for (size_t i = 0; i < info->vertex_count; i++) {
            low = fminf(low, frame->vertices[3 * i + axis]);
            high = fmaxf(high, frame->vertices[3 * i + axis]);
        }
        extent[axis] = high - low;
    }
    return frame != NULL;
}

bool exhibit_draw(shoot *self, const char *folder, exhibit *shown, peg_error *error) {
    *shown = (exhibit){.model = self->model,
                       .width = self->options->width,
                       .height = self->options->height,
                       .portraits = new_pictures(),
                       .expressions = new_pictures(),
                       .motions = new_pictures()};
    curator job = {self, folder, shown, error};
    return shoot_pose(self, error) && draw_main(&job) && draw_portraits(&job) &&
           draw_expressions(&job) && draw_motions(&job) && measure(&job);
}

void exhibit_clear(exhibit *shown) {
    clear_picture(&shown->main);
    g_clear_pointer(&shown->portraits, g_array_unref);
    g_clear_pointer(&shown->expressions, g_array_unref);
    g_clear_pointer(&shown->motions, g_array_unref);
}

model_card exhibit_card(const peg_model *model, const char *folder) {
    g_autofree char *film = g_build_filename(folder, CARD_FILM, NULL);
    return (model_card){peg_family_get_info(peg_model_get_info(model)->family)->title,
                        count_clips(model, false), count_clips(model, true),
                        g_file_test(film, G_FILE_TEST_EXISTS)};
}
