#include "live2d/listing/key_search.h"

#include "live2d/evaluate/weights.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WITNESSES = 24,
    // Objects and keyforms looked at for one model. After that, keyforms get only their own keys.
    MAX_STEPS = 40000000,
    // What it costs that something between a keyform and the output is transparent, or disabled.
    TRANSPARENT = 1,
    DISABLED = 1 << 20,
};

// The meshes through which a deformer may show: the first few below it, by id.
typedef struct witnesses {
    uint32_t count;
    uint32_t meshes[MAX_WITNESSES];
} witnesses;

struct key_search {
    const peg_model *model;
    const live2d_rig *rig;
    witnesses *witnesses; // per deformer
    float *values;        // of each parameter, as evaluation sees it
    bool *is_pinned;
    bool *always_shows;  // per object: no pose disables it, or makes it transparent
    GArray *pins, *best; // key_setting
    GArray *chain;       // the objects that must be enabled and opaque
    keyform_weight *weights;
    shape_weight *shapes;
    int64_t steps_left;
};

static int compare_ids(const void *first, const void *second, void *objects) {
    const rig_object *all = objects;
    return strcmp(all[*(const uint32_t *)first].id, all[*(const uint32_t *)second].id);
}

static void find_witnesses(key_search *search) {
    const live2d_rig *rig = search->rig;
    uint32_t count = rig_range_size(rig->meshes);
    g_autofree uint32_t *meshes = g_new(uint32_t, count + 1);
    for (uint32_t i = 0; i < count; i++)
        meshes[i] = rig->meshes.first + i;
    qsort_r(meshes, count, sizeof *meshes, compare_ids, rig->objects);
    for (uint32_t i = 0; i < count; i++) {
        const rig_object *object = &rig->objects[meshes[i]];
        if (object->point_count == 0)
            continue;
        for (; object->deformer != RIG_NONE; object = &rig->objects[object->deformer]) {
            witnesses *list = &search->witnesses[object->deformer - rig->deformers.first];
            if (list->count == MAX_WITNESSES)
                break;
            list->meshes[list->count++] = meshes[i];
        }
    }
}

static float rest_value(const key_search *search, uint32_t parameter) {
    return parameter_value(&search->rig->parameters[parameter],
                           search->model->controls[parameter].rest);
}

static bool covers_range(const live2d_rig *rig, const rig_axis *axis) {
    const rig_parameter *range = &rig->parameters[axis->parameter];
    return !range->repeats &&
           locate_on_axis(axis, range->snap, range->minimum).key != KEY_OUT_OF_RANGE &&
           locate_on_axis(axis, range->snap, range->maximum).key != KEY_OUT_OF_RANGE;
}

static void find_always_shown(key_search *search) {
    const live2d_rig *rig = search->rig;
    g_autofree bool *covers = g_new(bool, rig->axis_count + 1);
    for (uint32_t i = 0; i < rig->axis_count; i++)
        covers[i] = covers_range(rig, &rig->axes[i]);
    for (uint32_t i = 0; i < rig->object_count; i++) {
        const rig_object *object = &rig->objects[i];
        const rig_binding *binding = &rig->bindings[object->binding];
        bool shows = !(object->shaped_values & VALUES_OPACITY);
        for (uint32_t a = 0; a < binding->axis_count; a++)
            shows &= covers[binding->axes[a]];
        for (uint32_t k = 0; object->mixed_values & VALUES_OPACITY && k < binding->keyform_count;
             k++)
            shows &= object->keyforms[k].values[VALUE_OPACITY] >= FLT_EPSILON;
        search->always_shows[i] = shows;
    }
}

key_search *key_search_new(const peg_model *model) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    key_search *search = g_new(key_search, 1);
    *search = (key_search){.model = model,
                           .rig = rig,
                           .witnesses = g_new0(witnesses, rig_range_size(rig->deformers) + 1),
                           .values = g_new(float, rig->parameter_count + 1),
                           .is_pinned = g_new0(bool, rig->parameter_count + 1),
                           .always_shows = g_new(bool, rig->object_count + 1),
                           .pins = g_array_new(FALSE, FALSE, sizeof(key_setting)),
                           .best = g_array_new(FALSE, FALSE, sizeof(key_setting)),
                           .chain = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                           .weights = g_new(keyform_weight, rig->weight_count + 1),
                           .shapes = g_new(shape_weight, rig->shape_count + 1),
                           .steps_left = MAX_STEPS};
    for (uint32_t i = 0; i < rig->parameter_count; i++)
        search->values[i] = rest_value(search, i);
    find_witnesses(search);
    find_always_shown(search);
    return search;
}

