#include "explain/revision.h"

#include "check/checks.h"

#include <math.h>

// A canvas pixel or, where there is no canvas, one of a picture of the model at rest.
static float size_of_pixel(const model_under_test *model, const test_case *test) {
    g_auto(peg_poses) rest = {0};
    peg_shot shot = settings_shot(&test->settings);
    if (model->info->dimensions == 2 ||
        !peg_model_create_poses(model->model, 1, NULL, &rest, NULL) ||
        !peg_model_fit_view(model->model, PEG_FIT_CONTENT, rest.values, 1, &shot.view, NULL))
        return 1;
    float pixel = 2 * fmaxf(shot.view.half_width / (float)shot.width,
                            shot.view.half_height / (float)shot.height);
    return pixel > 0 ? pixel : 1;
}

static void free_array(void *array) {
    g_ptr_array_unref(array);
}

void revision_init(revision *self, const model_under_test *model, checked_case *const *cases,
                   size_t count, worker *tools) {
    *self = (revision){.model = model,
                       .tools = tools,
                       .cases = g_new0(revised_case, count),
                       .case_count = count,
                       .cases_by_name = g_hash_table_new(g_str_hash, g_str_equal),
                       .tolerance = settings_tolerance(&cases[0]->test->settings, model->renderer),
                       .pixel = size_of_pixel(model, cases[0]->test),
                       .drawables = g_new0(revised_drawable, model->info->drawable_count + 1),
                       .controls = g_hash_table_new(g_str_hash, g_str_equal),
                       .edits = g_ptr_array_new_with_free_func(edit_free),
                       .edits_of = g_hash_table_new_full(NULL, NULL, NULL, free_array),
                       .file_names = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       .followers = g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < model->cases->len; i++)
        self->reads_textures |= case_needs(model->cases->pdata[i]) & NEEDS_TEXTURES;
    for (size_t i = 0; i < count; i++) {
        self->cases[i] = (revised_case){
            .checked = cases[i], .edits = g_ptr_array_new(), .known = g_hash_table_new(NULL, NULL)};
        g_hash_table_insert(self->cases_by_name, cases[i]->test->name, &self->cases[i]);
        // What one case does not tolerate is a cause.
        tolerance own = settings_tolerance(&cases[i]->test->settings, model->renderer);
        self->tolerance.vertex = fmin(self->tolerance.vertex, own.vertex);
        self->tolerance.channel = fmin(self->tolerance.channel, own.channel);
        self->tolerance.trace = fmin(self->tolerance.trace, own.trace);
    }
}

void revision_clear(revision *self) {
    for (size_t i = 0; i < self->case_count; i++) {
        g_ptr_array_unref(self->cases[i].edits);
        g_hash_table_unref(self->cases[i].known);
        peg_poses_free(&self->cases[i].old_poses);
        peg_poses_free(&self->cases[i].replayed);
    }
    for (size_t i = 0; i < self->model->info->drawable_count; i++)
        g_clear_pointer(&self->drawables[i].probes, g_array_unref);
    g_free(self->cases);
    g_free(self->drawables);
    g_free(self->is_shown);
    peg_poses_free(&self->showing);
    g_hash_table_unref(self->cases_by_name);
    g_hash_table_unref(self->controls);
    g_hash_table_unref(self->edits_of);
    g_hash_table_unref(self->followers);
    g_hash_table_unref(self->file_names);
    g_ptr_array_unref(self->edits);
    art_free(self->art);
    side_clear(&self->before);
    side_clear(&self->after);
}

edit *revision_add_edit(revision *self, edit_kind kind, peg_concern concern, const item *before,
                        const item *after) {
    edit *added = edit_new(kind, concern, before, after);
    g_ptr_array_add(self->edits, added);
    const item *both[] = {before, after};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        GPtrArray *own = both[i] ? g_hash_table_lookup(self->edits_of, both[i]) : NULL;
        if (both[i] && !own)
            g_hash_table_insert(self->edits_of, (item *)both[i], own = g_ptr_array_new());
        if (own)
            g_ptr_array_add(own, added);
    }
    return added;
}

edit *revision_find_edit(const revision *self, const item *one, edit_kind kind, int concern) {
    const GPtrArray *own = g_hash_table_lookup(self->edits_of, one);
    for (guint i = 0; own && i < own->len; i++) {
        edit *found = own->pdata[i];
        if (found->kind == kind && (concern < 0 || (int)found->concern == concern))
            return found;
    }
    return NULL;
}

