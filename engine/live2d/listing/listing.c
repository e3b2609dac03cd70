// The rig in the terms of the public interface: controls, objects, drawables and textures.
#include "live2d/puppet.h"
#include "util/error.h"

#include <stdlib.h>
#include <string.h>

// What the official renderer's one default mask texture holds.
enum { OFFICIAL_MASK_GROUPS = 36 };

static const warning_kind MISSING_TEXTURE = {"missing-texture", PEG_SEVERE,
                                             "restore the texture, or correct the model3.json"};
static const warning_kind UNUSED_TEXTURE = {
    "unused-texture", PEG_WARNING,
    "compare Textures in the model3.json with the export: meshes take a texture by its place "
    "there, so the list may be shifted, and the wrong one drawn"};
static const warning_kind MANY_MASKS = {
    "many-mask-groups", PEG_WARNING,
    "give the official renderer more mask textures, or let more meshes share the same masks"};

static int compare_floats(const void *first, const void *second) {
    float a = *(const float *)first;
    float b = *(const float *)second;
    return (a > b) - (a < b);
}

// Each parameter's keys are those of all its axes, sorted, without repeats.
static bool list_keys(peg_model *model, const live2d_rig *rig) {
    uint32_t axis_count = rig->axis_count + rig->shape_axis_count;
    g_autofree size_t *starts = g_new0(size_t, rig->parameter_count + 1);
    for (uint32_t i = 0; i < axis_count; i++) {
        const rig_axis *axis =
            i < rig->axis_count ? &rig->axes[i] : &rig->shape_axes[i - rig->axis_count];
        starts[axis->parameter + 1] += axis->key_count;
    }
    for (uint32_t i = 0; i < rig->parameter_count; i++)
        starts[i + 1] += starts[i];
    float *pool = ARENA_NEW(&model->memory, float, starts[rig->parameter_count]);
    if (!pool)
        return false;
    for (uint32_t i = 0; i < axis_count; i++) {
        const rig_axis *axis =
            i < rig->axis_count ? &rig->axes[i] : &rig->shape_axes[i - rig->axis_count];
        size_t *filled = &model->controls[axis->parameter].key_count;
        memcpy(pool + starts[axis->parameter] + *filled, axis->keys,
               axis->key_count * sizeof *pool);
        *filled += axis->key_count;
    }
    for (uint32_t i = 0; i < rig->parameter_count; i++) {
        peg_control *control = &model->controls[i];
        float *keys = pool + starts[i];
        qsort(keys, control->key_count, sizeof *keys, compare_floats);
        size_t distinct = 0;
        for (size_t k = 0; k < control->key_count; k++) {
            if (distinct == 0 || keys[k] != keys[distinct - 1])
                keys[distinct++] = keys[k];
        }
        control->keys = keys;
        control->key_count = distinct;
    }
    return true;
}

static peg_control new_control(const char *id, peg_control_kind kind, float minimum, float maximum,
                               float rest) {
    return (peg_control){.id = id,
                         .kind = kind,
                         .minimum = minimum,
                         .maximum = maximum,
                         .rest = rest,
                         .rig_default = rest};
}

bool live2d_list_controls(peg_model *model) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    peg_control *next = model->controls =
        ARENA_NEW(&model->memory, peg_control, model->info.control_count);
    if (!next)
        return false;
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < rig->parameter_count; i++) {
        const rig_parameter *parameter = &rig->parameters[i];
        *next = new_control(model_unique_id(model, taken, parameter->id), PEG_CONTROL_PARAMETER,
                            parameter->minimum, parameter->maximum, parameter->initial);
        next++->repeats = parameter->repeats;
    }
    for (uint32_t i = 0; i < rig->parts.end; i++) {
        g_autofree char *id =
            g_strconcat(model->family->info.part_prefix, rig->objects[i].id, NULL);
        *next++ = new_control(model_unique_id(model, taken, id), PEG_CONTROL_PART, 0, 1,
                              rig->objects[i].folder.starts_visible ? 1 : 0);
    }
    *next =
        new_control(model_unique_id(model, taken, "model/opacity"), PEG_CONTROL_OPTION, 0, 1, 1);
    // The files that are read next name controls, so they cannot wait for the index.
    for (size_t i = 0; i < model->info.control_count; i++)
        g_hash_table_insert(model->control_index, (char *)model->controls[i].id,
                            GSIZE_TO_POINTER(i + 1));
    return list_keys(model, rig);
}

