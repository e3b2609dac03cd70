#include "preview/outline.h"

#include <math.h>

typedef struct outline_paths {
    GString *before, *after, *moves, *tips;
} outline_paths;

static void add_line(GString *path, const float *from, const float *to) {
    enum { FAR_OUTSIDE = 1000000 };
    if (fabsf(from[0]) + fabsf(from[1]) + fabsf(to[0]) + fabsf(to[1]) < FAR_OUTSIDE)
        g_string_append_printf(path, "M%.2f %.2fL%.2f %.2f", (double)from[0], (double)from[1],
                               (double)to[0], (double)to[1]);
}

static void *edge_key(const peg_drawable *drawable, size_t corner) {
    size_t first = drawable->indices[corner];
    size_t second = drawable->indices[corner % 3 == 2 ? corner - 2 : corner + 1];
    return GSIZE_TO_POINTER(MIN(first, second) << 16 | MAX(first, second));
}

static void add_drawable(const outline_paths *paths, const peg_drawable *drawable,
                         const float *before, const float *after) {
    // The border is the edges that only one triangle has.
    size_t corners = drawable->index_count - drawable->index_count % 3;
    g_autoptr(GHashTable) border = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < corners; i++) {
        if (!g_hash_table_add(border, edge_key(drawable, i)))
            g_hash_table_remove(border, edge_key(drawable, i));
    }
    for (size_t i = 0; i < corners; i++) {
        size_t edge = GPOINTER_TO_SIZE(edge_key(drawable, i));
        size_t from = 2 * (drawable->first_vertex + (edge >> 16));
        size_t to = 2 * (drawable->first_vertex + (edge & 0xFFFF));
        if (!g_hash_table_contains(border, edge_key(drawable, i)))
            continue;
        add_line(paths->after, after + from, after + to);
        if (before)
            add_line(paths->before, before + from, before + to);
    }
    for (size_t i = 0; before && i < drawable->vertex_count; i++) {
        size_t at = 2 * (drawable->first_vertex + i);
        if (fabsf(before[at] - after[at]) + fabsf(before[at + 1] - after[at + 1]) > 0) {
            add_line(paths->moves, before + at, after + at);
            add_line(paths->tips, after + at, after + at);
        }
    }
}

static float *project(const peg_model *model, const float *pose, const peg_shot *shot,
                      const float *vertices) {
    size_t count = peg_model_get_info(model)->vertex_count;
    float *points = g_new(float, 2 * count + 1);
    peg_model_project(model, pose, shot, vertices, count, points);
    return points;
}

static void append_path(GString *svg, GString *path, const char *colour, double width) {
    g_string_append_printf(svg,
                           "<path stroke=\"%s\" stroke-width=\"%g\" "
                           "vector-effect=\"non-scaling-stroke\" d=\"%s\"/>\n",
                           colour, width, path->str);
    g_string_free(path, TRUE);
}

char *outline_svg(const peg_model *model, const float *pose, const peg_shot *shot,
                  const GPtrArray *ids, const float *before, const float *after) {
    g_autofree float *old_points = before ? project(model, pose, shot, before) : NULL;
    g_autofree float *new_points = project(model, pose, shot, after);
    outline_paths paths = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL),
                           g_string_new(NULL)};
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        for (size_t j = 0; j < ids->len; j++) {
            if (g_str_equal(ids->pdata[j], drawable->id))
                add_drawable(&paths, drawable, old_points, new_points);
        }
    }
    GString *svg = g_string_new(NULL);
    g_string_printf(svg,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" fill=\"none\" "
                    "stroke-linecap=\"round\">\n",
                    shot->width, shot->height);
    append_path(svg, paths.before, "#00b7ff", 1);
    append_path(svg, paths.after, "#ff2d7a", 1.25);
    append_path(svg, paths.moves, "#ffc400", 1);
    append_path(svg, paths.tips, "#ffc400", 2.5);
    return g_string_free(g_string_append(svg, "</svg>\n"), FALSE);
}
