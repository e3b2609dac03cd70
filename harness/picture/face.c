#include "picture/face.h"

#include <stdlib.h>

enum { MOST_SKINS_TRIED = 12, SKIN_ALPHA = 200 };

// The width of a face, in that of its eyes together, or of one where no other shows.
typedef struct proportions {
    float least, usual, most;
} proportions;

static const proportions by_both_eyes = {1.1F, 1.35F, 2.0F};
static const proportions by_one_eye = {1.1F, 3.5F, 5.0F};

// In widths of the face.
#define EYES_TO_CHIN 0.55F
#define LONGEST_CHIN 0.9F
// Of the content.
#define LARGEST_TURNED 0.6F

static void carry(const sitter *who, size_t drawable, face *found) {
    peg_model_mark_vertices(who->model, peg_model_drawable(who->model, drawable)->object,
                            found->carried);
}

typedef struct candidate {
    size_t drawable;
    area bounds;
} candidate;

static int smallest_first(const void *first, const void *second) {
    area a = ((const candidate *)first)->bounds;
    area b = ((const candidate *)second)->bounds;
    float excess = area_width(a) * area_height(a) - area_width(b) * area_height(b);
    return (excess > 0) - (excess < 0);
}

static bool holds_features(area bounds, const feature *eyes, plane_point cheek) {
    return area_holds(bounds, cheek) && area_holds(bounds, area_middle(eyes->patches[0])) &&
           area_holds(bounds, area_middle(eyes->patches[eyes->count - 1])) &&
           area_side(bounds) > 1.2F * area_side(eyes->patches[0]);
}

// The smallest mesh that lies around the eyes and is solid below them.
static candidate find_skin(const sitter *who, const feature *eyes, plane_point cheek) {
    size_t count = peg_model_get_info(who->model)->drawable_count;
    const peg_frame *frame = drawer_pose(who->drawer, who->model, who->pose, NULL);
    g_autofree plane_point *points =
        frame ? window_project(&who->content, who->model, who->pose, frame->vertices) : NULL;
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(candidate));
    for (size_t i = 0; frame && i < count; i++) {
        candidate one = {i, area_of_drawable(peg_model_drawable(who->model, i), points, NULL)};
        if (frame->states[i].visible && holds_features(one.bounds, eyes, cheek))
            g_array_append_val(candidates, one);
    }
    g_array_sort(candidates, smallest_first);
    for (guint i = 0; i < MIN(candidates->len, MOST_SKINS_TRIED); i++) {
        candidate one = g_array_index(candidates, candidate, i);
        g_autofree bool *only = g_new0(bool, count + 1);
        only[one.drawable] = true;
        window around = who->content;
        around.seen = one.bounds;
        g_auto(probe) alone = {0};
        if (!probe_draw(who->drawer, who->model, who->pose, &around, only, &alone, NULL) ||
            probe_alpha_at(&alone, cheek) < SKIN_ALPHA)
            continue;
        one.bounds = probe_count(&alone, (pixel_choice){one.bounds, SKIN_ALPHA, NULL}).bounds;
        if (holds_features(one.bounds, eyes, cheek))
            return one;
    }
    return (candidate){PEG_NONE, NO_AREA};
}

static bool find_by_eyes(const sitter *who, peg_control_role role, face *found) {
    feature eyes = feature_find(who, role, who->content.seen);
    if (eyes.count == 0)
        return false;
    area both = area_join(eyes.patches[0], eyes.patches[1]);
    float span = area_side(both);
    bool is_pair = eyes.count == 2 || area_width(both) > 2.5F * area_height(both);
    const proportions *shape = is_pair ? &by_both_eyes : &by_one_eye;
    plane_point middle = area_middle(both);
    float reach = 2 * shape->most * span;
    feature mouth = feature_find(who, PEG_ROLE_MOUTH_OPEN, area_around(middle, reach, reach));
    plane_point lips = mouth.count > 0
                           ? area_middle(mouth.patches[0])
                           : (plane_point){middle.x, middle.y - 0.35F * shape->usual * span};
    plane_point cheek = {0.4F * middle.x + 0.6F * lips.x, 0.4F * middle.y + 0.6F * lips.y};
    candidate skin = find_skin(who, &eyes, cheek);
    // A skin that is larger is a whole body, or hair.
    bool has_skin = skin.drawable != PEG_NONE && area_width(skin.bounds) <= shape->most * span;
    found->eyes = middle;
    found->width = shape->usual * span;
    if (has_skin)
        found->width = CLAMP(area_width(skin.bounds), shape->least * span, shape->most * span);
    found->chin = middle.y - EYES_TO_CHIN * found->width;
    if (has_skin) {
        float skin_middle = area_middle(skin.bounds).x;
        found->eyes.x = is_pair ? (middle.x + skin_middle) / 2 : skin_middle;
        found->chin = fmaxf(skin.bounds.bottom, middle.y - LONGEST_CHIN * found->width);
    }
    carry(who, has_skin ? skin.drawable : eyes.drawable, found);
    return true;
}

