#include "profile/breakdown.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_profile, peg_profile_free)

typedef struct tree_place {
    size_t depth;
    double total_ns; // with all that is below it
} tree_place;

static void set_cost(json_object *row, const peg_cost *cost) {
    js_set_float(row, "ns", cost->ns);
    js_set_float(row, "points", cost->points);
    js_set_float(row, "keyforms", cost->keyforms);
}

// Parents come before their children.
static tree_place *place_objects(const peg_model *model, const peg_cost *costs) {
    size_t count = peg_model_get_info(model)->object_count;
    tree_place *places = g_new0(tree_place, count + 1);
    for (size_t i = 0; i < count; i++) {
        size_t parent = peg_model_object(model, i)->parent;
        places[i].depth = parent == PEG_NONE ? 0 : places[parent].depth + 1;
    }
    for (size_t i = count; i-- > 0;) {
        size_t parent = peg_model_object(model, i)->parent;
        places[i].total_ns += costs[i].ns;
        if (parent != PEG_NONE)
            places[parent].total_ns += places[i].total_ns;
    }
    return places;
}

static int costliest_first(const void *first, const void *second) {
    const json_object *a = *(json_object *const *)first;
    const json_object *b = *(json_object *const *)second;
    double difference = js_number(b, "ns") - js_number(a, "ns");
    if (difference == 0)
        difference = js_number(a, "index") - js_number(b, "index");
    return (difference > 0) - (difference < 0);
}

static void list_objects(const peg_model *model, const peg_cost *costs, json_object *rows) {
    g_autofree tree_place *places = place_objects(model, costs);
    for (size_t i = 0; i < peg_model_get_info(model)->object_count; i++) {
        const peg_object *object = peg_model_object(model, i);
        json_object *row = js_append_object(rows);
        js_set_text(row, "kind", object->kind);
        js_set_text(row, "id", object->id);
        js_set_text(row, "name", object->name);
        js_set_count(row, "index", i);
        if (object->parent != PEG_NONE)
            js_set_count(row, "parent", object->parent);
        js_set_count(row, "depth", places[i].depth);
        set_cost(row, &costs[i]);
        js_set_float(row, "total_ns", places[i].total_ns);
    }
    if (js_length(rows) > 0)
        json_object_array_sort(rows, costliest_first);
}

bool breakdown_deformation(const trial_setup *setup, json_object *entry, peg_error *error) {
    g_autoptr(peg_instance) instance = peg_instance_create(setup->model, setup->simd, error);
    g_autoptr(peg_profile) costs =
        instance ? peg_instance_profile(instance, setup->poses->values, setup->poses->count, error)
                 : NULL;
    if (!costs)
        return false;
    for (size_t i = 0; i < costs->stage_count; i++) {
        json_object *row = js_append_object(js_array_in(entry, "stages"));
        js_set_text(row, "name", costs->stages[i].name);
        set_cost(row, &costs->stages[i]);
    }
    list_objects(setup->model, costs->objects, js_array_in(entry, "objects"));
    return true;
}

bool breakdown_drawing(const trial_setup *setup, json_object *entry, peg_error *error) {
    g_autoptr(peg_instance) instance = peg_instance_create(setup->model, setup->simd, error);
    peg_draw_counts sum = {0};
    for (size_t i = 0; i < setup->poses->count; i++) {
        peg_draw_counts one;
        if (!instance || !peg_instance_pose(instance, pose_at(setup->poses, i), error) ||
            !peg_count_drawing(instance, &setup->shot, &one, error))
            return false;
        sum.triangles += one.triangles;
        sum.covered_pixels += one.covered_pixels;
        sum.fragments += one.fragments;
        sum.mask_fragments += one.mask_fragments;
        sum.mask_sets += one.mask_sets;
        sum.layers += one.layers;
    }
    double frames = (double)setup->poses->count;
    json_object *drawing = js_object_in(entry, "drawing");
    js_set_float(drawing, "triangles", (double)sum.triangles / frames);
    js_set_float(drawing, "covered_pixels", (double)sum.covered_pixels / frames);
    js_set_float(drawing, "fragments", (double)sum.fragments / frames);
    js_set_float(drawing, "mask_fragments", (double)sum.mask_fragments / frames);
    js_set_float(drawing, "mask_sets", (double)sum.mask_sets / frames);
    js_set_float(drawing, "layers", (double)sum.layers / frames);
    js_set_float(drawing, "overdraw", (double)sum.fragments / (double)MAX(sum.covered_pixels, 1));
    js_set_float(drawing, "mask_share",
                 (double)sum.mask_fragments / (double)MAX(sum.fragments + sum.mask_fragments, 1));
    return true;
}