void key_search_free(key_search *search) {
    g_free(search->witnesses);
    g_free(search->values);
    g_free(search->is_pinned);
    g_free(search->always_shows);
    g_array_unref(search->pins);
    g_array_unref(search->best);
    g_array_unref(search->chain);
    g_free(search->weights);
    g_free(search->shapes);
    g_free(search);
}

// The input that comes closest to a key. A repeating parameter's maximum would wrap round.
static float input_for(const rig_parameter *parameter, float key) {
    float highest = parameter->maximum - (parameter->repeats ? parameter->snap / 2 : 0);
    return clamp_between(key, parameter->minimum, highest) + 0;
}

static void pin(key_search *search, uint32_t index, float key) {
    if (search->is_pinned[index])
        return;
    const rig_parameter *parameter = &search->rig->parameters[index];
    key_setting setting = {index, input_for(parameter, key)};
    g_array_append_val(search->pins, setting);
    search->is_pinned[index] = true;
    search->values[index] = parameter_value(parameter, setting.value);
}

static void unpin_after(key_search *search, guint count) {
    for (guint i = count; i < search->pins->len; i++) {
        uint32_t parameter = g_array_index(search->pins, key_setting, i).parameter;
        search->is_pinned[parameter] = false;
        search->values[parameter] = rest_value(search, parameter);
    }
    g_array_set_size(search->pins, count);
}

// What a shape's limits on one parameter allow at a value.
static float allowance(key_search *search, const rig_shape *shape, uint32_t parameter,
                       float value) {
    float least = 1;
    for (uint32_t i = 0; i < shape->limit_count; i++) {
        const rig_axis *limit = &search->rig->limits[shape->limits[i]];
        search->steps_left -= limit->key_count;
        if (limit->parameter == parameter)
            least = MIN(least, limit_value(limit, value));
    }
    return least;
}

static void open_limits(key_search *search, const rig_shape *shape) {
    for (uint32_t i = 0; i < shape->limit_count && search->steps_left > 0; i++) {
        const rig_axis *limit = &search->rig->limits[shape->limits[i]];
        float best_key = search->model->controls[limit->parameter].rest;
        float most = allowance(search, shape, limit->parameter, search->values[limit->parameter]);
        for (uint32_t k = 0; k < limit->key_count && search->steps_left > 0; k++) {
            float key = input_for(&search->rig->parameters[limit->parameter], limit->keys[k]);
            float allowed = allowance(search, shape, limit->parameter, key);
            if (allowed > most) {
                most = allowed;
                best_key = key;
            }
        }
        pin(search, limit->parameter, best_key);
    }
}

// Pins those of a keyform's parameters that are still free.
static void pin_keyform(key_search *search, const rig_object *object, uint32_t keyform) {
    const live2d_rig *rig = search->rig;
    const rig_binding *binding = &rig->bindings[object->binding];
    if (keyform < binding->keyform_count) {
        for (uint32_t i = 0; i < binding->axis_count; i++) {
            const rig_axis *axis = &rig->axes[binding->axes[i]];
            pin(search, axis->parameter, axis->keys[keyform % axis->key_count]);
            keyform /= axis->key_count;
        }
        return;
    }
    keyform -= binding->keyform_count;
    const rig_shape *shape = &rig->shapes[object->first_shape];
    for (; keyform >= shape->keyform_count; shape++)
        keyform -= shape->keyform_count;
    pin(search, shape->axis->parameter,
        shape->axis->keys[keyform + (keyform >= shape->axis->base_key)]);
    open_limits(search, shape);
}

