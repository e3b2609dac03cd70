#include "explain/illustrate.h"

#include "explain/difference.h"
#include "explain/illustration.h"
#include "explain/words.h"

#include <math.h>

static bool copy_frame(revision *self, illustration *made, moment when) {
    const peg_model_info *info = self->model->info;
    const peg_frame *now = moment_frame(self, when);
    if (!now || info->vertex_count == 0)
        return false;
    made->old_vertices =
        g_memdup2(now->vertices, info->vertex_count * info->dimensions * sizeof(float));
    made->old_states = g_memdup2(now->states, info->drawable_count * sizeof(peg_state));
    return true;
}

static void copy_mesh(const revision *self, size_t index, const stored_mesh *stored,
                      const float *old, float *vertices) {
    size_t dimensions = self->model->info->dimensions;
    const peg_drawable *drawable = peg_model_drawable(self->model->model, index);
    const GArray *probes = self->drawables[index].probes;
    old += stored->first_vertex * dimensions;
    vertices += drawable->first_vertex * dimensions;
    if (!probes && stored->vertex_count == drawable->vertex_count)
        memcpy(vertices, old, stored->vertex_count * dimensions * sizeof(float));
    for (guint i = 0; probes && i < probes->len; i++) {
        const probe *one = &g_array_index(probes, probe, i);
        if (MAX(MAX(one->corners[0], one->corners[1]), one->corners[2]) < stored->vertex_count)
            probe_locate(one, old, dimensions, vertices + one->vertex * dimensions);
    }
}

// A vertex that the golden has no place for stays where it is today.
static void add_stored_frame(revision *self, illustration *made, sighting where) {
    const check *source = revised_check(&self->cases[where.case_index], SEES_VERTICES);
    g_auto(replay) frames = {0};
    if (!source || !replay_open(&frames, self, source) || where.frame >= frames.frame_count)
        return;
    stored_frame old = replay_frame(&frames, where.frame);
    if (!old.vertices || !copy_frame(self, made, (moment){.pose = made->pose}))
        return;
    for (size_t i = 0; i < self->model->info->drawable_count; i++) {
        const stored_mesh *stored = &frames.meshes[i];
        if (stored->index == PEG_NONE) {
            made->old_states[i].visible = 0;
            continue;
        }
        made->old_states[i] = old.states[stored->index];
        copy_mesh(self, i, stored, old.vertices, made->old_vertices);
    }
}

static bool draw_cells(const peg_cells *cells, const uint8_t *colours, peg_image *image) {
    if (!peg_image_create(cells->columns, cells->rows, image, NULL))
        return false;
    for (size_t i = 0; i < 4 * (size_t)cells->columns * (size_t)cells->rows; i++) {
        unsigned alpha = colours[i | 3];
        image->pixels[i] = i % 4 == 3 || alpha == 0
                               ? colours[i]
                               : (uint8_t)MIN(255, (colours[i] * 255U + alpha / 2) / alpha);
    }
    return true;
}

static void add_repaint(const revision *self, illustration *made, const art_change *change) {
    g_auto(peg_cells) cells = {0};
    repaint added = {.drawable = change->drawable, .texture = change->texture};
    if (!peg_model_average_texels(self->model->model, change->texture, &change->old->shape,
                                  change->uvs, &cells, NULL) ||
        (size_t)cells.columns * (size_t)cells.rows != change->old->cell_count)
        return;
    if (draw_cells(&cells, change->old->colours, &added.old_art) &&
        draw_cells(&cells, cells.colours[0], &added.new_art))
        g_array_append_val(made->repaints, added);
    else
        peg_image_free(&added.old_art);
}

void revision_illustrate(revision *self, revised_case *owner, const result_cause *cause,
                         const edit *one) {
    enum { MAX_REPAINTS = 4 };
    const effect *measured = &one->measured;
    sighting where;
    const float *pose = edit_pose(self, one, &where);
    if (!pose)
        return;
    illustration *made = illustration_new(cause);
    g_ptr_array_add(owner->checked->illustrations, made);
    made->pose = revision_copy_pose(self, pose);
    g_autoptr(GArray) drawables =
        effect_list_drawables(measured, self->model->info->drawable_count);
    g_array_append_vals(made->drawables, drawables->data, drawables->len);
    for (guint i = 0; measured->art && i < MIN(measured->art->len, MAX_REPAINTS); i++)
        add_repaint(self, made, &g_array_index(measured->art, art_change, i));
    if (where.amount > 0) {
        add_stored_frame(self, made, where);
    } else if (measured->old_pose) {
        copy_frame(self, made, (moment){measured->old_pose, measured->old_values});
    } else if (one->kind == EDIT_ADDED && copy_frame(self, made, (moment){.pose = pose})) {
        for (size_t i = 0; i < self->model->info->drawable_count; i++)
            made->old_states[i].visible &= self->drawables[i].old_id != NULL;
    }
    if (measured->old_pose && owner->old_poses.count > 0 &&
        where.case_index == (size_t)(owner - self->cases)) {
        pose_list_copy(self->model->model, owner->old_poses.values, owner->old_poses.count,
                       &made->old_poses, NULL);
        made->worst_frame = where.frame;
    }
}
