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

// A pixel for each cell, in these premultiplied `colours`.
static bool cells_draw(const peg_cells *cells, const uint8_t *colours, peg_image *image) {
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
    if (cells_draw(&cells, change->old->colours, &added.old_art) &&
        cells_draw(&cells, cells.colours[0], &added.new_art))
        g_array_append_val(made->repaints, added);
    else
        peg_image_free(&added.old_art);
}

static const art_patch *find_patch(const revision *self, const char *id) {
    for (guint i = 0; self->art && i < self->art->patches->len; i++) {
        if (g_str_equal(g_array_index(self->art->patches, art_patch, i).drawable, id))
            return &g_array_index(self->art->patches, art_patch, i);
    }
    return NULL;
}

// Only the size of the cells comes from today's texture.
static void add_lost_art(const revision *self, illustration *made, const art_patch *old) {
    size_t texture = 0;
    const peg_texture_info *info = NULL;
    while ((info = peg_model_texture(self->model->model, texture)) && !info->used)
        texture++;
    if (!info || !self->reads_textures)
        return;
    add_repaint(self, made, &(art_change){old, PEG_NONE, texture, old->shape.uvs, 0});
    if (made->repaints->len == 0)
        return;
    repaint *added = &g_array_index(made->repaints, repaint, made->repaints->len - 1);
    added->texture = PEG_NONE;
    memset(added->new_art.pixels, 0,
           4 * (size_t)added->new_art.width * (size_t)added->new_art.height);
}

// Takes the first frame of a case that showed the mesh, and that frame's pose.
static bool find_lost_mesh(revision *self, illustration *made, const revised_case *seen_in,
                           const char *id) {
    const check *source = revised_check(seen_in, SEES_VERTICES);
    g_auto(replay) frames = {0};
    if (!source || !replay_open(&frames, self, source))
        return false;
    size_t dimensions = self->model->info->dimensions;
    for (guint i = 0; i < frames.gone->len; i++) {
        const stored_mesh *mesh = &g_array_index(frames.gone, stored_mesh, i);
        for (size_t frame = 0; g_str_equal(mesh->id, id) && frame < frames.frame_count; frame++) {
            stored_frame old = replay_frame(&frames, frame);
            if (!old.vertices || !old.states[mesh->index].visible)
                continue;
            g_free(made->pose);
            made->pose = revision_copy_pose(self, pose_at(frames.poses, frame));
            made->lost.id = g_strdup(id);
            made->lost.vertex_count = mesh->vertex_count;
            made->lost.vertices = g_memdup2(old.vertices + mesh->first_vertex * dimensions,
                                            mesh->vertex_count * dimensions * sizeof(float));
            return true;
        }
    }
    return false;
}

// Today's model cannot draw it, so the cases that have a picture of it come first.
static void add_lost_mesh(revision *self, illustration *made, const char *id) {
    bool is_found = false;
    for (int with_picture = 1; with_picture >= 0; with_picture--) {
        for (size_t i = 0; !is_found && i < self->case_count; i++) {
            if ((revised_check(&self->cases[i], SEES_PIXELS) != NULL) == with_picture)
                is_found = find_lost_mesh(self, made, &self->cases[i], id);
        }
    }
    const art_patch *old = is_found ? find_patch(self, id) : NULL;
    if (!old || old->vertex_count != made->lost.vertex_count)
        return;
    made->lost.index_count = old->shape.index_count;
    made->lost.indices = g_memdup2(old->shape.indices, old->shape.index_count * sizeof(uint16_t));
    add_lost_art(self, made, old);
}

// The case in which the edit was played or, if only a trace shows it, the first whose trace does.
static const revised_case *find_playback(const revision *self, const edit *one) {
    const effect *measured = &one->measured;
    if (measured->channel && measured->old_pose)
        return &self->cases[measured->played_case];
    for (size_t i = 0; measured->channel && i < self->case_count; i++) {
        const check *traced = revised_check(&self->cases[i], SEES_TRACE);
        if (traced && id_table_find(&traced->found.divergences, measured->channel))
            return &self->cases[i];
    }
    return NULL;
}

static void add_old_playback(const revision *self, illustration *made, const revised_case *played) {
    const peg_trace *trace = checked_case_playback(played->checked);
    const check *traced = revised_check(played, SEES_TRACE);
    const peg_poses *old = &played->old_poses;
    if (old->count > 0) {
        made->old_values = g_memdup2(old->values, old->count * old->width * sizeof(float));
        made->old_frame_count = old->count;
    } else if (traced && trace->values != trace->poses) {
        g_autoptr(GHashTable) renames = revision_list_renames(self);
        made->old_values = revision_read_old_values(self, traced, renames);
        made->old_frame_count = trace->frame_count;
    }
    made->trace = made->old_values ? trace : NULL;
}

static const float *pose_of_moment(const revision *self, const peg_trace *trace, float seconds) {
    size_t frame = 0;
    while (frame + 1 < trace->frame_count && trace->seconds[frame] < seconds)
        frame++;
    return trace->poses + frame * self->model->info->control_count;
}

static void add_old_frame(revision *self, illustration *made, const edit *one, sighting where) {
    const effect *measured = &one->measured;
    if (where.amount > 0) {
        add_stored_frame(self, made, where);
    } else if (measured->old_pose) {
        made->is_replayed = copy_frame(
            self, made, (moment){.pose = measured->old_pose, .values = measured->old_values});
    } else if (one->kind == EDIT_ADDED && copy_frame(self, made, (moment){.pose = made->pose})) {
        for (size_t i = 0; i < self->model->info->drawable_count; i++)
            made->old_states[i].visible &= self->drawables[i].old_id != NULL;
    } else if (one->kind == EDIT_REMOVED && measured->size > 0) {
        add_lost_mesh(self, made, one->before->record->id);
    }
}

void revision_illustrate(revision *self, revised_case *owner, const result_cause *cause,
                         const edit *one) {
    enum { MAX_REPAINTS = 4 };
    const effect *measured = &one->measured;
    illustration *made = illustration_new(cause);
    g_ptr_array_add(owner->checked->illustrations, made);
    g_autoptr(GArray) drawables =
        effect_list_drawables(measured, self->model->info->drawable_count);
    g_array_append_vals(made->drawables, drawables->data, drawables->len);
    for (guint i = 0; measured->art && i < MIN(measured->art->len, MAX_REPAINTS); i++)
        add_repaint(self, made, &g_array_index(measured->art, art_change, i));
    const revised_case *played = find_playback(self, one);
    if (played)
        add_old_playback(self, made, played);
    sighting where;
    const float *pose = edit_pose(self, one, &where);
    if (!pose && made->trace)
        pose = pose_of_moment(self, made->trace, measured->seconds);
    if (!pose)
        return;
    made->pose = revision_copy_pose(self, pose);
    add_old_frame(self, made, one, where);
}
