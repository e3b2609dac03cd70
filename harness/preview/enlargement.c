#include "preview/enlargement.h"

#include "preview/frames.h"
#include "preview/outline.h"

#include <math.h>

enum { MAX_TRIES = 4, MAX_OUTLINED = 3 };

typedef struct candidate {
    const check *pixels;
    size_t frame;
    float merit;
} candidate;

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    return (a->merit < b->merit) - (a->merit > b->merit);
}

// The cause's own pose, then each case's worst frame.
static GArray *list_candidates(const subject *about) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(candidate));
    const float *pose = about->known->pose;
    bool has_own = false;
    for (guint i = 0; i < about->cases->len; i++) {
        const check *pixels = checked_case_find(about->cases->pdata[i], SEES_PIXELS);
        if (!check_has_failed_frame(pixels))
            continue;
        candidate best = {pixels, 0, 0};
        for (size_t frame = 0; frame < pixels->compared_count; frame++) {
            float merit = pixels->found.frame_amounts[frame];
            if (merit > 0 && pose && !has_own &&
                memcmp(pose, pose_at(pixels->poses, frame), pixels->poses->width * sizeof *pose) ==
                    0)
                merit = INFINITY;
            best = merit > best.merit ? (candidate){pixels, frame, merit} : best;
        }
        has_own |= isinf(best.merit) != 0;
        g_array_append_val(list, best);
    }
    g_array_sort(list, compare_candidates);
    return list;
}

static void extend(pixel_box *box, const subject *about, const float *pose, const peg_shot *shot,
                   const float *vertices, size_t count) {
    g_autofree float *points = g_new(float, 2 * count + 1);
    peg_model_project(about->model->model, pose, shot, vertices, count, points);
    for (size_t i = 0; i < count; i++) {
        int x = (int)fminf(fmaxf(points[2 * i], 0), (float)shot->width);
        int y = (int)fminf(fmaxf(points[2 * i + 1], 0), (float)shot->height);
        *box = (pixel_box){MIN(box->left, x - 1), MIN(box->top, y - 1), MAX(box->right, x + 2),
                           MAX(box->bottom, y + 2)};
    }
}

// Where the first `most` of the cause's meshes lie; all of the shot if that is not known.
static pixel_box find_own_box(const subject *about, const float *pose, const peg_shot *shot,
                              const peg_frame *now, guint most) {
    const illustration *known = about->known;
    pixel_box box = {shot->width, shot->height, 0, 0}, all = {0, 0, shot->width, shot->height};
    extend(&box, about, pose, shot, known->lost.vertices, known->lost.vertex_count);
    for (guint i = 0; i < MIN(known->drawables->len, most); i++) {
        const peg_drawable *drawable =
            peg_model_drawable(about->model->model, g_array_index(known->drawables, size_t, i));
        if (drawable->vertex_count == 0)
            return all;
        extend(&box, about, pose, shot,
               now->vertices + drawable->first_vertex * about->model->info->dimensions,
               drawable->vertex_count);
    }
    return box.right > 0 ? box : all;
}

static stills enlarge_frame(const subject *about, const check *pixels, size_t frame) {
    const illustration *known = about->known;
    const float *pose = pose_at(pixels->poses, frame);
    peg_shot shot = pixels->type->stored_shot(pixels);
    g_auto(peg_bytes) file = {0};
    g_auto(picture_pair) whole = {0};
    worker *tools = about->tools;
    const peg_frame *now = peg_instance_pose(tools->instance, pose, NULL);
    if (!now || !pixels->type->stored_picture(pixels, frame, &file, &whole.before, NULL) ||
        whole.before.width != shot.width || whole.before.height != shot.height ||
        !picture_copy(peg_render(tools->renderer, tools->instance, &shot, NULL), &whole.after))
        return (stills){0};
    stills made = {0};
    pixel_box part = {0};
    // Among many meshes, the most changed are the likeliest to show this cause and no other.
    const guint counts[] = {MAX_OUTLINED, G_MAXUINT};
    for (size_t i = 0; i < G_N_ELEMENTS(counts) && !stills_are_plain(&made); i++) {
        g_auto(change_map) changes = change_map_of(&whole);
        change_map_clip(&changes, find_own_box(about, pose, &shot, now, counts[i]));
        stills_clear(&made);
        if (change_map_total(&changes) > 0)
            made = stills_enlarged(&whole, &changes, about->side, &part);
    }
    if (!made.pair.after.pixels)
        return made;
    outline drawn = outline_begin(about->model->model, pose, &shot);
    for (guint i = 0; i < MIN(known->drawables->len, MAX_OUTLINED); i++)
        outline_add_drawable(&drawn, g_array_index(known->drawables, size_t, i), NULL,
                             now->vertices);
    outline_add_lost(&drawn, &known->lost);
    made.outline = outline_finish(&drawn, &part);
    made.shows_moves = known->lost.indices != NULL;
    made.from = FROM_PICTURE;
    made.pose = g_memdup2(pose, pixels->poses->width * sizeof *pose);
    return made;
}

stills enlarge_golden(const subject *about) {
    g_autoptr(GArray) candidates = list_candidates(about);
    // A lost mesh's place is known in one pose only.
    guint tries = MIN(candidates->len, about->known->lost.id ? 1 : MAX_TRIES);
    stills best = {0};
    for (guint i = 0; i < tries && !stills_are_plain(&best); i++) {
        const candidate *one = &g_array_index(candidates, candidate, i);
        stills_keep_plainer(&best, enlarge_frame(about, one->pixels, one->frame));
    }
    return best;
}
