#include "export/film.h"

#include "common/output.h"
#include "common/terminal.h"

#include <stdatomic.h>
#include <string.h>

typedef struct filming {
    const film *reel;
    const char *path;
    peg_movie *movie;
    bool is_folder;
    atomic_bool failed;
    peg_error *error;
} filming;

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

static void fail_once(filming *state, const peg_error *error) {
    if (!atomic_exchange(&state->failed, true))
        *state->error = *error;
}

static char *frame_path(const filming *state, size_t frame) {
    return state->is_folder ? g_strdup_printf("%s/%04zu.png", state->path, frame)
                            : g_strdup(state->path);
}

static const peg_image *draw_frame(const filming *state, size_t frame, peg_instance **instance,
                                   peg_renderer **renderer, peg_error *error) {
    const film *reel = state->reel;
    if ((!*instance && !(*instance = peg_instance_create(reel->model, reel->simd, error))) ||
        (!*renderer && !(*renderer = peg_renderer_create(reel->renderer, reel->simd, error))) ||
        !peg_instance_pose(*instance, pose_at(reel->poses, frame), error))
        return NULL;
    const peg_image *image = peg_render(*renderer, *instance, &reel->shot, error);
    g_autofree char *path = frame_path(state, frame);
    return image && (state->movie || output_write_png(path, image, error)) ? image : NULL;
}

// Run by every thread of the team.
static void draw_frames(filming *state) {
    const film *reel = state->reel;
    const peg_model_info *info = peg_model_get_info(reel->model);
#pragma omp for schedule(dynamic)
    for (size_t i = 0; i < info->texture_count; i++) {
        // Drawing reports the failure.
        if (peg_model_texture(reel->model, i)->used)
            peg_model_decode_texture(reel->model, i, NULL);
    }
    g_autoptr(peg_instance) instance = NULL;
    g_autoptr(peg_renderer) renderer = NULL;
    peg_error error;
#pragma omp for ordered schedule(static, 1)
    for (size_t frame = 0; frame < reel->poses->count; frame++) {
        if (state->failed)
            continue;
        const peg_image *image = draw_frame(state, frame, &instance, &renderer, &error);
#pragma omp ordered
        if (!image ||
            (state->movie && !peg_movie_add(state->movie, image, reel->seconds_per_frame, &error)))
            fail_once(state, &error);
    }
}

bool film_is_movie(const char *path) {
    return has_extension(path, ".webp");
}

bool film_write(const film *reel, const char *path, peg_error *error) {
    bool is_movie = film_is_movie(path);
    bool is_picture = has_extension(path, ".png") || (!is_movie && output_is_stream(path));
    if (is_picture && reel->poses->count != 1)
        return FAIL(error, "%s: one PNG cannot hold %zu frames; name a folder or a .webp", path,
                    reel->poses->count);
    if (!is_picture && !is_movie && output_looks_like_file(path))
        return FAIL(error,
                    "%s: pegbar writes only PNG and WebP; name a .png, a .webp or a folder, ending "
                    "it in / if its name has a dot",
                    path);
    g_autoptr(peg_movie) movie =
        is_movie ? peg_movie_create(reel->shot.width, reel->shot.height, error) : NULL;
    if (is_movie && !movie)
        return false;
    filming state = {reel, path, movie, !is_movie && !is_picture, false, error};
#pragma omp parallel num_threads(reel->jobs)
    draw_frames(&state);
    g_autofree char *next = frame_path(&state, reel->poses->count);
    if (state.is_folder && !state.failed && g_file_test(next, G_FILE_TEST_EXISTS))
        say_line(stderr, STYLE_WARNING,
                 "pegbar: %s and any after it are left from before; remove them, or name an empty "
                 "folder",
                 next);
    g_auto(peg_bytes) file = {0};
    return !state.failed && (!movie || (peg_movie_finish(movie, &file, error) &&
                                        output_write(path, file.data, file.size, error)));
}
