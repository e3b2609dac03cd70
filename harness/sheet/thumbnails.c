// Bare pictures of each model, in a file each.
#include "common/files.h"
#include "picture/showcase.h"
#include "sheet/each_model.h"
#include "sheet/naming.h"
#include "sheet/summary.h"

typedef struct written_file {
    char *path, *label;
    const char *section; // or NULL
} written_file;

typedef struct thumbnail_job {
    const run_plan *plan;
    const sheet_options *options;
    GArray **files; // of each model, until they are told of
    sheet_tally *tally;
} thumbnail_job;

static void clear_file(void *item) {
    g_free(((written_file *)item)->path);
    g_free(((written_file *)item)->label);
}

// `clip` is PEG_NONE for the model's main picture.
static bool write_take(shoot *self, const take *made, size_t clip, GArray *files,
                       peg_error *error) {
    const peg_clip *shown = peg_model_clip(self->model, clip);
    g_autofree char *stem = model_file_name(self->planned);
    g_autofree char *own = shown ? clip_file_name(self->model, clip) : NULL;
    g_autofree char *name = g_strconcat(stem, own ? "-" : "", own ? own : "",
                                        self->options->as_webp ? ".webp" : ".png", NULL);
    g_autofree char *path = g_build_filename(self->options->output, name, NULL);
    if (!shoot_write(self, made, 1, path, error))
        return false;
    written_file file = {g_steal_pointer(&path),
                         shown ? g_strdup(clip_title(shown)) : model_title(self->planned),
                         !shown              ? NULL
                         : clip_moves(shown) ? "Motions"
                                             : "Expressions"};
    g_array_append_val(files, file);
    return true;
}

static bool write_expressions(shoot *self, bool with_still, GArray *files, peg_error *error) {
    g_auto(take) faces = {0};
    g_autoptr(GArray) clips = g_array_new(FALSE, FALSE, sizeof(size_t));
    if (!shoot_expressions(self, &faces, clips, error))
        return false;
    for (size_t i = with_still ? 0 : 1; i < faces.poses.count; i++) {
        take one = take_frame(&faces, i);
        size_t clip = i > 0 ? g_array_index(clips, size_t, i - 1) : PEG_NONE;
        if (!write_take(self, &one, clip, files, error))
            return false;
    }
    return true;
}

// A PNG has room for the middle frame only.
static bool write_motion(shoot *self, size_t clip, GArray *files, peg_error *error) {
    g_auto(take) played = {0};
    if (!shoot_motion(self, clip, self->options->loop, INFINITY, &played, error))
        return false;
    take middle = take_frame(&played, played.poses.count / 2);
    return write_take(self, self->options->as_webp ? &played : &middle, clip, files, error);
}

static bool write_main_picture(shoot *self, bool moves, GArray *files, peg_error *error) {
    g_auto(take) made = {0};
    if (moves && !shoot_preview(self, INFINITY, &made, error))
        return false;
    return (made.poses.count > 0 || shoot_still(self, self->options->fit, &made, error)) &&
           write_take(self, &made, PEG_NONE, files, error);
}

static bool write_model(void *context, size_t index, shoot *self, peg_error *error) {
    const thumbnail_job *job = context;
    const sheet_options *options = job->options;
    const sheet_topics *topics = &options->topics;
    GArray *files = job->files[index] = g_array_new(FALSE, FALSE, sizeof(written_file));
    g_array_set_clear_func(files, clear_file);
    bool moves = options->idle || (options->loop && !topics->motions);
    if (!shoot_load(self, error) || !shoot_pose(self, error) ||
        ((moves || !topics->expressions) && !write_main_picture(self, moves, files, error)) ||
        (topics->expressions && !write_expressions(self, !moves, files, error)))
        return false;
    const peg_clip *clip = NULL;
    for (size_t i = 0; topics->motions && (clip = peg_model_clip(self->model, i)); i++) {
        if (clip_moves(clip) && !write_motion(self, i, files, error) &&
            !shoot_survives(self, error))
            return false;
    }
    return true;
}

static void print_files(void *context, size_t index) {
    const thumbnail_job *job = context;
    const sheet_options *options = job->options;
    const planned_model *model = job->plan->models->pdata[index];
    g_autoptr(GArray) files = job->files[index];
    for (guint i = 0; files && i < files->len; i++) {
        const written_file *file = &g_array_index(files, written_file, i);
        summary_cell cell = {.model = model->key, .section = file->section, .label = file->label};
        summary_print_file(&(file_summary){file->path, options->width, options->height, &cell, 1},
                           options, job->tally);
    }
}

bool sheet_write_thumbnails(const run_plan *plan, const sheet_options *options, sheet_tally *tally,
                            peg_error *error) {
    sheet_options sized = sheet_with_cell_size(options, SHEET_CELL_SIDE);
    g_autofree GArray **files = g_new0(GArray *, plan->models->len);
    thumbnail_job job = {plan, &sized, files, tally};
    return make_folder(options->output, error) &&
           sheet_each_model(plan, &sized, &(model_job){write_model, print_files, &job}, tally,
                            error);
}
