// Faults in the textures, motions, expressions and physics of a Live2D model.
#include "moc_places.h"

#include <math.h>

// A square around one vertex of one mesh: from a single texel, a shade off, to a solid blot.
static bool texture_patch(const planting *job) {
    const char *settings = pick_file(job, ".model3.json");
    g_autoptr(moc_tables) tables = moc_tables_load(pick_file(job, ".moc3"));
    int mesh = pick(job, ROWS(tables, MESH));
    int count = WHOLE(tables, MESH_VERTICES, mesh);
    if (count == 0)
        return false;
    g_autoptr(json_object) model = js_read(settings, NULL);
    g_autofree char *folder = g_path_get_dirname(settings);
    const json_object *textures = js_get(js_get(model, "FileReferences"), "Textures");
    const char *path = path_in(
        folder, "%s", js_string(js_at(textures, (size_t)WHOLE(tables, MESH_TEXTURE, mesh))));
    peg_error error;
    g_auto(peg_bytes) file = {0};
    g_auto(peg_image) image = {0};
    assert_ok(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, &error) &&
                  peg_image_decode(&file, path, &image, &error),
              error);
    int row = WHOLE(tables, MESH_UV_BEGIN, mesh) + 2 * pick(job, (size_t)count);
    int side = (int)fabs(pick_amount(job, 1, 64));
    int amount = (int)fabs(pick_amount(job, 2, 128));
    int left = (int)(moc_tables_get(tables, MOC_SLOT_UV_VALUE, row) * image.width) - side / 2;
    int top = (int)(moc_tables_get(tables, MOC_SLOT_UV_VALUE, row + 1) * image.height) - side / 2;
    bool painted = false;
    for (int y = MAX(top, 0); y < MIN(top + side, image.height); y++) {
        for (int x = MAX(left, 0); x < MIN(left + side, image.width); x++) {
            uint8_t *texel = image.pixels + 4 * ((size_t)y * (size_t)image.width + (size_t)x);
            texel[1] = (uint8_t)(texel[1] > 127 ? texel[1] - amount : texel[1] + amount);
            painted |= texel[3] > 0;
        }
    }
    if (!painted)
        return false;
    g_auto(peg_bytes) repainted = {0};
    assert_ok(peg_image_encode_png(&image, &repainted, &error), error);
    write_bytes(path, repainted.data, repainted.size);
    job->made->file = path;
    job->made->drawable = kept_text(moc_tables_get_id(tables, MOC_SLOT_MESH_ID, mesh));
    g_string_printf(job->made->detail, "%d texels square at %d,%d by %d", side, left, top, amount);
    return true;
}

static json_object *pick_item(const planting *job, const json_object *list) {
    return js_length(list) > 0 ? js_at(list, (size_t)pick(job, js_length(list))) : NULL;
}

static json_object *shifted(const planting *job, const json_object *number) {
    double old = json_object_get_double(number);
    double value = old + fmax(fabs(old), 1) * pick_amount(job, 1e-3, 0.5);
    g_string_append_printf(job->made->detail, "%g to %g", old, value);
    return json_object_new_double(value);
}

static bool shift_field(const planting *job, json_object *owner, const char *key) {
    if (!js_get(owner, key))
        return false;
    g_string_printf(job->made->detail, "%s ", key);
    js_set(owner, key, shifted(job, js_get(owner, key)));
    return true;
}

// After the first point, a segment is its kind and then one point, or three for a Bézier.
static bool change_curve(const planting *job, json_object *curve) {
    json_object *numbers = js_get(curve, "Segments");
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_array_append_vals(values, &(size_t){1}, 1);
    for (size_t i = 2; i < js_length(numbers);) {
        int points = json_object_get_int(js_at(numbers, i++)) == 1 ? 3 : 1;
        for (; points > 0; points--, i += 2)
            g_array_append_vals(values, &(size_t){i + 1}, 1);
    }
    size_t index = g_array_index(values, size_t, pick(job, values->len));
    g_string_printf(job->made->detail, "Segments[%zu of %zu] ", index, js_length(numbers));
    return json_object_array_put_idx(numbers, index, shifted(job, js_at(numbers, index))) == 0;
}

static bool change_value(const planting *job, json_object *entry) {
    return shift_field(job, entry, "Value");
}

static bool change_setting(const planting *job, json_object *setting) {
    static const char *const fields[][2] = {{"Vertices", "Mobility"},     {"Vertices", "Delay"},
                                            {"Vertices", "Acceleration"}, {"Vertices", "Radius"},
                                            {"Input", "Weight"},          {"Output", "Scale"},
                                            {"Output", "Weight"}};
    const char *const *field = fields[pick(job, G_N_ELEMENTS(fields))];
    return shift_field(job, pick_item(job, js_get(setting, field[0])), field[1]);
}

static bool plant_in_list(const planting *job, const char *ending, const char *list,
                          bool (*change)(const planting *job, json_object *item)) {
    const char *path = pick_file(job, ending);
    g_autoptr(json_object) document = path ? js_read(path, NULL) : NULL;
    json_object *item = pick_item(job, js_get(document, list));
    if (!item || !change(job, item))
        return false;
    add_culprit(job, js_text(item, "Id"));
    write_text(path, js_pretty(document));
    job->made->file = path;
    return true;
}

static bool motion_point(const planting *job) {
    return plant_in_list(job, ".motion3.json", "Curves", change_curve);
}

static bool expression_value(const planting *job) {
    return plant_in_list(job, ".exp3.json", "Parameters", change_value);
}

static bool physics_setting(const planting *job) {
    return plant_in_list(job, ".physics3.json", "PhysicsSettings", change_setting);
}

const fault_kind live2d_file_faults[] = {{"texture patch", texture_patch, 2},
                                         {"motion point", motion_point, 4},
                                         {"expression value", expression_value, 2},
                                         {"physics setting", physics_setting, 2},
                                         {0}};
