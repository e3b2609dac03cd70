// Previews as JSON.
#include "result/json.h"
#include "result/json_fields.h"

static const char *const source_names[] = {"",    "vertices", "trace", "picture",
                                           "art", "model",    "curve", NULL};

static void write_box(json_object *value, const char *key, pixel_box box) {
    int sides[] = {box.left, box.top, box.right, box.bottom};
    for (size_t i = 0; box.right > box.left && i < G_N_ELEMENTS(sides); i++)
        json_object_array_add(js_array_in(value, key), json_object_new_int(sides[i]));
}

static pixel_box read_box(const json_object *sides) {
    return (pixel_box){json_object_get_int(js_at(sides, 0)), json_object_get_int(js_at(sides, 1)),
                       json_object_get_int(js_at(sides, 2)), json_object_get_int(js_at(sides, 3))};
}

static void write_floats(json_object *value, const char *key, const GArray *floats) {
    json_object *array = js_array_in(value, key);
    for (guint i = 0; i < floats->len; i++)
        json_object_array_add(array, js_new_float(g_array_index(floats, float, i)));
}

static void read_floats(const json_object *array, GArray *floats) {
    for (size_t i = 0; i < js_length(array); i++) {
        double wide = json_object_get_double(js_at(array, i));
        float number = (float)CLAMP(wide, -G_MAXFLOAT, G_MAXFLOAT);
        g_array_append_val(floats, number);
    }
}

static void write_clip(json_object *value, const result_preview *preview) {
    if (preview->playback.golden) {
        json_object *playback = js_object_in(value, "playback");
        js_set_text(playback, "golden", preview->playback.golden);
        js_set_text(playback, "actual", preview->playback.actual);
        js_set_count(playback, "columns", preview->playback.columns);
        write_floats(playback, "seconds", preview->playback.seconds);
    }
    if (preview->curves->len > 0)
        write_floats(js_object_in(value, "curves"), "seconds", preview->curve_seconds);
    for (guint i = 0; i < preview->curves->len; i++) {
        const preview_curve *curve = &g_array_index(preview->curves, preview_curve, i);
        json_object *entry = js_append_object(js_array_in(js_get(value, "curves"), "channels"));
        js_set_text(entry, "id", curve->id);
        js_set_text(entry, "name", curve->name);
        write_floats(entry, "golden", curve->golden);
        write_floats(entry, "actual", curve->actual);
    }
}

static void read_clip(const json_object *value, result_preview *preview) {
    const json_object *playback = js_get(value, "playback"), *curves = js_get(value, "curves");
    preview->playback.golden = get_text(playback, "golden");
    preview->playback.actual = get_text(playback, "actual");
    preview->playback.columns = js_count(playback, "columns");
    read_floats(js_get(playback, "seconds"), preview->playback.seconds);
    read_floats(js_get(curves, "seconds"), preview->curve_seconds);
    for (size_t i = 0; i < js_length(js_get(curves, "channels")); i++) {
        const json_object *entry = js_at(js_get(curves, "channels"), i);
        preview_curve *curve = preview_add_curve(preview);
        curve->id = get_text(entry, "id");
        curve->name = get_text(entry, "name");
        read_floats(js_get(entry, "golden"), curve->golden);
        read_floats(js_get(entry, "actual"), curve->actual);
    }
}

static int get_side(const json_object *value, const char *key) {
    size_t side = js_count(value, key);
    return (int)MIN(side, G_MAXINT);
}

static void write_close_up(json_object *value, const result_preview *preview) {
    js_set_text(value, "case", preview->case_name);
    if (preview->golden_from != FROM_NOTHING)
        js_set_text(value, "golden_from", source_names[preview->golden_from]);
    put_flag(value, "alone", preview->alone);
    put_flag(value, "shapes", preview->as_shapes);
    put_count(value, "gain", preview->gain);
    if (preview->has_time)
        js_set_float(value, "time", preview->time);
    write_clip(value, preview);
    for (guint i = 0; i < preview->art->len; i++) {
        const preview_art *art = &g_array_index(preview->art, preview_art, i);
        json_object *entry = js_append_object(js_array_in(value, "art"));
        js_set_text(entry, "mesh", art->mesh);
        js_set_text(entry, "golden", art->golden);
        js_set_text(entry, "actual", art->actual);
        js_set_text(entry, "texture", art->texture);
        js_set_text(entry, "atlas", art->atlas);
        js_set_count(entry, "width", (size_t)art->width);
        js_set_count(entry, "height", (size_t)art->height);
        write_box(entry, "box", art->box);
    }
}

