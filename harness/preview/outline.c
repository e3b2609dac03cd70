#include "preview/outline.h"

#include <math.h>

// With two decimals. A model's outlines have too many numbers for printf.
static void add_number(GString *path, char before, float value) {
    char text[16];
    char *start = text + sizeof text;
    long hundredths = lrint(fabs((double)value) * 100);
    for (int place = 0; place < 3 || hundredths > 0; place++, hundredths /= 10) {
        if (place == 2)
            *--start = '.';
        *--start = (char)('0' + hundredths % 10);
    }
    if (value < 0)
        *--start = '-';
    *--start = before;
    g_string_append_len(path, start, text + sizeof text - start);
}

static void add_line(GString *path, const float *from, const float *to) {
    enum { FAR_OUTSIDE = 1000000 };
    if (!(fabsf(from[0]) + fabsf(from[1]) + fabsf(to[0]) + fabsf(to[1]) < FAR_OUTSIDE))
        return;
    add_number(path, 'M', from[0]);
    add_number(path, ' ', from[1]);
    add_number(path, 'L', to[0]);
    add_number(path, ' ', to[1]);
}

static void *edge_key(const peg_drawable *drawable, size_t corner) {
    size_t first = drawable->indices[corner];
    size_t second = drawable->indices[corner % 3 == 2 ? corner - 2 : corner + 1];
    return GSIZE_TO_POINTER(MIN(first, second) << 16 | MAX(first, second));
}

outline outline_begin(const peg_model *model, const float *pose, const peg_shot *shot) {
    return (outline){model,
                     pose,
                     shot,
                     g_string_new(NULL),
                     g_string_new(NULL),
                     g_string_new(NULL),
                     g_string_new(NULL)};
}

static float *project(const outline *self, const peg_drawable *mesh, const float *vertices) {
    float *points = vertices ? g_new(float, 2 * mesh->vertex_count + 1) : NULL;
    if (points)
        peg_model_project(self->model, self->pose, self->shot, vertices, mesh->vertex_count,
                          points);
    return points;
}

// The vertices are those of the mesh alone. Either side may be NULL.
static void add_mesh(outline *self, const peg_drawable *mesh, const float *before,
                     const float *after) {
    g_autofree float *was = project(self, mesh, before);
    g_autofree float *is = project(self, mesh, after);
    // The border is the edges that only one triangle has.
    size_t corners = mesh->index_count - mesh->index_count % 3;
    g_autoptr(GHashTable) border = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < corners; i++) {
        if (!g_hash_table_add(border, edge_key(mesh, i)))
            g_hash_table_remove(border, edge_key(mesh, i));
    }
    for (size_t i = 0; i < corners; i++) {
        size_t edge = GPOINTER_TO_SIZE(edge_key(mesh, i));
        size_t from = 2 * (edge >> 16), to = 2 * (edge & 0xFFFF);
        if (!g_hash_table_contains(border, edge_key(mesh, i)))
            continue;
        if (is)
            add_line(self->after, is + from, is + to);
        if (was)
            add_line(self->before, was + from, was + to);
    }
    // A line for each vertex of a dense mesh would hide its art.
    enum { MAX_MOVES = 24 };
    g_autoptr(GArray) moved = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t at = 0; was && is && at < 2 * mesh->vertex_count; at += 2) {
        if (fabsf(was[at] - is[at]) + fabsf(was[at + 1] - is[at + 1]) > 0)
            g_array_append_val(moved, at);
    }
    for (guint i = 0; i < moved->len; i += (moved->len + MAX_MOVES - 1) / MAX_MOVES) {
        size_t at = g_array_index(moved, size_t, i);
        add_line(self->moves, was + at, is + at);
        add_line(self->tips, is + at, is + at);
    }
}

// The vertices of a disabled mesh are all zeros.
static bool has_place(const outline *self, const peg_drawable *mesh, const float *vertices) {
    for (size_t i = 0; i < mesh->vertex_count * peg_model_get_info(self->model)->dimensions; i++) {
        if (vertices[i] != 0)
            return true;
    }
    return false;
}

void outline_add_drawable(outline *self, size_t drawable, const float *before, const float *after) {
    const peg_drawable *mesh = peg_model_drawable(self->model, drawable);
    size_t first = mesh->first_vertex * peg_model_get_info(self->model)->dimensions;
    before = before && has_place(self, mesh, before + first) ? before + first : NULL;
    add_mesh(self, mesh, before, has_place(self, mesh, after + first) ? after + first : NULL);
}

void outline_add_lost(outline *self, const lost_mesh *lost) {
    peg_drawable mesh = {.vertex_count = lost->vertex_count,
                         .indices = lost->indices,
                         .index_count = lost->index_count};
    add_mesh(self, &mesh, lost->vertices, NULL);
}

static void append_path(GString *svg, GString *path, const char *colour, double width) {
    g_string_append_printf(svg,
                           "<path stroke=\"%s\" stroke-width=\"%g\" "
                           "vector-effect=\"non-scaling-stroke\" d=\"%s\"/>\n",
                           colour, width, path->str);
    g_string_free(path, TRUE);
}

char *outline_finish(outline *self, const pixel_box *part) {
    pixel_box box = part ? *part : (pixel_box){0, 0, self->shot->width, self->shot->height};
    GString *svg = g_string_new(NULL);
    g_string_printf(svg,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"%d %d %d %d\" "
                    "fill=\"none\" stroke-linecap=\"round\">\n",
                    box.left, box.top, box.right - box.left, box.bottom - box.top);
    append_path(svg, self->before, "#00b7ff", 1);
    append_path(svg, self->after, "#ff2d7a", 1.25);
    append_path(svg, self->moves, "#ffc400", 1);
    append_path(svg, self->tips, "#ffc400", 2.5);
    return g_string_free(g_string_append(svg, "</svg>\n"), FALSE);
}
