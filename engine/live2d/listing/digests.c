// Hashes of each object's own data. Other objects enter only by id, and parameters only into the
// animation aspect. Goldens store these, so what goes into them must not change.
#include "base/digest.h"
#include "live2d/puppet.h"

static const char *id_of(const live2d_rig *rig, uint32_t object) {
    return object == RIG_NONE ? NULL : rig->objects[object].id;
}

// Keyforms that agree count as one, and zero differences as none, so that adding a key or a blend
// shape for the sake of one aspect leaves the others alone.
static void digest_values(uint64_t *digest, const live2d_rig *rig, const rig_object *object,
                          unsigned values) {
    uint32_t own_count = rig->bindings[object->binding].keyform_count;
    for (unsigned v = 0; v < VALUE_COUNT; v++) {
        if (!(values >> v & 1))
            continue;
        bool varies = false;
        for (uint32_t k = 1; k < own_count; k++)
            varies |= object->keyforms[k].values[v] != object->keyforms[0].values[v];
        for (uint32_t k = 0; k < (varies ? own_count : 1); k++)
            digest_float(digest, object->keyforms[k].values[v] + 0);
        for (uint32_t k = own_count; k < object->keyform_count; k++) {
            if (object->keyforms[k].values[v] != 0) {
                digest_int(digest, k - own_count);
                digest_float(digest, object->keyforms[k].values[v]);
            }
        }
    }
}

static void digest_axis(uint64_t *digest, const live2d_rig *rig, const rig_axis *axis) {
    digest_text(digest, rig->parameters[axis->parameter].id);
    digest_bytes(digest, axis->keys, axis->key_count * sizeof(float));
    digest_int(digest, axis->base_key);
    if (axis->weights)
        digest_bytes(digest, axis->weights, axis->key_count * sizeof(float));
}

static void digest_drivers(uint64_t *digest, const live2d_rig *rig, const rig_object *object) {
    const rig_binding *binding = &rig->bindings[object->binding];
    for (uint32_t i = 0; i < binding->axis_count; i++)
        digest_axis(digest, rig, &rig->axes[binding->axes[i]]);
    for (uint32_t i = 0; i < object->shape_count; i++) {
        const rig_shape *shape = &rig->shapes[object->first_shape + i];
        digest_axis(digest, rig, shape->axis);
        // A sum, since the order of limits means nothing.
        uint64_t limits = 0;
        for (uint32_t k = 0; k < shape->limit_count; k++) {
            uint64_t one = 0;
            digest_axis(&one, rig, &rig->limits[shape->limits[k]]);
            limits += one;
        }
        digest_bytes(digest, &limits, sizeof limits);
    }
}

static void digest_shape(uint64_t *digest, const live2d_rig *rig, const rig_object *object) {
    digest_text(digest, id_of(rig, object->deformer));
    for (uint32_t k = 0; k < object->keyform_count; k++) {
        const rig_keyform *keyform = &object->keyforms[k];
        if (object->kind == RIG_ROTATION)
            digest_int(digest, keyform->flip_x + 2 * keyform->flip_y);
        else
            digest_bytes(digest, keyform->points, object->point_count * sizeof(rig_point));
    }
}

static void digest_style(uint64_t *digest, const live2d_rig *rig, const rig_drawable *drawable) {
    digest_int(digest, drawable->colour);
    digest_int(digest, drawable->alpha);
    digest_int(digest, drawable->double_sided + 2 * drawable->mask_inverted);
    if (drawable->mask_set == RIG_NONE)
        return;
    const rig_mask_set *set = &rig->mask_sets[drawable->mask_set];
    for (size_t i = 0; i < set->count; i++)
        digest_text(digest, rig->objects[rig->meshes.first + set->meshes[i]].id);
}

