// What happened to the textures. Each mesh's art is compared in the mesh's own space, so the
// atlas's layout and size drop out. Resampling and lossy coding leave a little noise in every mesh,
// and no one threshold tells that from a repaint, so a mesh is judged against the rest of its
// atlas.
#include "explain/remesh.h"
#include "explain/revision.h"

#include <math.h>

// In steps of 1/255: in a noisy atlas, a cell stands out from BASE + FACTOR times the usual.
#define NOISE_BASE 14.0F
#define NOISE_FACTOR 3.0F
#define NOISE_OF_RESIZING 30.0F // at least
#define NOISE_LIMIT 44.0F

typedef struct compared_patch {
    const art_patch *old;
    size_t drawable; // PEG_NONE for a whole texture
    const item *file;
    edit *mapping;    // of its UVs or its triangles, or NULL
    const float *uvs; // where its art is read today
    bool was_moved, was_bent;
    float worst; // the largest change of a cell
    bool has_inner_cells;
    float bias; // the change of the mean colour
    size_t painted_cells, changed_cells;
} compared_patch;

static void compare_cells(compared_patch *patch, const peg_cells *cells) {
    // A cell with few texels shows a shift of the sampling as much as a change of the art.
    enum { ENOUGH_TEXELS = PEG_CELL_SIDE * PEG_CELL_SIDE * 2 / 3 };
    size_t count = (size_t)cells->columns * (size_t)cells->rows;
    double sums[4] = {0};
    double texels = 0;
    for (size_t i = 0; count == patch->old->cell_count && i < count; i++) {
        const uint8_t *old = patch->old->colours + 4 * i;
        int largest = 0;
        // Resampling bleeds across a mesh's edge, all in one direction.
        bool is_inner = cells->counts[i] >= PEG_CELL_SIDE * PEG_CELL_SIDE - PEG_CELL_SIDE / 2;
        for (size_t channel = 0; channel < 4; channel++) {
            int difference = cells->colours[i][channel] - old[channel];
            largest = MAX(largest, abs(difference));
            sums[channel] += (double)(difference * is_inner) * cells->counts[i];
        }
        bool is_painted = old[3] > 0 || cells->colours[i][3] > 0;
        texels += is_painted && is_inner ? cells->counts[i] : 0;
        patch->has_inner_cells |= is_painted && is_inner;
        patch->painted_cells += is_painted;
        patch->changed_cells += largest > 0;
        patch->worst = fmaxf(patch->worst, (float)(largest * MIN(cells->counts[i], ENOUGH_TEXELS)) /
                                               ENOUGH_TEXELS);
    }
    for (size_t channel = 0; channel < 4; channel++)
        patch->bias =
            fmaxf(patch->bias, (float)(fabs(sums[channel]) / fmax(texels, 4.0 * ENOUGH_TEXELS)));
}

// A repack turns, moves and scales a mesh as a whole, which keeps the proportions of its edges.
static void compare_uvs(compared_patch *patch, const peg_patch *now) {
    const peg_patch *old = &patch->old->shape;
    double totals[2] = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < old->index_count; i++) {
            size_t a = 2 * (size_t)old->indices[i];
            size_t b = 2 * (size_t)old->indices[i % 3 == 2 ? i - 2 : i + 1];
            double was = hypot((old->uvs[a] - old->uvs[b]) * (double)old->width,
                               (old->uvs[a + 1] - old->uvs[b + 1]) * (double)old->height);
            double is = hypot((now->uvs[a] - now->uvs[b]) * (double)now->width,
                              (now->uvs[a + 1] - now->uvs[b + 1]) * (double)now->height);
            totals[0] += pass == 0 ? was : 0;
            totals[1] += pass == 0 ? is : 0;
            patch->was_bent |= pass == 1 && fabs(is * totals[0] - was * totals[1]) > 2 * totals[1];
            patch->was_moved |=
                hypot((now->uvs[a] - old->uvs[a]) * (double)old->width,
                      (now->uvs[a + 1] - old->uvs[a + 1]) * (double)old->height) > 0.5;
        }
    }
}

static const item *file_of_texture(const revision *self, size_t texture) {
    const char *path = peg_model_texture(self->model->model, texture)->path;
    const peg_file *file = NULL;
    for (size_t i = 0; (file = peg_model_file(self->model->model, i)); i++) {
        if (file->texture != PEG_NONE && g_str_equal(file->path, path))
            return side_find(&self->after, "file", file->id);
    }
    return NULL;
}

