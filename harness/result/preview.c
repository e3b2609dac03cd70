#include "result/preview.h"

#include "store/record.h"

static void clear_outline(void *item) {
    preview_outline *outline = item;
    g_free(outline->file);
    g_free(outline->object);
}

static void clear_curve(void *item) {
    preview_curve *curve = item;
    g_free(curve->id);
    g_free(curve->name);
    g_array_unref(curve->golden);
    g_array_unref(curve->actual);
}

static void clear_art(void *item) {
    preview_art *art = item;
    char *texts[] = {art->mesh, art->texture, art->golden, art->actual, art->atlas};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}

static void free_preview(void *item) {
    result_preview *preview = item;
    char *texts[] = {preview->golden,          preview->actual,         preview->diff,
                     preview->outline,         preview->object,         preview->case_name,
                     preview->playback.golden, preview->playback.actual};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    GArray *arrays[] = {preview->outlines, preview->playback.seconds, preview->curve_seconds,
                        preview->curves, preview->art};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    named_pose_free(preview->pose);
    g_free(preview);
}

static GArray *new_array(guint item_size, GDestroyNotify clear) {
    GArray *array = g_array_new(FALSE, TRUE, item_size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void *add_item(GArray *array) {
    g_array_set_size(array, array->len + 1);
    return array->data + (size_t)(array->len - 1) * g_array_get_element_size(array);
}

GPtrArray *preview_list_new(void) {
    return g_ptr_array_new_with_free_func(free_preview);
}

result_preview *preview_list_add(GPtrArray *previews, size_t frame) {
    result_preview *added = g_new(result_preview, 1);
    *added = (result_preview){.frame = frame,
                              .outlines = new_array(sizeof(preview_outline), clear_outline),
                              .playback.seconds = new_array(sizeof(float), NULL),
                              .curve_seconds = new_array(sizeof(float), NULL),
                              .curves = new_array(sizeof(preview_curve), clear_curve),
                              .art = new_array(sizeof(preview_art), clear_art)};
    g_ptr_array_add(previews, added);
    return added;
}

void preview_list_add_borrowed(GPtrArray *previews, const result_preview *close_up,
                               const result_cause *cause, const char *case_name) {
    result_preview *added = preview_list_add(previews, close_up->frame);
    added->pose = named_pose_copy(close_up->pose);
    added->width = close_up->width;
    added->height = close_up->height;
    added->golden = g_strdup(close_up->golden);
    added->actual = g_strdup(close_up->actual);
    added->diff = g_strdup(close_up->diff);
    added->outline = g_strdup(close_up->outline);
    added->object = g_strdup(close_up->object);
    added->focus = close_up->focus;
    added->shows_moves = close_up->shows_moves;
    added->cause = cause;
    added->case_name = g_strdup(case_name);
    added->golden_from = close_up->golden_from;
    added->alone = close_up->alone;
    added->as_shapes = close_up->as_shapes;
    added->gain = close_up->gain;
    added->has_time = close_up->has_time;
    added->time = close_up->time;
}

preview_curve *preview_add_curve(result_preview *preview) {
    preview_curve *curve = add_item(preview->curves);
    curve->golden = new_array(sizeof(float), NULL);
    curve->actual = new_array(sizeof(float), NULL);
    return curve;
}

preview_art *preview_add_art(result_preview *preview) {
    return add_item(preview->art);
}

preview_outline *preview_add_outline(result_preview *preview) {
    return add_item(preview->outlines);
}

void preview_list_add_stored(GPtrArray *previews, const GArray *images, const char *folder,
                             picture_side side) {
    enum { MAX_PICTURES = 4 };
    for (size_t i = 0; images && i < MIN(images->len, MAX_PICTURES); i++) {
        result_preview *added = preview_list_add(previews, i);
        *(side == SIDE_GOLDEN ? &added->golden : &added->actual) =
            g_strconcat(folder, "/", stored_file_at(images, i).name, NULL);
    }
}
