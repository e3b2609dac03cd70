#include "cli/pose_notes.h"

#include "common/terminal.h"
#include "common/text.h"

#include <math.h>

void pose_notes_print_clamped(const peg_model *model, const peg_poses *poses) {
    for (size_t i = 0; i < poses->width; i++) {
        const peg_control *control = peg_model_control(model, i);
        bool wraps = control->repeats || control->role == PEG_ROLE_YAW;
        for (size_t frame = 0; !wraps && frame < poses->count; frame++) {
            float value = pose_at(poses, frame)[i];
            float taken = CLAMP(value, control->minimum, control->maximum);
            if (value == taken || value == control->rest || value == control->rig_default)
                continue;
            say_line(stderr, STYLE_WARNING, "pegbar: %s=%s is clamped to %s; its range is %s to %s",
                     control->id, format_float(value).text, format_float(taken).text,
                     format_float(control->minimum).text, format_float(control->maximum).text);
            break;
        }
    }
}

typedef struct search {
    const peg_model *model;
    size_t frames; // with a vertex that is not finite
    size_t first_frame;
    const peg_drawable *first_drawable;
} search;

static bool search_frame(void *context, size_t index, const peg_frame *frame) {
    search *found = context;
    size_t dimensions = peg_model_get_info(found->model)->dimensions;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(found->model, i)); i++) {
        const float *values = frame->vertices + drawable->first_vertex * dimensions;
        bool is_finite = true;
        for (size_t k = 0; k < drawable->vertex_count * dimensions; k++)
            is_finite &= isfinite(values[k]) != 0;
        if (is_finite)
            continue;
        if (found->frames++ == 0) {
            found->first_frame = index;
            found->first_drawable = drawable;
        }
        break;
    }
    return true;
}

void pose_notes_print_not_finite(const peg_model *model, const peg_poses *poses, peg_simd simd) {
    search found = {.model = model};
    g_autoptr(peg_instance) instance = peg_instance_create(model, simd, NULL);
    if (instance)
        peg_instance_pose_batch(instance, poses->values, poses->count, search_frame, &found, NULL);
    if (found.frames > 0)
        say_line(
            stderr, STYLE_WARNING,
            "pegbar: %zu of %zu frames %s vertices that are not finite, first %s in frame %zu; "
            "`pegbar lint` may tell why",
            found.frames, poses->count, found.frames == 1 ? "has" : "have",
            found.first_drawable->id, found.first_frame);
}

void pose_notes_print_lost_light(const peg_model *model, const peg_poses *poses, peg_shot shot,
                                 model_drawer *drawer) {
    enum { SIDE = 128, PLAIN_LOSS = 32, FEWEST_PIXELS = 4 };
    int longest = MAX(SIDE, MAX(shot.width, shot.height));
    shot.width = MAX(1, shot.width * SIDE / longest);
    shot.height = MAX(1, shot.height * SIDE / longest);
    g_auto(peg_image) plain = {0};
    g_auto(peg_image) lit = {0};
    peg_error ignored;
    if (shot.background[3] != 0 || poses->count == 0 ||
        !drawer_pose(drawer, model, pose_at(poses, poses->count / 2), &ignored) ||
        !drawer_draw_plainly(drawer, &shot, &plain, &ignored) ||
        !drawer_draw_with_light(drawer, &shot, NULL, &lit, &ignored))
        return;
    size_t lost = 0;
    for (size_t i = 0; i < (size_t)shot.width * (size_t)shot.height; i++)
        lost += lit.pixels[4 * i + 3] > plain.pixels[4 * i + 3] + PLAIN_LOSS;
    if (lost >= FEWEST_PIXELS)
        say_line(stderr, STYLE_WARNING,
                 "pegbar: the model's glow or flames add light, which a transparent picture leaves "
                 "out; give --background '#303030', or use `pegbar sheet --thumbnails`");
}
