#include "explain/remesh.h"

#include <math.h>

// Looking each vertex up in each triangle stops at this many tries.
enum { MAX_TRIES = 20000000 };

static bool locate(const peg_patch *old, const float *uv, probe *found) {
    const double slack = 1e-3;
    for (size_t i = 0; i < old->index_count; i += 3) {
        const float *a = old->uvs + 2 * (size_t)old->indices[i];
        const float *b = old->uvs + 2 * (size_t)old->indices[i + 1];
        const float *c = old->uvs + 2 * (size_t)old->indices[i + 2];
        double area = (double)(b[0] - a[0]) * (c[1] - a[1]) - (double)(b[1] - a[1]) * (c[0] - a[0]);
        double u =
            ((double)(uv[0] - a[0]) * (c[1] - a[1]) - (double)(uv[1] - a[1]) * (c[0] - a[0])) /
            area;
        double v =
            ((double)(b[0] - a[0]) * (uv[1] - a[1]) - (double)(b[1] - a[1]) * (uv[0] - a[0])) /
            area;
        if (area == 0 || u < -slack || v < -slack || u + v > 1 + slack)
            continue;
        memcpy(found->corners, old->indices + i, sizeof found->corners);
        memcpy(found->weights, (float[]){(float)(1 - u - v), (float)u, (float)v},
               sizeof found->weights);
        return true;
    }
    return false;
}

// Only for the vertices that a triangle uses.
static GArray *find_probes(const art_patch *old, const peg_drawable *drawable) {
    GArray *probes = g_array_new(FALSE, FALSE, sizeof(probe));
    g_autofree bool *done = g_new0(bool, drawable->vertex_count + 1);
    bool is_modest = drawable->vertex_count * old->shape.index_count <= MAX_TRIES;
    for (size_t i = 0; is_modest && i < drawable->index_count; i++) {
        probe found = {.vertex = drawable->indices[i]};
        if (!done[found.vertex] && locate(&old->shape, drawable->uvs + 2 * found.vertex, &found))
            g_array_append_val(probes, found);
        done[found.vertex] = true;
    }
    return probes;
}

static void find_box(const float *uvs, size_t count, float *box) {
    memcpy(box, (float[]){INFINITY, INFINITY, -INFINITY, -INFINITY}, 4 * sizeof *box);
    for (size_t i = 0; i < 2 * count; i++) {
        box[i % 2] = fminf(box[i % 2], uvs[i]);
        box[2 + i % 2] = fmaxf(box[2 + i % 2], uvs[i]);
    }
}

bool remesh_overlaps(const art_patch *old, const peg_drawable *drawable) {
    float was[4];
    float is[4];
    find_box(old->shape.uvs, old->vertex_count, was);
    find_box(drawable->uvs, drawable->vertex_count, is);
    for (size_t axis = 0; axis < 2; axis++) {
        float shared = fminf(was[2 + axis], is[2 + axis]) - fmaxf(was[axis], is[axis]);
        if (!(2 * shared >= fmaxf(was[2 + axis] - was[axis], is[2 + axis] - is[axis])))
            return false;
    }
    return true;
}

// As a share of the whole texture.
static double painted_area(const peg_cells *cells, const peg_patch *shape) {
    double texels = 0;
    for (size_t i = 0; i < (size_t)cells->columns * (size_t)cells->rows; i++)
        texels += cells->colours[i][3] / 255.0 * cells->counts[i];
    return texels / shape->width / shape->height;
}

void remesh_compare(revision *self, edit *remeshed, size_t drawable, const art_patch *old,
                    const peg_cells *old_cells, size_t texture) {
    const peg_model *model = self->model->model;
    const peg_drawable *mesh = peg_model_drawable(model, drawable);
    bool has_same_vertices =
        old->vertex_count == mesh->vertex_count &&
        memcmp(old->shape.uvs, mesh->uvs, 2 * mesh->vertex_count * sizeof(float)) == 0;
    bool is_in_place = old_cells && remesh_overlaps(old, mesh);
    if (!has_same_vertices && !self->drawables[drawable].probes)
        self->drawables[drawable].probes =
            is_in_place ? find_probes(old, mesh) : g_array_new(FALSE, FALSE, sizeof(probe));
    peg_patch now = art_shape(peg_model_texture(model, texture), mesh);
    g_auto(peg_cells) cells = {0};
    if (!is_in_place || !peg_model_average_texels(model, texture, &now, now.uvs, &cells, NULL))
        return;
    double was = painted_area(old_cells, &old->shape);
    remeshed->likely_shows = fabs(painted_area(&cells, &now) - was) > was / 100;
}