static void read_close_up(const json_object *value, result_preview *preview) {
    preview->case_name = get_text(value, "case");
    preview->golden_from =
        (golden_source)get_choice(value, "golden_from", source_names, FROM_NOTHING);
    preview->alone = js_flag(value, "alone");
    preview->as_shapes = js_flag(value, "shapes");
    preview->gain = js_count(value, "gain");
    preview->has_time = js_get(value, "time") != NULL;
    preview->time = get_float(value, "time");
    read_clip(value, preview);
    for (size_t i = 0; i < js_length(js_get(value, "art")); i++) {
        const json_object *entry = js_at(js_get(value, "art"), i);
        *preview_add_art(preview) = (preview_art){.mesh = get_text(entry, "mesh"),
                                                  .texture = get_text(entry, "texture"),
                                                  .golden = get_text(entry, "golden"),
                                                  .actual = get_text(entry, "actual"),
                                                  .atlas = get_text(entry, "atlas"),
                                                  .width = get_side(entry, "width"),
                                                  .height = get_side(entry, "height"),
                                                  .box = read_box(js_get(entry, "box"))};
    }
}

json_object *preview_to_json(const result_preview *preview, const GPtrArray *causes) {
    json_object *value = json_object_new_object();
    js_set_count(value, "frame", preview->frame);
    if (preview->pose) {
        js_set(value, "pose", named_pose_to_json(preview->pose));
        js_set_count(value, "width", (size_t)preview->width);
        js_set_count(value, "height", (size_t)preview->height);
        js_set_flag(value, "shows_moves", preview->shows_moves);
    }
    js_set_text(value, "object", preview->object);
    write_box(value, "focus", preview->focus);
    js_set_text(value, "outline", preview->outline);
    for (guint i = 0; i < preview->outlines->len; i++) {
        const preview_outline *outline = &g_array_index(preview->outlines, preview_outline, i);
        json_object *entry = js_append_object(js_array_in(value, "outlines"));
        js_set_count(entry, "frame", preview->frame);
        js_set_text(entry, "object", outline->object);
        write_box(entry, "focus", outline->focus);
        js_set_text(entry, "outline", outline->file);
    }
    js_set_text(value, "actual", preview->actual);
    put_count(value, "pixels", preview->pixels);
    js_set_text(value, "golden", preview->golden);
    js_set_text(value, "diff", preview->diff);
    guint place = 0;
    if (preview->cause && g_ptr_array_find((GPtrArray *)causes, preview->cause, &place))
        js_set_count(value, "cause", place);
    write_close_up(value, preview);
    return value;
}

void preview_list_add_json(GPtrArray *previews, const json_object *value, const GPtrArray *causes) {
    result_preview *preview = preview_list_add(previews, js_count(value, "frame"));
    preview->pose = named_pose_from_json(js_get(value, "pose"));
    preview->width = get_side(value, "width");
    preview->height = get_side(value, "height");
    preview->shows_moves = js_flag(value, "shows_moves");
    preview->object = get_text(value, "object");
    preview->focus = read_box(js_get(value, "focus"));
    preview->outline = get_text(value, "outline");
    for (size_t i = 0; i < js_length(js_get(value, "outlines")); i++) {
        const json_object *entry = js_at(js_get(value, "outlines"), i);
        *preview_add_outline(preview) =
            (preview_outline){get_text(entry, "outline"), get_text(entry, "object"),
                              read_box(js_get(entry, "focus"))};
    }
    preview->actual = get_text(value, "actual");
    preview->pixels = js_count(value, "pixels");
    preview->golden = get_text(value, "golden");
    preview->diff = get_text(value, "diff");
    if (js_get(value, "cause"))
        preview->cause = cause_list_at(causes, js_count(value, "cause"));
    read_close_up(value, preview);
}