edit *revision_file_edit(revision *self, const item *file) {
    edit *found = revision_find_edit(self, file, EDIT_CHANGED, -1);
    return found
               ? found
               : revision_add_edit(self, EDIT_CHANGED, PEG_CONCERN_ANIMATION, file->partner, file);
}

GHashTable *revision_list_renames(const revision *self) {
    GHashTable *renames = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->edits->len; i++) {
        const edit *one = self->edits->pdata[i];
        if (one->kind == EDIT_RENAMED)
            g_hash_table_insert(renames, (char *)one->before->record->id,
                                (char *)one->after->record->id);
    }
    return renames;
}

void revision_touch(revised_case *failed, edit *cause) {
    if (!failed || cause->last_touched == failed)
        return;
    cause->last_touched = failed;
    if (g_hash_table_add(failed->known, cause))
        g_ptr_array_add(failed->edits, cause);
}

revised_case *revision_find_case(const revision *self, const char *name) {
    return name ? g_hash_table_lookup(self->cases_by_name, name) : NULL;
}

// A control or a drawable has its record's id, with maybe something before or after it.
static const char *old_spelling(const revision *self, const item *now, const char *id) {
    const char *own = g_strrstr(id, now->record->id);
    if (!own)
        return id;
    g_autofree char *old = g_strdup_printf("%.*s%s%s", (int)(own - id), id,
                                           now->partner->record->id, own + strlen(now->record->id));
    return inventory_text(self->before.content, old);
}

void revision_follow_ids(revision *self) {
    const peg_model *model = self->model->model;
    const peg_model_info *info = self->model->info;
    g_autofree const item **of_object = g_new0(const item *, info->object_count + 1);
    g_autofree bool *has_record = g_new0(bool, info->control_count + 1);
    for (const item *now = self->after.items; now < self->after.items + self->after.count; now++) {
        size_t control = now->record->control;
        if (now->record->object != PEG_NONE)
            of_object[now->record->object] = now;
        if (control == PEG_NONE)
            continue;
        has_record[control] = true;
        if (now->partner)
            g_hash_table_insert(
                self->controls,
                (char *)old_spelling(self, now, peg_model_control(model, control)->id),
                GSIZE_TO_POINTER(control + 1));
    }
    for (size_t i = 0; i < info->control_count; i++) {
        if (!has_record[i])
            g_hash_table_insert(self->controls, (char *)peg_model_control(model, i)->id,
                                GSIZE_TO_POINTER(i + 1));
    }
    for (size_t i = 0; i < info->drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(model, i);
        const item *now = of_object[drawable->object];
        self->drawables[i].old_id = !now           ? drawable->id
                                    : now->partner ? old_spelling(self, now, drawable->id)
                                                   : NULL;
    }
}

size_t revision_control(const revision *self, const char *old_id) {
    return GPOINTER_TO_SIZE(g_hash_table_lookup(self->controls, old_id)) - 1;
}

static void note_shown(revision *self, const peg_poses *poses) {
    const peg_model_info *info = self->model->info;
    for (size_t frame = 0; frame < poses->count; frame++) {
        const peg_frame *output =
            peg_instance_pose(self->tools->instance, pose_at(poses, frame), NULL);
        for (size_t i = 0; output && i < info->drawable_count; i++) {
            if (self->is_shown[i] || !output->states[i].visible)
                continue;
            self->is_shown[i] = true;
            memcpy(pose_at(&self->showing, i), pose_at(poses, frame),
                   info->control_count * sizeof(float));
        }
    }
}

const float *revision_showing_pose(revision *self, size_t drawable) {
    const peg_model *model = self->model->model;
    size_t count = self->model->info->drawable_count;
    if (!self->is_shown) {
        self->is_shown = g_new0(bool, count + 1);
        g_auto(peg_poses) alternatives = {0};
        if (peg_model_create_poses(model, count, NULL, &self->showing, NULL) &&
            peg_model_poses(model, PEG_POSES_ALTERNATIVES, &alternatives, NULL))
            note_shown(self, &alternatives);
    }
    // The last entry says whether the key poses, which cost more, were tried.
    if (!self->is_shown[drawable] && !self->is_shown[count] && self->showing.values) {
        g_auto(peg_poses) keys = {0};
        self->is_shown[count] = true;
        if (peg_model_poses(model, PEG_POSES_KEYS, &keys, NULL))
            note_shown(self, &keys);
    }
    return self->is_shown[drawable] ? pose_at(&self->showing, drawable) : NULL;
}

