#include "preview/scene.h"

#include "preview/outline.h"
#include "preview/shapes.h"

static bool take_frame(scene_side *side, const peg_frame *frame) {
    const peg_model_info *info = peg_model_get_info(side->model);
    if (!frame)
        return false;
    if (frame->vertices)
        memcpy(side->vertices, frame->vertices,
               info->vertex_count * info->dimensions * sizeof(float));
    memcpy(side->states, frame->states, info->drawable_count * sizeof(peg_state));
    return true;
}

// `values` are those of a trace that is not its poses, or NULL.
static bool take_pose(scene_side *side, const float *pose, const float *values) {
    memmove(side->pose, pose, peg_model_get_info(side->model)->control_count * sizeof *pose);
    return take_frame(side, values ? peg_instance_replay(side->instance, pose, values, NULL)
                                   : peg_instance_pose(side->instance, pose, NULL));
}

static scene_side side_new(const peg_model *model, peg_instance *instance) {
    const peg_model_info *info = peg_model_get_info(model);
    scene_side side = {model,
                       instance,
                       g_new(float, info->control_count + 1),
                       g_new(float, info->vertex_count * info->dimensions + 1),
                       g_new(peg_state, info->drawable_count + 1),
                       g_new0(bool, info->drawable_count + 1)};
    peg_model_rest_pose(model, side.pose);
    return side;
}

static void side_clear(scene_side *side) {
    g_free(side->pose);
    g_free(side->vertices);
    g_free(side->states);
    g_free(side->own);
}

static bool changed_places(const illustration *known, const peg_state *now, size_t a, size_t b) {
    const peg_state *old = known->old_states;
    return (old[a].render_order < old[b].render_order) !=
           (now[a].render_order < now[b].render_order);
}

// A mask shows in what it clips, a mesh that was restacked against what it passed, and a layer in
// any mesh.
static void mark_own(const illustration *known, scene_side *side) {
    size_t count = peg_model_get_info(side->model)->drawable_count;
    bool is_restacked = known->cause->kind == CAUSE_ORDER && known->old_states;
    bool takes_all = known->drawables->len == 0 && !known->lost.id;
    g_autofree bool *named = g_new0(bool, count + 1);
    for (guint i = 0; i < known->drawables->len; i++) {
        size_t index = g_array_index(known->drawables, size_t, i);
        named[index] = true;
        takes_all |= i == 0 && peg_model_drawable(side->model, index)->is_layer;
        for (size_t k = 0; is_restacked && k < count; k++)
            side->own[k] |= changed_places(known, side->states, index, k);
    }
    for (size_t i = 0; i < count; i++) {
        const peg_drawable *drawable = peg_model_drawable(side->model, i);
        side->own[i] |= named[i] || takes_all;
        for (size_t k = 0; k < drawable->mask_count; k++)
            side->own[i] |= named[drawable->masks[k]];
    }
}

// Controls and meshes go by their ids.
static bool open_old_model(scene *self) {
    const peg_model *old = self->about->old_model, *today = self->after.model;
    self->from = FROM_MODEL;
    self->before = side_new(old, peg_instance_create(old, PEG_SIMD_AUTO, NULL));
    const peg_control *control = NULL;
    for (size_t i = 0; (control = peg_model_control(today, i)); i++) {
        size_t index = peg_model_find_control(old, control->id);
        if (index != PEG_NONE && self->after.pose[i] != control->rest)
            self->before.pose[index] = self->after.pose[i];
    }
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    if (self->about->known->lost.id)
        g_hash_table_add(own, self->about->known->lost.id);
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(today, i)); i++) {
        if (self->after.own[i])
            g_hash_table_add(own, (char *)drawable->id);
    }
    size_t found = 0;
    for (size_t i = 0; (drawable = peg_model_drawable(old, i)); i++)
        found += self->before.own[i] = g_hash_table_contains(own, drawable->id);
    return found > 0 && self->before.instance && take_pose(&self->before, self->before.pose, NULL);
}

bool scene_open(scene *self, const subject *about) {
    const illustration *known = about->known;
    const peg_model_info *info = about->model->info;
    *self = (scene){.about = about, .from = known->is_replayed ? FROM_TRACE : FROM_VERTICES};
    if (!info->has_pixels || info->drawable_count == 0 ||
        !(known->old_vertices || about->old_model))
        return false;
    self->after = side_new(about->model->model, about->tools->instance);
    if (!take_pose(&self->after, known->pose ? known->pose : self->after.pose, NULL))
        return false;
    mark_own(known, &self->after);
    if (about->old_model)
        return open_old_model(self);
    self->before = side_new(about->model->model, about->tools->instance);
    memcpy(self->before.pose, self->after.pose, info->control_count * sizeof(float));
    memcpy(self->before.own, self->after.own, info->drawable_count * sizeof(bool));
    return take_frame(&self->before, &(peg_frame){known->old_vertices, known->old_states});
}

void scene_close(scene *self) {
    if (self->from == FROM_MODEL)
        peg_instance_free(self->before.instance);
    side_clear(&self->before);
    side_clear(&self->after);
}

