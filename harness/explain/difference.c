#include "explain/difference.h"

#include "check/frame_difference.h"

#include <math.h>

typedef struct box {
    float low[3], high[3];
} box;

static box box_around(const float *vertices, size_t count, size_t dimensions) {
    box around = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        for (size_t axis = 0; axis < dimensions; axis++) {
            around.low[axis] = MIN(around.low[axis], vertices[i * dimensions + axis]);
            around.high[axis] = MAX(around.high[axis], vertices[i * dimensions + axis]);
        }
    }
    return around;
}

float vertices_extent(const revision *self, const float *vertices, size_t count) {
    const peg_model_info *info = self->model->info;
    box around = box_around(vertices, count, info->dimensions);
    float longest = 0;
    for (size_t axis = 0; axis < info->dimensions; axis++)
        longest = fmaxf(longest, around.high[axis] - around.low[axis]);
    return fminf(longest * info->pixels_per_unit / self->pixel, 1e9F);
}

static float largest_probe_move(const GArray *probes, const float *old, const float *now,
                                size_t dimensions) {
    float largest = 0;
    for (guint i = 0; i < probes->len; i++) {
        const probe *one = &g_array_index(probes, probe, i);
        float was[3] = {0};
        probe_locate(one, old, dimensions, was);
        largest = fmaxf(largest, largest_move(was, now + one->vertex * dimensions, 1, dimensions));
    }
    return largest;
}

static float measure_move(const revision *self, size_t index, const stored_mesh *stored,
                          const float *old, const float *now) {
    const peg_model_info *info = self->model->info;
    const peg_drawable *drawable = peg_model_drawable(self->model->model, index);
    const GArray *probes = stored->id ? self->drawables[index].probes : NULL;
    old += stored->first_vertex * info->dimensions;
    now += drawable->first_vertex * info->dimensions;
    for (guint i = 0; probes && i < 3 * probes->len; i++) {
        if (g_array_index(probes, probe, i / 3).corners[i % 3] >= stored->vertex_count)
            return 0;
    }
    if (probes)
        return info->pixels_per_unit * largest_probe_move(probes, old, now, info->dimensions);
    size_t count = stored->vertex_count == drawable->vertex_count ? stored->vertex_count : 0;
    return info->pixels_per_unit * largest_move(old, now, count, info->dimensions);
}

typedef struct stacked {
    int32_t before, after;
    size_t drawable;
    box around;
    bool has_box;
} stacked;

static int compare_stacked(const void *first, const void *second) {
    const stacked *a = first;
    const stacked *b = second;
    return (a->before > b->before) - (a->before < b->before);
}

static bool overlap(const revision *self, const peg_frame *now, stacked *a, stacked *b) {
    size_t dimensions = self->model->info->dimensions;
    stacked *both[] = {a, b};
    for (size_t i = 0; i < 2; i++) {
        const peg_drawable *drawable = peg_model_drawable(self->model->model, both[i]->drawable);
        if (drawable->is_layer || dimensions > 2)
            return true;
        if (!both[i]->has_box)
            both[i]->around = box_around(now->vertices + drawable->first_vertex * dimensions,
                                         drawable->vertex_count, dimensions);
        both[i]->has_box = true;
    }
    return a->around.low[0] < b->around.high[0] && b->around.low[0] < a->around.high[0] &&
           a->around.low[1] < b->around.high[1] && b->around.low[1] < a->around.high[1];
}

// An insertion sort from the old order to the new meets exactly the pairs that changed places.
static void find_restacked(const revision *self, const peg_frame *now, stacked *stack, size_t count,
                           drawable_difference *differences) {
    enum { MAX_PAIRS = 200000 };
    qsort(stack, count, sizeof *stack, compare_stacked);
    size_t pairs = 0;
    for (size_t i = 1; i < count; i++) {
        for (size_t k = i; k > 0 && stack[k - 1].after > stack[k].after && ++pairs < MAX_PAIRS;
             k--) {
            bool shows = overlap(self, now, &stack[k - 1], &stack[k]);
            stacked lower = stack[k];
            stack[k] = stack[k - 1];
            stack[k - 1] = lower;
            for (size_t n = 0; shows && n < 2; n++) {
                differences[stack[k - n].drawable].amounts[CHANGE_ORDER] = 1;
                differences[stack[k - n].drawable].passed = stack[k - 1 + n].drawable;
            }
        }
    }
}

