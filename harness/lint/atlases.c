// How much of each atlas the meshes use.
#include "lint/inspection.h"

#include <math.h>

// Below a quarter, the art might fit an atlas of half the side, which matters only in a large one.
#define SPARSE_SHARE 0.2
enum { SAMPLES = 256, LARGE_TEXELS = 1024 * 1024 };

static double side_of(const float *from, const float *to, double u, double v) {
    return ((double)to[0] - from[0]) * (v - from[1]) - ((double)to[1] - from[1]) * (u - from[0]);
}

static int nearest_sample(float coordinate) {
    return (int)CLAMP((double)coordinate * SAMPLES, 0, SAMPLES - 1);
}

static void cover_triangle(const float *a, const float *b, const float *c, bool *covered) {
    int left = nearest_sample(fminf(a[0], fminf(b[0], c[0])));
    int right = nearest_sample(fmaxf(a[0], fmaxf(b[0], c[0])));
    int bottom = nearest_sample(fmaxf(a[1], fmaxf(b[1], c[1])));
    double area = side_of(a, b, c[0], c[1]);
    for (int row = nearest_sample(fminf(a[1], fminf(b[1], c[1]))); area != 0 && row <= bottom;
         row++) {
        for (int column = left; column <= right; column++) {
            double u = (column + 0.5) / SAMPLES, v = (row + 0.5) / SAMPLES;
            bool *sample = &covered[row * SAMPLES + column];
            *sample =
                *sample || (side_of(a, b, u, v) * area >= 0 && side_of(b, c, u, v) * area >= 0 &&
                            side_of(c, a, u, v) * area >= 0);
        }
    }
}

static double measure_share(const peg_model *model, size_t texture) {
    g_autofree bool *covered = g_new0(bool, (size_t)SAMPLES *SAMPLES);
    const peg_drawable *mesh = NULL;
    for (size_t i = 0; (mesh = peg_model_drawable(model, i)); i++) {
        if (mesh->texture_count == 0 || mesh->textures[0] != texture)
            continue;
        for (const uint16_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3)
            cover_triangle(mesh->uvs + 2 * (size_t)at[0], mesh->uvs + 2 * (size_t)at[1],
                           mesh->uvs + 2 * (size_t)at[2], covered);
    }
    size_t count = 0;
    for (size_t i = 0; i < (size_t)SAMPLES * SAMPLES; i++)
        count += covered[i];
    return (double)count / SAMPLES / SAMPLES;
}

// The textures of a 3D model repeat, and are shared with other models.
void inspect_atlases(inspection *self) {
    if (peg_model_get_info(self->model)->dimensions != 2)
        return;
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; (texture = peg_model_texture(self->model, i)); i++) {
        if (texture->width == 0)
            continue;
        atlas_use use = {g_strdup(texture->id), texture->width, texture->height,
                         texture->used ? measure_share(self->model, i) : 0};
        g_array_append_val(self->atlases, use);
        if (texture->used && use.share < SPARSE_SHARE && use.width * use.height > LARGE_TEXELS)
            finding_add(self->found, FINDING_SPARSE_ATLAS,
                        "meshes use %.0f%% of \"%s\", which is %d by %d", 100 * use.share, use.id,
                        use.width, use.height);
    }
}