// The partner of the old texture, unless the drawable has only another one now.
static const item *find_texture(const revision *self, const art_patch *old,
                                const peg_drawable *drawable) {
    const item *was = side_find(&self->before, "file", old->file);
    const item *same = was && was->partner && was->partner->file->source->texture != PEG_NONE
                           ? was->partner
                           : NULL;
    if (!drawable || drawable->texture_count != 1)
        return same;
    const peg_texture_info *only = peg_model_texture(self->model->model, drawable->textures[0]);
    return same && g_str_equal(same->file->source->path, only->path)
               ? same
               : file_of_texture(self, drawable->textures[0]);
}

static bool has_same_triangles(const art_patch *old, const peg_drawable *drawable) {
    return old->vertex_count == drawable->vertex_count &&
           old->shape.index_count == drawable->index_count &&
           memcmp(old->shape.indices, drawable->indices, 2 * drawable->index_count) == 0;
}

// A mesh that lies as it did has the cells that were recorded for it just now. NULL otherwise.
static const peg_cells *find_recorded_cells(const revision *self, const compared_patch *patch,
                                            const peg_patch *now) {
    const peg_drawable *drawable = peg_model_drawable(self->model->model, patch->drawable);
    const art_patch *old = patch->old;
    bool is_same = drawable && self->cells && self->cells[patch->drawable].colours &&
                   old->shape.width == now->width && old->shape.height == now->height &&
                   has_same_triangles(old, drawable) &&
                   memcmp(old->shape.uvs, now->uvs, 2 * old->vertex_count * sizeof(float)) == 0;
    return is_same ? &self->cells[patch->drawable] : NULL;
}

// False if there is nothing to compare.
static bool compare_patch(revision *self, compared_patch *patch) {
    const peg_model *model = self->model->model;
    const art_patch *old = patch->old;
    const peg_drawable *drawable = peg_model_drawable(model, patch->drawable);
    patch->file = find_texture(self, old, drawable);
    if (!patch->file || (drawable && !art_follows_mesh(drawable)))
        return false;
    bool is_other_file =
        !patch->file->partner || !g_str_equal(patch->file->partner->file->id, old->file);
    if (!patch->mapping && !is_other_file &&
        !revision_find_edit(self, patch->file, EDIT_CHANGED, -1))
        return false;
    size_t texture = patch->file->file->source->texture;
    peg_patch now = art_shape(peg_model_texture(model, texture), drawable);
    bool is_remeshed = drawable && !has_same_triangles(old, drawable);
    patch->uvs = is_remeshed ? old->shape.uvs : now.uvs;
    g_auto(peg_cells) averaged = {0};
    const peg_cells *recorded = find_recorded_cells(self, patch, &now);
    if (!recorded &&
        !peg_model_average_texels(model, texture, &old->shape, patch->uvs, &averaged, NULL))
        return false;
    const peg_cells *cells = recorded ? recorded : &averaged;
    compare_cells(patch, cells);
    if (!is_remeshed) {
        compare_uvs(patch, &now);
        patch->was_moved |= is_other_file;
        return true;
    }
    // Its art is where it was, or else there is no telling what became of it.
    bool stayed =
        patch->has_inner_cells ? patch->bias < NOTICEABLE_STEPS * 2 : patch->worst < NOISE_BASE;
    if (patch->mapping)
        remesh_compare(self, patch->mapping, patch->drawable, old, stayed ? cells : NULL, texture);
    patch->mapping = NULL;
    return stayed && remesh_overlaps(old, drawable);
}

static int compare_floats(const void *first, const void *second) {
    float a = *(const float *)first;
    float b = *(const float *)second;
    return (a > b) - (a < b);
}

// From what change on a cell stands out among the patches of one texture; 0 if any does.
static float find_threshold(const GArray *patches, const item *file) {
    g_autoptr(GArray) worst = g_array_new(FALSE, FALSE, sizeof(float));
    size_t painted = 0;
    size_t changed = 0;
    size_t changed_patches = 0;
    size_t faint_patches = 0;
    bool was_resampled = false;
    for (guint i = 0; i < patches->len; i++) {
        const compared_patch *patch = &g_array_index(patches, compared_patch, i);
        if (patch->file != file || patch->painted_cells == 0)
            continue;
        g_array_append_val(worst, patch->worst);
        was_resampled |= patch->was_moved;
        faint_patches += patch->worst > 0 && patch->worst < NOTICEABLE_STEPS / 2 + 1;
        // A mesh whose colour shifted as a whole is no sign of noise.
        bool may_be_noise = patch->bias < NOTICEABLE_STEPS;
        painted += may_be_noise ? patch->painted_cells : 0;
        changed += may_be_noise ? patch->changed_cells : 0;
        changed_patches += may_be_noise && patch->changed_cells > 0;
    }
    bool is_noisy = worst->len < 4 ? changed * 4 > painted && changed > 16
                                   : changed_patches * 3 > worst->len && changed > 16;
    if (!is_noisy)
        return was_resampled ? NOISE_BASE : faint_patches > 2 ? NOTICEABLE_STEPS : 0;
    g_array_sort(worst, compare_floats);
    float usual = worst->len < 4 ? 2 : g_array_index(worst, float, worst->len / 2);
    return fminf(NOISE_BASE + NOISE_FACTOR * usual, NOISE_LIMIT);
}