static int64_t own_penalty(key_search *search, const rig_object *object) {
    const live2d_rig *rig = search->rig;
    search->steps_left -= object->keyform_count + object->shape_count;
    if (search->always_shows[object - rig->objects])
        return 0;
    uint32_t count =
        binding_weights(rig, &rig->bindings[object->binding], search->values, search->weights);
    if (count == 0)
        return DISABLED;
    if (!(object->mixed_values & VALUES_OPACITY))
        return 0;
    for (uint32_t i = 0; object->shaped_values && i < object->shape_count; i++)
        search->shapes[i] =
            shape_weights(rig, &rig->shapes[object->first_shape + i], search->values);
    return mix_value(rig, object, VALUE_OPACITY, search->weights, count, search->shapes) == 0
               ? TRANSPARENT
               : 0;
}

static const rig_object *chain_link(const key_search *search, guint index) {
    return &search->rig->objects[g_array_index(search->chain, uint32_t, index)];
}

// Lower is better: first the penalty, then the number of parameters away from rest.
typedef struct score {
    int64_t penalty;
    guint moved;
} score;

static bool is_better(score first, score second) {
    return first.penalty != second.penalty ? first.penalty < second.penalty
                                           : first.moved < second.moved;
}

static score score_pins(key_search *search) {
    score result = {0};
    for (guint i = 0; i < search->chain->len; i++)
        result.penalty += own_penalty(search, chain_link(search, i));
    for (guint i = 0; i < search->pins->len; i++) {
        const key_setting *setting = &g_array_index(search->pins, key_setting, i);
        result.moved += setting->value != search->model->controls[setting->parameter].rest;
    }
    return result;
}

// Pins the keyform of `link` that helps the chain most, if any does.
static void repair_link(key_search *search, const rig_object *link) {
    guint pinned = search->pins->len;
    score best = {.penalty = score_pins(search).penalty};
    uint32_t choice = RIG_NONE;
    for (uint32_t k = 0; k < link->keyform_count && search->steps_left > 0; k++) {
        pin_keyform(search, link, k);
        search->steps_left -= 1 + link->shape_count;
        score tried = search->pins->len > pinned ? score_pins(search) : best;
        if (is_better(tried, best)) {
            best = tried;
            choice = k;
        }
        unpin_after(search, pinned);
    }
    if (choice != RIG_NONE)
        pin_keyform(search, link, choice);
}

static void chain_upwards(key_search *search, uint32_t index) {
    const live2d_rig *rig = search->rig;
    for (; index != RIG_NONE && search->steps_left > 0; index = rig->objects[index].deformer) {
        g_array_append_val(search->chain, index);
        for (uint32_t part = rig->objects[index].part; part != RIG_NONE;
             part = rig->objects[part].part) {
            search->steps_left--;
            if (rig->bindings[rig->objects[part].binding].axis_count > 0)
                g_array_append_val(search->chain, part);
        }
    }
}

static score repair_chain(key_search *search, uint32_t index) {
    const rig_object *object = &search->rig->objects[index];
    g_array_set_size(search->chain, 0);
    chain_upwards(search, index);
    for (size_t i = 0; object->kind == RIG_GLUE && i < 2; i++)
        chain_upwards(search, object->glue.meshes[i]);
    for (int64_t worst = DISABLED; worst > 0; worst = worst == DISABLED ? TRANSPARENT : 0) {
        for (guint i = 0; i < search->chain->len && search->steps_left > 0; i++) {
            if (own_penalty(search, chain_link(search, i)) == worst)
                repair_link(search, chain_link(search, i));
        }
    }
    return score_pins(search);
}

const GArray *key_search_run(key_search *search, uint32_t object, uint32_t keyform) {
    const live2d_rig *rig = search->rig;
    unpin_after(search, 0);
    pin_keyform(search, &rig->objects[object], keyform);
    guint own_pins = search->pins->len;
    g_array_set_size(search->chain, 0);
    score ideal = score_pins(search);

    witnesses ends = {1, {object}};
    bool is_deformer = object >= rig->deformers.first && object < rig->deformers.end;
    if (is_deformer && search->witnesses[object - rig->deformers.first].count > 0)
        ends = search->witnesses[object - rig->deformers.first];
    score best = {INT64_MAX, 0};
    for (uint32_t i = 0; i < ends.count && is_better(ideal, best); i++) {
        score tried = repair_chain(search, ends.meshes[i]);
        if (is_better(tried, best)) {
            best = tried;
            g_array_set_size(search->best, 0);
            g_array_append_vals(search->best, search->pins->data, search->pins->len);
        }
        unpin_after(search, own_pins);
    }
    return search->best;
}
