#include "export/film.h"

#include "common/output.h"
#include "common/terminal.h"
#include "export/seam.h"
#include "platform/threads.h"

#include <stdatomic.h>
#include <string.h>

typedef struct filming {
    const film *reel;
    const char *path;
    peg_movie *movie;
    size_t clock; // the control that times the frames, or PEG_NONE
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

static size_t find_clock(const film *reel) {
    size_t clock = peg_model_find_role(reel->model, PEG_ROLE_TIME);
    for (size_t i = 1; clock != PEG_NONE && i < reel->poses->count; i++) {
        if (pose_at(reel->poses, i)[clock] <= pose_at(reel->poses, i - 1)[clock])
            return PEG_NONE;
    }
    return reel->follows_clock ? clock : PEG_NONE;
}

// The last frame stays as long as the one before it.
static double seconds_shown(const filming *state, size_t frame) {
    const peg_poses *poses = state->reel->poses;
    if (state->clock == PEG_NONE)
        return state->reel->seconds_per_frame;
    size_t next = MIN(frame + 1, poses->count - 1);
    return (pose_at(poses, next)[state->clock] - pose_at(poses, next - 1)[state->clock]) / 1000.0;
}

static bool draw_pose(const film *reel, model_drawer *drawer, const float *pose, peg_image *image,
                      peg_error *error) {
    int side = reel->poses->count > 1 ? 0 : SMOOTH_STILL_SIDE;
    return drawer_pose(drawer, reel->model, pose, error) &&
           (reel->is_smooth     ? drawer_draw_smoothly(drawer, &reel->shot, side, image, error)
            : reel->keeps_light ? drawer_draw_with_light(drawer, &reel->shot, NULL, image, error)
                                : drawer_draw_plainly(drawer, &reel->shot, image, error));
}

static bool draw_frame(const film *reel, model_drawer *drawer, size_t frame, peg_image *image,
                       peg_error *error) {
    g_auto(seam_frame) seam = {0};
    if (reel->is_loop)
        seam = seam_frame_at(reel->model, reel->poses, reel->seconds_per_frame, frame);
    g_auto(peg_image) earlier = {0};
    if ((seam.pose && !draw_pose(reel, drawer, seam.pose, &earlier, error)) ||
        !draw_pose(reel, drawer, pose_at(reel->poses, frame), image, error))
        return false;
    if (seam.pose)
        seam_dissolve(image, &earlier, seam.share);
    return true;
}

static bool write_still(const filming *state, size_t frame, const peg_image *image,
                        peg_error *error) {
    g_autofree char *path = frame_path(state, frame);
    if (!film_is_movie(path))
        return output_write_png(path, image, error);
    g_auto(peg_bytes) file = {0};
    return peg_image_encode_webp(image, state->reel->quality, &file, error) &&
           output_write(path, file.data, file.size, error);
}

// Run by every thread of the team.
static void draw_frames(filming *state) {
    const film *reel = state->reel;
    g_auto(model_drawer) own = drawer_like(reel->drawer);
    model_drawer *drawer = thread_number() == 0 ? reel->drawer : &own;
    peg_error error;
#pragma omp for ordered schedule(static, 1)
    for (size_t frame = 0; frame < reel->poses->count; frame++) {
        if (state->failed)
            continue;
        g_auto(peg_image) image = {0};
        bool ok = draw_frame(reel, drawer, frame, &image, &error) &&
                  (state->movie || write_still(state, frame, &image, &error));
#pragma omp ordered
        if (!ok || (state->movie &&
                    !peg_movie_add(state->movie, &image, seconds_shown(state, frame), &error)))
            fail_once(state, &error);
    }
}

bool film_is_movie(const char *path) {
    return has_extension(path, ".webp");
}

bool film_parse_quality(const char *text, int *quality, peg_error *error) {
    gint64 value = text ? PEG_LOSSLESS : FILM_USUAL_QUALITY;
    if (text && !g_str_equal(text, "lossless") &&
        !g_ascii_string_to_signed(text, 10, 0, 100, &value, NULL))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "--quality takes a whole number from 0 to 100, or lossless, not \"%s\"", text);
    *quality = (int)value;
    return true;
}

bool film_write(const film *reel, const char *path, peg_error *error) {
    bool is_webp = film_is_movie(path);
    bool is_png = has_extension(path, ".png") || (!is_webp && output_is_stream(path));
    size_t count = reel->poses->count;
    if (is_png && count != 1)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: one PNG cannot hold %zu frames; name a folder or a .webp", path, count);
    if (!is_png && !is_webp && output_looks_like_file(path))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: pegbar writes only PNG and WebP; name a .png, a .webp or a folder, ending "
                    "it in / if its name has a dot. From a folder, `ffmpeg -framerate %.6g -i "
                    "FOLDER/%%04d.png` makes other videos",
                    path, 1 / reel->seconds_per_frame);
    g_autoptr(peg_movie) movie = NULL;
    if (is_webp && count > 1 &&
        (!(movie = peg_movie_create(reel->shot.width, reel->shot.height, error)) ||
         !peg_movie_set_quality(movie, reel->quality, error)))
        return false;
    filming state = {reel, path, movie, find_clock(reel), !is_webp && !is_png, false, error};
    drawer_decode_textures(reel->model, reel->jobs);
#pragma omp parallel num_threads(count > 1 ? reel->jobs : 1)
    draw_frames(&state);
    g_autofree char *next = frame_path(&state, count);
    if (state.is_folder && !state.failed && g_file_test(next, G_FILE_TEST_EXISTS))
        say_line(stderr, STYLE_WARNING,
                 "pegbar: %s and any after it are left from before; remove them, or name an empty "
                 "folder",
                 next);
    g_auto(peg_bytes) file = {0};
    return !state.failed && (!movie || (peg_movie_finish(movie, &file, error) &&
                                        output_write(path, file.data, file.size, error)));
}