// Most meshes are plainly painted in the first of a few triangles, which spares reading the rest.
static bool has_painted_triangle(const peg_model *model, size_t texture, peg_patch shape) {
    enum { TRIES = 4, PLAINLY_PAINTED = 16 * PEG_CELL_SIDE * PEG_CELL_SIDE };
    size_t triangles = shape.index_count / 3;
    for (size_t i = 0; i < TRIES && triangles > TRIES; i++) {
        peg_patch one = shape;
        one.indices += 3 * (triangles * (2 * i + 1) / (2 * TRIES));
        one.index_count = 3;
        g_auto(peg_cells) cells = {0};
        peg_model_average_texels(model, texture, &one, one.uvs, &cells, NULL);
        // A sliver that holds no texel's centre has one cell, sampled at a corner.
        size_t painted = 0, filled = 0;
        for (size_t k = 0; k < (size_t)cells.columns * (size_t)cells.rows; k++) {
            painted += cells.colours[k][3] * cells.counts[k] >= PLAINLY_PAINTED;
            filled += cells.counts[k] > 0;
        }
        if (painted > 0 && filled > 1)
            return true;
    }
    return false;
}

bool revision_is_blank(const revision *self, size_t drawable) {
    const peg_model *model = self->model->model;
    const peg_drawable *mesh = peg_model_drawable(model, drawable);
    revised_drawable *own = &self->drawables[drawable];
    if (drawable_is_empty(mesh))
        return true;
    if (own->is_art_known || !self->reads_textures || !art_follows_mesh(mesh) ||
        mesh->texture_count != 1 || self->model->info->dimensions > 2)
        return own->is_blank;
    own->is_art_known = true;
    peg_patch shape = art_shape(peg_model_texture(model, mesh->textures[0]), mesh);
    if (has_painted_triangle(model, mesh->textures[0], shape))
        return false;
    g_auto(peg_cells) cells = {0};
    peg_model_average_texels(model, mesh->textures[0], &shape, shape.uvs, &cells, NULL);
    size_t texels = 0;
    for (size_t i = 0; i < (size_t)cells.columns * (size_t)cells.rows; i++) {
        if (cells.colours[i][3] > 0)
            return false;
        texels += cells.counts[i];
    }
    return own->is_blank = texels > 0;
}

float *revision_copy_pose(const revision *self, const float *pose) {
    return g_memdup2(pose, self->model->info->control_count * sizeof(float));
}

const check *revised_check(const revised_case *failed, finding_kind sees) {
    const check *found = checked_case_find(failed->checked, sees);
    const result_cause *own = found ? cause_list_at(found->found.causes, 0) : NULL;
    return found && found->found.differs && !(own && own->kind == CAUSE_SETTINGS) ? found : NULL;
}

static bool record_drives(const side *own, const peg_record *record, const char *id, bool follows) {
    for (size_t i = 0; i < record->field_count; i++) {
        const peg_field *field = &record->fields[i];
        for (size_t k = 0; field->drives && k < field->reference_count; k++) {
            if (g_str_equal(follows ? match_follow(own, &field->references[k])
                                    : field->references[k].id,
                            id))
                return true;
        }
    }
    return false;
}

// A file's own fields, and its coming or going, bear on all that it holds.
bool edit_drives(const revision *self, const edit *one, const char *id) {
    if (one->kind != EDIT_CHANGED && one->kind != EDIT_ADDED && one->kind != EDIT_REMOVED)
        return false;
    const item *both[] = {one->before, one->after};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        bool is_whole =
            both[i] && item_is_file(both[i]) && (one->kind != EDIT_CHANGED || one->fields->len > 0);
        size_t count = is_whole ? both[i]->file->record_count : both[i] != NULL;
        for (size_t k = 0; k < count; k++) {
            if (record_drives(&self->before, both[i][k].record, id, i == 0))
                return true;
        }
    }
    return false;
}