static void digest_mesh(uint64_t *digests, const live2d_rig *rig, const rig_object *mesh) {
    const rig_drawable *drawable = &rig->drawables[mesh->drawable];
    digest_int(&digests[PEG_ASPECT_TOPOLOGY], mesh->point_count);
    digest_bytes(&digests[PEG_ASPECT_TOPOLOGY], drawable->indices,
                 drawable->index_count * sizeof(uint16_t));
    digest_int(&digests[PEG_ASPECT_TEXTURE], drawable->texture);
    digest_bytes(&digests[PEG_ASPECT_TEXTURE], drawable->uvs,
                 mesh->point_count * sizeof(rig_point));
    digest_style(&digests[PEG_ASPECT_APPEARANCE], rig, drawable);
}

static void digest_glue(uint64_t *digests, const live2d_rig *rig, const rig_object *glue) {
    size_t count = 2 * (size_t)glue->glue.pair_count;
    digest_values(&digests[PEG_ASPECT_GEOMETRY], rig, glue, VALUES_INTENSITY);
    digest_bytes(&digests[PEG_ASPECT_GEOMETRY], glue->glue.weights, count * sizeof(float));
    digest_text(&digests[PEG_ASPECT_TOPOLOGY], id_of(rig, glue->glue.meshes[0]));
    digest_text(&digests[PEG_ASPECT_TOPOLOGY], id_of(rig, glue->glue.meshes[1]));
    digest_bytes(&digests[PEG_ASPECT_TOPOLOGY], glue->glue.vertices, count * sizeof(uint16_t));
}

static void digest_object(uint64_t *digests, const live2d_rig *rig, const rig_object *object) {
    uint64_t *geometry = &digests[PEG_ASPECT_GEOMETRY];
    uint64_t *appearance = &digests[PEG_ASPECT_APPEARANCE];
    digest_drivers(&digests[PEG_ASPECT_ANIMATION], rig, object);
    digest_values(&digests[PEG_ASPECT_ORDER], rig, object, object->mixed_values & VALUES_ORDER);
    if (object->kind != RIG_GLUE) {
        digest_text(appearance, id_of(rig, object->part));
        digest_int(appearance, object->enabled);
    }
    // With the colours even where the version has none, so that a newer export agrees.
    if (object->mixed_values & VALUES_OPACITY)
        digest_values(appearance, rig, object, VALUES_OPACITY | VALUES_COLOURS);

    switch (object->kind) {
    case RIG_PART:
        digest_int(appearance,
                   object->folder.starts_visible + 2 * (object->folder.offscreen != RIG_NONE));
        digest_int(&digests[PEG_ASPECT_ORDER], object->folder.group != RIG_NONE);
        break;
    case RIG_WARP:
        digest_shape(geometry, rig, object);
        digest_int(geometry, object->grid.bilinear);
        digest_int(&digests[PEG_ASPECT_TOPOLOGY], object->grid.columns);
        digest_int(&digests[PEG_ASPECT_TOPOLOGY], object->grid.rows);
        break;
    case RIG_ROTATION:
        digest_shape(geometry, rig, object);
        digest_float(geometry, object->base_angle);
        digest_values(geometry, rig, object, VALUES_PLACEMENT);
        break;
    case RIG_MESH:
        digest_shape(geometry, rig, object);
        digest_mesh(digests, rig, object);
        break;
    case RIG_GLUE:
        digest_glue(digests, rig, object);
        break;
    case RIG_OFFSCREEN:
        digest_style(appearance, rig, &rig->drawables[object->drawable]);
        break;
    }
}

uint64_t live2d_digest_style(const live2d_rig *rig, const rig_drawable *drawable) {
    uint64_t digest = 0;
    digest_style(&digest, rig, drawable);
    digest_text(&digest, id_of(rig, rig->objects[drawable->object].part));
    return digest;
}

void live2d_digest_objects(const live2d_rig *rig, peg_object *objects) {
    for (uint32_t i = 0; i < rig->object_count; i++)
        digest_object(objects[i].digests, rig, &rig->objects[i]);
}