static edit *texture_edit(revision *self, const item *file, edit_kind kind) {
    edit *found = revision_find_edit(self, file, kind, -1);
    return found ? found : revision_add_edit(self, kind, PEG_CONCERN_TEXTURE, file->partner, file);
}

static bool shows_texture(const peg_model *model, const peg_drawable *drawable, const item *file) {
    for (size_t i = 0; i < drawable->texture_count; i++) {
        if (g_str_equal(peg_model_texture(model, drawable->textures[i])->path,
                        file->file->source->path))
            return true;
    }
    return false;
}

static void add_drawable_to(const revision *self, edit *cause, size_t drawable, float steps) {
    size_t count = self->model->info->drawable_count;
    effect_add_drawable(&cause->measured, drawable, count, steps);
    cause->reach = cause->reach ? cause->reach : g_new0(bool, count + 1);
    cause->reach[drawable] = true;
}

static int compare_art_changes(const void *first, const void *second) {
    float a = ((const art_change *)first)->steps;
    float b = ((const art_change *)second)->steps;
    return (a < b) - (a > b);
}

// Art that nothing shows is data, however much it changed.
static void add_patch_to(revision *self, edit *cause, const compared_patch *patch, float steps) {
    const peg_model *model = self->model->model;
    effect *measured = &cause->measured;
    bool is_whole = patch->drawable == PEG_NONE;
    bool is_plain = steps >= NOTICEABLE_STEPS && cause->kind <= EDIT_REPAINTED;
    size_t end = is_whole ? self->model->info->drawable_count : patch->drawable + 1;
    for (size_t i = is_whole ? 0 : patch->drawable; i < end; i++) {
        if (!shows_texture(model, peg_model_drawable(model, i), patch->file))
            continue;
        add_drawable_to(self, cause, i, steps);
        const float *pose = is_plain && (steps > measured->steps || !measured->pose)
                                ? revision_showing_pose(self, i)
                                : NULL;
        if (pose) {
            g_free(measured->pose);
            measured->pose = revision_copy_pose(self, pose);
        }
        measured->steps = fmaxf(measured->steps, steps);
    }
    if (!is_plain)
        return;
    art_change change = {patch->old, patch->drawable, patch->file->file->source->texture,
                         patch->uvs, steps};
    measured->art = measured->art ? measured->art : g_array_new(FALSE, FALSE, sizeof change);
    g_array_sort(g_array_append_val(measured->art, change), compare_art_changes);
}

static bool was_resized(const revision *self, const compared_patch *patch) {
    const peg_texture_info *now =
        peg_model_texture(self->model->model, patch->file->file->source->texture);
    return now->width != patch->old->shape.width || now->height != patch->old->shape.height;
}

static void judge_patch(revision *self, const compared_patch *patch, float threshold) {
    const item *file = patch->file;
    g_assert(file);
    if (was_resized(self, patch))
        threshold = fmaxf(threshold, NOISE_OF_RESIZING);
    bool has_new_texels = !file->partner || revision_find_edit(self, file, EDIT_CHANGED, -1);
    bool stands_out = threshold > 0 ? patch->worst >= threshold ||
                                          patch->bias >= fmaxf(NOTICEABLE_STEPS, threshold / 3)
                                    : patch->worst > 0;
    edit *mapping = patch->mapping;
    if (mapping)
        mapping->needs_picture = mapping->likely_shows = false;
    if (mapping && (!has_new_texels || (patch->was_bent && stands_out))) {
        // A shift by less than half a texel is rounding, whatever it does to a sharp edge.
        float steps = patch->was_moved ? patch->worst : fminf(patch->worst, 1);
        add_patch_to(self, mapping, patch, fmaxf(steps, 0.01F));
        return;
    }
    if (patch->was_moved && (mapping || !stands_out)) {
        edit *repack = texture_edit(self, file, EDIT_REPACKED);
        add_patch_to(self, repack, patch, stands_out ? 0 : patch->worst);
        if (mapping)
            mapping->leader = repack;
    } else if (mapping) {
        add_patch_to(self, mapping, patch, 0.01F);
    } else if (!stands_out && threshold > 0) {
        add_patch_to(
            self,
            texture_edit(self, file, was_resized(self, patch) ? EDIT_RESIZED : EDIT_RECOMPRESSED),
            patch, patch->worst);
    }
    if (stands_out)
        add_patch_to(self, texture_edit(self, file, EDIT_REPAINTED), patch,
                     fmaxf(patch->worst, patch->bias));
}