bool scene_seek(scene *self, size_t frame) {
    const illustration *known = self->about->known;
    const peg_trace *trace = known->trace;
    const float *pose =
        trace->poses + MIN(frame, trace->frame_count - 1) * self->about->model->info->control_count;
    const float *old =
        known->old_values + MIN(frame, known->old_frame_count - 1) * trace->channel_count;
    return (trace->values == trace->poses ? take_pose(&self->before, old, NULL)
                                          : take_pose(&self->before, pose, old)) &&
           take_pose(&self->after, pose, NULL);
}

void scene_use_shapes(scene *self) {
    scene_side *sides[] = {&self->before, &self->after};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        const peg_drawable *drawable = NULL;
        for (size_t k = 0; (drawable = peg_model_drawable(sides[i]->model, k)); k++) {
            for (size_t n = 0; n < drawable->mask_count; n++) {
                peg_state *mask = &sides[i]->states[drawable->masks[n]];
                mask->visible = mask->enabled;
            }
        }
    }
    self->as_shapes = true;
}

bool scene_turn(scene *self, float yaw, float pitch) {
    scene_side *sides[] = {&self->before, &self->after};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        size_t around = peg_model_find_role(sides[i]->model, PEG_ROLE_YAW);
        size_t above = peg_model_find_role(sides[i]->model, PEG_ROLE_PITCH);
        if (around == PEG_NONE || above == PEG_NONE)
            return false;
        sides[i]->pose[around] = remainderf(sides[i]->pose[around] + yaw, 360);
        sides[i]->pose[above] += pitch;
    }
    return true;
}

// A drawable without vertices, such as an effect, may lie anywhere in the model's own view.
static area side_bounds(const scene_side *side, const window *frame, bool only_own) {
    g_autofree plane_point *points = window_project(frame, side->model, side->pose, side->vertices);
    area found = NO_AREA;
    bool lies_anywhere = false;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(side->model, i)); i++) {
        if (!side->states[i].visible || (only_own && !side->own[i]))
            continue;
        found = area_join(found, area_of_drawable(drawable, points, NULL));
        lies_anywhere |= drawable->vertex_count == 0 && !drawable->is_layer;
    }
    peg_view view;
    if (!lies_anywhere ||
        !peg_model_fit_view(side->model, PEG_FIT_CONTENT, side->pose, 1, &view, NULL))
        return found;
    float middle[2], size = 2 * fmaxf(view.half_width, view.half_height);
    peg_model_project(side->model, side->pose, &(peg_shot){2, 2, {0}, {{0}, 1, 1}}, view.centre, 1,
                      middle);
    return area_join(found, area_around((plane_point){middle[0] - 1, 1 - middle[1]}, size, size));
}

area scene_bounds(const scene *self, bool only_own) {
    return area_join(side_bounds(&self->before, &self->frame, only_own),
                     side_bounds(&self->after, &self->frame, only_own));
}

peg_shot scene_shot(const scene *self, area seen, int side) {
    window frame = self->frame;
    frame.seen = seen;
    peg_shot shot = {side, side, {0}, window_view(&frame, self->after.model, self->after.pose)};
    memcpy(shot.background, self->about->background, sizeof shot.background);
    return shot;
}

static bool draw_side(const scene_side *side, peg_renderer *renderer, const peg_shot *shot,
                      bool alone, peg_image *picture) {
    size_t count = peg_model_get_info(side->model)->drawable_count;
    g_autofree peg_state *states = g_memdup2(side->states, count * sizeof *states);
    for (size_t i = 0; alone && i < count; i++)
        states[i].visible &= side->own[i] || peg_model_drawable(side->model, i)->is_layer;
    return picture_copy(peg_render_frame(renderer, side->instance,
                                         &(peg_frame){side->vertices, states}, shot, NULL),
                        picture);
}

bool scene_draw(const scene *self, const peg_shot *shot, bool alone, picture_pair *pair) {
    if (self->as_shapes)
        return shapes_draw(&self->before, shot, &pair->before) &&
               shapes_draw(&self->after, shot, &pair->after);
    peg_shot own = *shot;
    if (alone)
        memcpy(own.background, (uint8_t[]){128, 128, 128, 255}, sizeof own.background);
    peg_renderer *renderer = self->about->tools->renderer;
    // The pose gives the camera, and all that vertices and states leave open.
    return peg_instance_pose(self->before.instance, self->before.pose, NULL) &&
           draw_side(&self->before, renderer, &own, alone, &pair->before) &&
           peg_instance_pose(self->after.instance, self->after.pose, NULL) &&
           draw_side(&self->after, renderer, &own, alone, &pair->after);
}

char *scene_outline(const scene *self, area seen, const peg_shot *shot) {
    enum { MAX_MESHES = 3 };
    const illustration *known = self->about->known;
    const scene_side *after = &self->after;
    g_autofree plane_point *points =
        window_project(&self->frame, after->model, after->pose, after->vertices);
    outline drawn = outline_begin(after->model, after->pose, shot);
    for (guint i = 0, count = 0; i < known->drawables->len && count < MAX_MESHES; i++) {
        size_t index = g_array_index(known->drawables, size_t, i);
        area lies = area_of_drawable(peg_model_drawable(after->model, index), points, NULL);
        if (area_is_empty(area_meet(lies, seen)) && i > 0)
            continue;
        outline_add_drawable(&drawn, index, known->old_vertices, after->vertices);
        count++;
    }
    outline_add_lost(&drawn, &known->lost);
    return outline_finish(&drawn, NULL);
}
