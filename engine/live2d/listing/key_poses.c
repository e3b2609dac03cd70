// The poses that between them bring every keyform to the output: the simplest first, then by id.
#include "live2d/listing/key_search.h"
#include "util/error.h"

#include <stdlib.h>
#include <string.h>

// Limit points looked at for one model. After that, a blend shape gets only its own keys.
enum { MAX_LIMIT_TRIES = 50000 };
// Keys cost a file little, but each pose moves, and may store, every vertex.
enum { MAX_POSED_VERTICES = 1000000000 };

static int compare_settings(const void *first, const void *second, void *controls) {
    const key_setting *a = first;
    const key_setting *b = second;
    const peg_control *all = controls;
    int by_id = strcmp(all[a->parameter].id, all[b->parameter].id);
    return by_id ? by_id : (a->value > b->value) - (a->value < b->value);
}

// A pose is the GBytes of its sorted settings.
static int compare_poses(const void *first, const void *second, void *controls) {
    size_t sizes[2];
    const key_setting *a = g_bytes_get_data(*(GBytes *const *)first, &sizes[0]);
    const key_setting *b = g_bytes_get_data(*(GBytes *const *)second, &sizes[1]);
    int order = (sizes[0] > sizes[1]) - (sizes[0] < sizes[1]);
    for (size_t i = 0; order == 0 && i < sizes[0] / sizeof *a; i++)
        order = compare_settings(&a[i], &b[i], controls);
    return order;
}

static GBytes *away_from_rest(const peg_model *model, const GArray *settings) {
    key_setting *moved = g_new(key_setting, settings->len + 1);
    size_t count = 0;
    for (guint i = 0; i < settings->len; i++) {
        key_setting setting = g_array_index(settings, key_setting, i);
        if (setting.value != model->controls[setting.parameter].rest)
            moved[count++] = setting;
    }
    qsort_r(moved, count, sizeof *moved, compare_settings, model->controls);
    return g_bytes_new_take(moved, count * sizeof *moved);
}

// The same settings with each limit of the shape at each of its points in turn.
static void add_limit_poses(const peg_model *model, const rig_shape *shape, const GArray *settings,
                            GHashTable *distinct, size_t *tries_left) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    for (uint32_t i = 0; *tries_left > 0 && i < shape->limit_count; i++) {
        const rig_axis *limit = &rig->limits[shape->limits[i]];
        const rig_parameter *range = &rig->parameters[limit->parameter];
        g_autoptr(GArray) varied = g_array_copy((GArray *)settings);
        for (guint pin = 0; pin < varied->len; pin++) {
            key_setting *setting = &g_array_index(varied, key_setting, pin);
            if (setting->parameter != limit->parameter)
                continue;
            for (uint32_t k = 0; *tries_left > 0 && k < limit->key_count; k++, --*tries_left) {
                setting->value = CLAMP(limit->keys[k], range->minimum, range->maximum) + 0;
                g_hash_table_add(distinct, away_from_rest(model, varied));
            }
        }
    }
}

static void add_object_poses(const peg_model *model, key_search *search, uint32_t index,
                             GHashTable *distinct, size_t *tries_left) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    const rig_object *object = &rig->objects[index];
    const rig_shape *shape = NULL;
    uint32_t next_shape = object->first_shape;
    uint32_t end = rig->bindings[object->binding].keyform_count;
    for (uint32_t k = 0; k < object->keyform_count && g_hash_table_size(distinct) <= PEG_MAX_FRAMES;
         k++) {
        for (; k >= end; end += shape->keyform_count)
            shape = &rig->shapes[next_shape++];
        const GArray *settings = key_search_run(search, index, k);
        g_hash_table_add(distinct, away_from_rest(model, settings));
        if (shape)
            add_limit_poses(model, shape, settings, distinct, tries_left);
    }
}

static void write_pose(const live2d_rig *rig, GBytes *found, float *pose) {
    size_t size = 0;
    const key_setting *settings = g_bytes_get_data(found, &size);
    for (size_t i = 0; i < size / sizeof *settings; i++)
        pose[settings[i].parameter] = settings[i].value;
    for (uint32_t i = 0; i < rig->parts.end; i++)
        pose[rig->parameter_count + i] = 1;
}

bool live2d_key_poses(const peg_model *model, peg_poses *poses, peg_error *error) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    g_autoptr(key_search) search = key_search_new(model);
    g_autoptr(GHashTable) distinct =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_hash_table_add(distinct, g_bytes_new(NULL, 0));
    size_t tries_left = MAX_LIMIT_TRIES;
    for (uint32_t i = 0; i < rig->object_count; i++)
        add_object_poses(model, search, i, distinct, &tries_left);
    guint count = 0;
    g_autofree void **found = g_hash_table_get_keys_as_array(distinct, &count);
    if (count * model->info.vertex_count > MAX_POSED_VERTICES)
        return FAIL(error, PEG_ERROR_LIMIT,
                    "%s: %u key poses of %zu vertices is over the limit of a billion vertices; "
                    "split the model, or leave out the cases `keys` and `cover`",
                    model->info.rig_path, count, model->info.vertex_count);
    if (!model_create_poses(model, count, poses, error))
        return false;
    qsort_r(found, count, sizeof *found, compare_poses, model->controls);
    for (guint i = 0; i < count; i++)
        write_pose(rig, found[i], poses->values + i * model->info.control_count);
    return true;
}