void frames_compare(const revision *self, const stored_frame *old, const stored_mesh *meshes,
                    const peg_frame *now, drawable_difference *differences) {
    size_t count = self->model->info->drawable_count;
    g_autofree stacked *stack = g_new(stacked, count + 1);
    size_t stack_size = 0;
    bool same_order = true;
    memset(differences, 0, count * sizeof *differences);
    for (size_t i = 0; i < count; i++) {
        const peg_drawable *drawable = peg_model_drawable(self->model->model, i);
        stored_mesh stored =
            meshes ? meshes[i]
                   : (stored_mesh){NULL, i, drawable->first_vertex, drawable->vertex_count};
        if (stored.index == PEG_NONE)
            continue;
        const peg_state *before = &old->states[stored.index];
        const peg_state *after = &now->states[i];
        drawable_difference *own = &differences[i];
        if (before->enabled && after->enabled)
            own->amounts[CHANGE_PLACE] =
                measure_move(self, i, &stored, old->vertices, now->vertices);
        own->amounts[CHANGE_LOOK] = look_change(before, after);
        own->renumbered = before->draw_order != after->draw_order;
        // What is all but transparent in both frames shows nothing of a move.
        float opacity = MAX(before->opacity, after->opacity) * 255;
        bool is_shown = (before->visible || after->visible) &&
                        (self->model->info->dimensions > 2 || opacity >= 1);
        if (is_shown && (own->amounts[CHANGE_PLACE] > 0 || own->amounts[CHANGE_LOOK] > 0))
            is_shown = !revision_is_blank(self, i);
        own->is_shown |= is_shown;
        for (size_t k = 0; is_shown && k < drawable->mask_count; k++)
            differences[drawable->masks[k]].is_shown = true;
        if (!before->visible || !after->visible || drawable_is_empty(drawable) ||
            (self->model->info->dimensions == 2 && opacity < NOTICEABLE_STEPS))
            continue;
        stack[stack_size++] =
            (stacked){.before = before->render_order, .after = after->render_order, .drawable = i};
        same_order &= before->render_order == after->render_order;
    }
    if (!same_order)
        find_restacked(self, now, stack, stack_size, differences);
}

const peg_frame *moment_frame(const revision *self, moment when) {
    return when.values ? peg_instance_replay(self->tools->instance, when.pose, when.values, NULL)
                       : peg_instance_pose(self->tools->instance, when.pose, NULL);
}

float moments_compare(revision *self, moment old, moment now, sighting where, effect *measured) {
    const peg_model_info *info = self->model->info;
    const peg_frame *output = moment_frame(self, old);
    if (!output || info->drawable_count == 0)
        return 0;
    g_autofree float *vertices =
        g_memdup2(output->vertices, info->vertex_count * info->dimensions * sizeof(float));
    g_autofree peg_state *states = g_memdup2(output->states, info->drawable_count * sizeof *states);
    g_autofree drawable_difference *differences = g_new(drawable_difference, info->drawable_count);
    if (!(output = moment_frame(self, now)))
        return 0;
    frames_compare(self, &(stored_frame){vertices, states}, NULL, output, differences);
    float largest[CHANGE_TYPES] = {0};
    for (size_t i = 0; i < info->drawable_count; i++) {
        for (change_type type = 0; type < CHANGE_TYPES; type++) {
            bool shows = differences[i].is_shown && !(now.is_rounded && type == CHANGE_ORDER);
            float *kept = shows ? &largest[type] : &measured->hidden;
            *kept = MAX(differences[i].amounts[type], *kept);
        }
    }
    effect alone = {0};
    for (change_type type = 0; type < CHANGE_TYPES; type++) {
        where.amount = largest[type];
        effect_add_sighting(&alone, type, where, 0);
    }
    float strength = effect_strength(&alone, self->pixel);
    if (strength > effect_strength(measured, self->pixel)) {
        g_free(measured->pose);
        g_free(measured->old_pose);
        g_clear_pointer(&measured->drawables, g_hash_table_unref);
        measured->pose = revision_copy_pose(self, now.pose);
        measured->old_pose = revision_copy_pose(self, old.pose);
        change_type type = effect_strongest_type(&alone, self->pixel);
        float least = effect_sighting(&alone, type).amount / 8;
        for (size_t i = 0; i < info->drawable_count; i++) {
            if (differences[i].is_shown && differences[i].amounts[type] >= least)
                effect_add_drawable(measured, i, info->drawable_count,
                                    differences[i].amounts[type]);
        }
    }
    for (change_type type = 0; type < CHANGE_TYPES; type++)
        effect_add_sighting(measured, type, alone.seen[type][0], 0);
    return strength;
}
