#include "result/preview.h"

#include "store/record.h"

static void clear_outline(void *item) {
    preview_outline *outline = item;
    g_free(outline->file);
    g_free(outline->object);
}

static void free_preview(void *item) {
    result_preview *preview = item;
    char *texts[] = {preview->golden, preview->actual, preview->diff, preview->outline,
                     preview->object};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    named_pose_free(preview->pose);
    g_array_unref(preview->outlines);
    g_free(preview);
}

GPtrArray *preview_list_new(void) {
    return g_ptr_array_new_with_free_func(free_preview);
}

result_preview *preview_list_add(GPtrArray *previews, size_t frame) {
    result_preview *added = g_new(result_preview, 1);
    *added = (result_preview){.frame = frame,
                              .outlines = g_array_new(FALSE, TRUE, sizeof(preview_outline))};
    g_array_set_clear_func(added->outlines, clear_outline);
    g_ptr_array_add(previews, added);
    return added;
}

preview_outline *preview_add_outline(result_preview *preview) {
    g_array_set_size(preview->outlines, preview->outlines->len + 1);
    return &g_array_index(preview->outlines, preview_outline, preview->outlines->len - 1);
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
