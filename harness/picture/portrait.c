#include "picture/portrait.h"

#include "picture/face.h"
#include "picture/focus.h"

#include <string.h>

// The unit is the face's width, or less for one that is wide and short.
#define UNIT_IN_CHINS 2.0F
#define FURTHEST_CROWN 1.8F
#define LOWEST_TOP 0.7F
#define CROPPED_TOP 1.05F // through a hat, or where a backdrop hides the head's outline
#define BELOW_CHIN 0.3F
// In widths of the face.
#define NARROWEST_SIDE 1.45F
// Of the window's side: how far the head may move before the window grows.
#define SLACK 0.12F

typedef struct composition {
    float side;          // at least, where the art is so long
    float highest_crown; // above the eyes; a head that goes on is cropped
    float headroom;
    float crown_share; // of the face's width: what is narrower above it is not the head
} composition;

// A face may lose the tips of ears and horns, which a bust keeps.
static const composition of_face = {0, 1.25F, 0.14F, 0.55F};
static const composition of_bust = {3.5F, 1.75F, 0.22F, 0.2F};

// Where the head's outline ends above the eyes, in units; INFINITY if it goes on.
static float find_crown(const sitter *who, const face *found, float unit, float share) {
    enum { STEPS = 64, SAMPLES = 20 };
    window around = who->content;
    around.seen = area_around(found->eyes, found->width, 2 * FURTHEST_CROWN * unit);
    g_auto(probe) drawn = {0};
    if (!probe_draw(who->drawer, who->model, who->pose, &around, NULL, &drawn, NULL))
        return INFINITY;
    for (int step = 0; step < STEPS; step++) {
        float height = FURTHEST_CROWN * (float)step / STEPS;
        int solid = 0;
        for (int i = 0; i < SAMPLES; i++) {
            float across = ((float)i + 0.5F) / SAMPLES - 0.5F;
            plane_point point = {found->eyes.x + across * found->width,
                                 found->eyes.y + height * unit};
            solid += probe_alpha_at(&drawn, point) >= SOLID_ALPHA;
        }
        if ((float)solid <= share * SAMPLES)
            return height;
    }
    return INFINITY;
}

static area compose(const sitter *who, const face *found, const composition *rule) {
    float unit =
        CLAMP(UNIT_IN_CHINS * (found->eyes.y - found->chin), 0.7F * found->width, found->width);
    float crown = find_crown(who, found, unit, rule->crown_share);
    float above = crown <= rule->highest_crown ? crown + rule->headroom
                                               : fmaxf(CROPPED_TOP, rule->side / 2.5F);
    float top = found->eyes.y + unit * fmaxf(above, LOWEST_TOP);
    float head = top - found->chin + BELOW_CHIN * unit;
    area all = who->content.seen;
    float tall = fmaxf(head, fminf(rule->side * unit, top - all.bottom));
    float side = fmaxf(tall, NARROWEST_SIDE * found->width);
    top += (side - tall) / 2;
    if (side >= area_side(all))
        return area_scaled(all, 1.06F);
    // Where the art ends below, the window does too.
    float rise = CLAMP(all.bottom - (top - side), 0, SLACK * side);
    return area_around((plane_point){found->eyes.x, top - side / 2 + rise}, side, side);
}

static bool find_middle(const survey *task, const window *frame, const float *pose,
                        const bool *carried, plane_point *middle) {
    area bounds = focus_bounds(task->drawer, task->model, pose, frame, carried);
    *middle = area_middle(bounds);
    return !area_is_empty(bounds);
}

// Follows the head from the pose that the window was composed for.
static void follow(const survey *task, const sitter *who, const face *found, window *frame) {
    plane_point start;
    plane_point middle;
    if (!find_middle(task, frame, who->pose, found->carried, &start))
        return;
    plane_point own = area_middle(frame->seen);
    plane_point offset = {own.x - start.x, own.y - start.y};
    // A 3D model turns about its head.
    focus_move_pivot(task, found->carried, frame);
    area path = NO_AREA;
    for (size_t i = 0; i < task->poses->count; i++) {
        if (find_middle(task, frame, pose_at(task->poses, i), found->carried, &middle))
            path = area_join(path, area_around(middle, 0, 0));
    }
    if (area_is_empty(path))
        return;
    float side = area_side(frame->seen);
    middle = area_middle(path);
    frame->seen =
        area_around((plane_point){middle.x + offset.x, middle.y + offset.y},
                    area_width(frame->seen) + fmaxf(area_width(path) - SLACK * side, 0),
                    area_height(frame->seen) + fmaxf(area_height(path) - SLACK * side, 0));
}

static bool find_in_pose(const survey *task, float *pose, bool with_bust, window *frame,
                         bool *has_face, peg_error *error) {
    survey one = *task;
    one.poses = &(peg_poses){pose, 1, task->poses->width};
    sitter who = {.drawer = task->drawer, .model = task->model, .pose = pose};
    bool is_blank = false;
    g_auto(face) found = {0};
    if (!survey_content(&one, &who.content, &is_blank, error))
        return false;
    *has_face = !is_blank && face_find(&who, &found);
    if (*has_face) {
        *frame = who.content;
        frame->seen = compose(&who, &found, with_bust ? &of_bust : &of_face);
        follow(task, &who, &found, frame);
    }
    return true;
}

bool portrait_find(const survey *task, bool with_bust, window *frame, bool *has_face,
                   peg_error *error) {
    const peg_poses *poses = task->poses;
    if (!find_in_pose(task, poses->values, with_bust, frame, has_face, error))
        return false;
    // A character may enter only later in its motion.
    return *has_face || poses->count == 1 ||
           find_in_pose(task, pose_at(poses, poses->count / 2), with_bust, frame, has_face, error);
}