// The digests of the texels say which drawables lie under a change that is too small for the cells,
// or for which there are none.
static void find_repainted_drawables(revision *self, edit *repaint, const snapshot *old_texels) {
    const peg_model *model = self->model->model;
    const snapshot *now = snapshot_cache_current(self->model->snapshots, SNAPSHOT_TEXELS);
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; old_texels && (drawable = peg_model_drawable(model, i)); i++) {
        const char *old_id = self->drawables[i].old_id;
        const snapshot_art *was = old_id ? id_table_find(&old_texels->art, old_id) : NULL;
        const snapshot_art *is = id_table_find(&now->art, drawable->id);
        if (was && is && was->texels != is->texels &&
            shows_texture(model, drawable, repaint->after))
            add_drawable_to(self, repaint, i, 1);
    }
}

// What the patches told takes the place of the edit to the file.
static void settle_file(revision *self, edit *changed) {
    const item *file = changed->after;
    const field_change *first = edit_field(changed, 0);
    bool is_resized = first && first->before && first->after && first->before->text &&
                      first->after->text && g_str_equal(first->after->name, "size");
    edit *repack = revision_find_edit(self, file, EDIT_REPACKED, -1);
    if (is_resized)
        g_array_append_val(texture_edit(self, file, EDIT_RESIZED)->fields, *first);
    edit *recompressed = revision_find_edit(self, file, EDIT_RECOMPRESSED, -1);
    if (recompressed && repack)
        recompressed->leader = repack;
    changed->is_absorbed = true;
    if (repack || is_resized || recompressed || revision_find_edit(self, file, EDIT_REPAINTED, -1))
        return;
    edit *repaint = texture_edit(self, file, EDIT_REPAINTED);
    find_repainted_drawables(self, repaint, self->old_art);
    repaint->needs_picture = repaint->likely_shows = !self->art;
    repaint->measured.steps = self->art && repaint->measured.drawables ? 0.01F : 0;
}

static GArray *compare_patches(revision *self) {
    const peg_model *model = self->model->model;
    g_autoptr(GHashTable) by_old_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree edit **mappings = g_new0(edit *, self->model->info->object_count + 1);
    for (size_t i = 0; i < self->model->info->drawable_count; i++) {
        if (self->drawables[i].old_id)
            g_hash_table_insert(by_old_id, (char *)self->drawables[i].old_id,
                                GSIZE_TO_POINTER(i + 1));
    }
    for (guint i = 0; i < self->edits->len; i++) {
        edit *one = self->edits->pdata[i];
        if (one->kind == EDIT_CHANGED && one->object != PEG_NONE &&
            (one->concern == PEG_CONCERN_TEXTURE || one->concern == PEG_CONCERN_TOPOLOGY))
            mappings[one->object] = one;
    }
    GArray *patches = g_array_new(FALSE, FALSE, sizeof(compared_patch));
    for (guint i = 0; self->art && i < self->art->patches->len; i++) {
        const art_patch *old = &g_array_index(self->art->patches, art_patch, i);
        size_t index = GPOINTER_TO_SIZE(g_hash_table_lookup(by_old_id, old->drawable)) - 1;
        const peg_drawable *drawable = peg_model_drawable(model, index);
        compared_patch patch = {
            .old = old, .drawable = index, .mapping = drawable ? mappings[drawable->object] : NULL};
        if ((drawable || !*old->drawable) && old->cell_count > 0 && compare_patch(self, &patch))
            g_array_append_val(patches, patch);
    }
    return patches;
}

void revision_measure_art(revision *self) {
    guint edit_count = self->edits->len;
    g_autoptr(GArray) patches = compare_patches(self);
    const item *file = NULL;
    float threshold = 0;
    for (guint i = 0; i < patches->len; i++) {
        const compared_patch *patch = &g_array_index(patches, compared_patch, i);
        if (patch->file != file)
            threshold = find_threshold(patches, file = patch->file);
        judge_patch(self, patch, threshold);
    }
    for (guint i = 0; i < edit_count; i++) {
        edit *one = self->edits->pdata[i];
        if (one->kind == EDIT_CHANGED && one->concern == PEG_CONCERN_TEXTURE &&
            item_is_file(one->after) && one->after->file->source->texture != PEG_NONE)
            settle_file(self, one);
    }
}