bool live2d_list_objects(peg_model *model) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    model->objects = ARENA_NEW(&model->memory, peg_object, rig->object_count);
    if (!model->objects)
        return false;
    for (uint32_t i = 0; i < rig->object_count; i++) {
        const rig_object *object = &rig->objects[i];
        uint32_t parent = object->deformer != RIG_NONE ? object->deformer : object->part;
        model->objects[i] =
            (peg_object){.kind = rig_kind_name(object->kind),
                         .id = object->id,
                         .file = model->info.rig_path,
                         .parent = parent == RIG_NONE ? PEG_NONE : parent,
                         .first_keyform = (size_t)(object->keyforms - rig->keyforms),
                         .keyform_count = object->keyform_count};
        if (object->kind != RIG_GLUE || object->glue.pair_count == 0)
            continue;
        size_t *joined = ARENA_NEW(&model->memory, size_t, 2);
        if (!joined)
            return false;
        for (size_t side = 0; side < 2; side++)
            joined[side] = rig->objects[object->glue.meshes[side]].drawable;
        model->objects[i].joined = joined;
    }
    live2d_digest_objects(rig, model->objects);
    return true;
}

// Stands in for every texture that meshes use but the model3.json does not list.
static size_t add_unlisted_texture(peg_model *model, size_t number, bool used) {
    const char *path = live2d_of(model)->settings.path;
    peg_error failure;
    error_set(&failure, PEG_ERROR_MISSING,
              "%s: Textures[%zu]: meshes use this texture, but the list lacks it; add it there",
              path, number);
    if (used)
        warnings_add(&model->warnings, &MISSING_TEXTURE,
                     "meshes use texture %zu, which is not listed", number);
    g_autofree char *id = g_strdup_printf("Textures[%zu]", number);
    return model_add_texture(model, id, &(file_span){.path = path}, TEXTURE_PREMULTIPLIED_MIPMAPS,
                             used, &failure);
}

static void add_textures(peg_model *model) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    const model3 *settings = &live2d_of(model)->settings;
    g_autofree bool *used = g_new0(bool, settings->texture_count + 1);
    uint32_t first_unlisted = RIG_NONE;
    for (uint32_t i = 0; i < rig_range_size(rig->meshes); i++) {
        const rig_drawable *mesh = &rig->drawables[i];
        if (mesh->index_count > 0 && mesh->texture < settings->texture_count)
            used[mesh->texture] = true;
        else if (mesh->index_count > 0)
            first_unlisted = MIN(first_unlisted, mesh->texture);
    }
    for (size_t i = 0; i < settings->texture_count; i++) {
        const model3_file *file = &settings->textures[i];
        if (!file->written) {
            add_unlisted_texture(model, i, used[i]);
            continue;
        }
        model_add_texture(model, file->written, &(file_span){.path = file->path},
                          TEXTURE_PREMULTIPLIED_MIPMAPS, used[i], file->failure);
        if (!used[i])
            warnings_add(&model->warnings, &UNUSED_TEXTURE, "no mesh uses \"%s\"", file->written);
        if (file->failure)
            warnings_add(&model->warnings, &MISSING_TEXTURE, "\"%s\" cannot be found",
                         file->written);
    }
    if (first_unlisted != RIG_NONE)
        add_unlisted_texture(model, first_unlisted, true);
}

static void mark_hit_areas(peg_model *model) {
    const model3 *settings = &live2d_of(model)->settings;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < settings->hit_area_count; i++)
        g_hash_table_add(ids, (char *)settings->hit_areas[i].id);
    for (size_t i = 0; i < model->info.drawable_count; i++)
        model->drawables[i].is_hit_area = g_hash_table_contains(ids, model->drawables[i].id);
}

bool live2d_list_drawables(peg_model *model) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    model->drawables = ARENA_NEW(&model->memory, peg_drawable, rig->drawable_count);
    size_t *textures = ARENA_NEW(&model->memory, size_t, rig->drawable_count);
    if (!model->drawables || !textures)
        return false;
    if (model->info.has_pixels)
        add_textures(model);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < rig->drawable_count; i++) {
        const rig_drawable *source = &rig->drawables[i];
        const rig_object *object = &rig->objects[source->object];
        bool is_layer = object->kind == RIG_OFFSCREEN;
        rig_mask_set masks =
            source->mask_set == RIG_NONE ? (rig_mask_set){0} : rig->mask_sets[source->mask_set];
        textures[i] = MIN(source->texture, live2d_of(model)->settings.texture_count);
        model->drawables[i] =
            (peg_drawable){.id = model_unique_id(model, taken, object->id),
                           .object = source->object,
                           .is_layer = is_layer,
                           .first_vertex = is_layer ? rig->vertex_count : object->first_point,
                           .vertex_count = object->point_count,
                           .uvs = source->uvs,
                           .indices = source->indices,
                           .index_count = source->index_count,
                           .textures = &textures[i],
                           .texture_count = model->info.has_pixels && source->index_count > 0,
                           .masks = masks.meshes,
                           .mask_count = masks.count,
                           .style = live2d_digest_style(rig, source)};
    }
    mark_hit_areas(model);
    if (rig->mesh_mask_set_count > OFFICIAL_MASK_GROUPS)
        warnings_add_about(
            &model->warnings, &MANY_MASKS, model->info.rig_path, "",
            "%u mask groups, but by default the official renderer draws only %d correctly",
            rig->mesh_mask_set_count, OFFICIAL_MASK_GROUPS);
    return true;
}