// A head, with whatever hair is rigid enough to move with it.
static bool take_carried(const sitter *who, face *found) {
    const peg_frame *frame = drawer_pose(who->drawer, who->model, who->pose, NULL);
    g_autofree plane_point *points =
        frame ? window_project(&who->content, who->model, who->pose, frame->vertices) : NULL;
    area head = NO_AREA;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; frame && (drawable = peg_model_drawable(who->model, i)); i++) {
        if (frame->states[i].enabled && !drawable->is_replaced)
            head = area_join(head, area_of_drawable(drawable, points, found->carried));
    }
    if (area_is_empty(area_meet(head, who->content.seen)) || area_side(head) == 0)
        return false;
    // Long hair hangs from a head that is about as tall as it is wide.
    head.bottom = fmaxf(head.bottom, head.top - 1.6F * area_width(head));
    found->eyes = area_middle(head);
    found->width = 0.85F * area_side(head);
    found->chin = head.bottom;
    return found->width > 0;
}

static bool find_by_head(const sitter *who, face *found) {
    const peg_object *object = NULL;
    for (size_t i = 0; (object = peg_model_object(who->model, i)); i++) {
        if (!object->is_head)
            continue;
        peg_model_mark_vertices(who->model, i, found->carried);
        if (take_carried(who, found))
            return true;
        for (size_t k = 0; k < peg_model_get_info(who->model)->vertex_count; k++)
            found->carried[k] = false;
    }
    return false;
}

static plane_point *place_vertices(const sitter *who, const float *pose) {
    const peg_frame *frame = pose ? drawer_pose(who->drawer, who->model, pose, NULL) : NULL;
    return frame ? window_project(&who->content, who->model, pose, frame->vertices) : NULL;
}

// The middle of a face moves furthest both when it turns and when it nods.
static bool find_by_turning(const sitter *who, face *found) {
    g_autofree float *turn = feature_pose(who, PEG_ROLE_HEAD_TURN, true);
    g_autofree float *nod = feature_pose(who, PEG_ROLE_HEAD_NOD, true);
    g_autofree plane_point *turned = place_vertices(who, turn);
    g_autofree plane_point *nodded = place_vertices(who, nod);
    g_autofree plane_point *still = turned && nodded ? place_vertices(who, who->pose) : NULL;
    size_t count = peg_model_get_info(who->model)->vertex_count;
    g_autofree float *travel = g_new0(float, count + 1);
    float furthest = 0;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; still && (drawable = peg_model_drawable(who->model, i)); i++) {
        size_t end = drawable->first_vertex + drawable->vertex_count;
        for (size_t k = drawable->first_vertex; who->drawer->frame->states[i].visible && k < end;
             k++) {
            travel[k] = fabsf(turned[k].x - still[k].x) * fabsf(nodded[k].y - still[k].y);
            furthest = fmaxf(furthest, travel[k]);
        }
    }
    for (size_t k = 0; k < count; k++)
        found->carried[k] = travel[k] > 0.3F * furthest;
    // What fills its whole picture may be anything that can be turned.
    return furthest > 0 && take_carried(who, found) &&
           found->width < LARGEST_TURNED * area_side(who->content.seen);
}

bool face_find(const sitter *who, face *found) {
    *found = (face){.carried = g_new0(bool, peg_model_get_info(who->model)->vertex_count + 1)};
    return find_by_eyes(who, PEG_ROLE_EYE_OPEN, found) || find_by_eyes(who, PEG_ROLE_GAZE, found) ||
           find_by_head(who, found) || find_by_turning(who, found);
}

void face_clear(face *found) {
    g_clear_pointer(&found->carried, g_free);
}
