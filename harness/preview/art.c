#include "preview/art.h"

#include <math.h>

stills art_stills(const subject *about) {
    stills best = {0};
    for (guint i = 0; i < about->known->repaints->len && !stills_are_plain(&best); i++) {
        const repaint *one = &g_array_index(about->known->repaints, repaint, i);
        picture_pair cells = {one->old_art, one->new_art};
        g_auto(change_map) changes = change_map_of(&cells);
        pixel_box part = {0};
        stills_keep_plainer(&best, stills_enlarged(&cells, &changes, about->side, &part));
    }
    best.from = FROM_ART;
    return best;
}

static pixel_box find_place(const peg_drawable *drawable, const peg_texture_info *texture) {
    float low[2] = {1, 1}, high[2] = {0, 0};
    for (size_t i = 0; i < 2 * drawable->vertex_count; i++) {
        low[i % 2] = fminf(low[i % 2], fmaxf(drawable->uvs[i], 0));
        high[i % 2] = fmaxf(high[i % 2], fminf(drawable->uvs[i], 1));
    }
    float width = (float)texture->width, height = (float)texture->height;
    return (pixel_box){(int)(low[0] * width), (int)(low[1] * height), (int)ceilf(high[0] * width),
                       (int)ceilf(high[1] * height)};
}

// No finer than the cells that goldens keep, since output folders get published.
static bool draw_atlas(const peg_model *model, size_t texture, peg_image *picture) {
    enum { MAX_SIDE = 96 };
    const peg_texture_info *size = peg_model_texture(model, texture);
    int side = MIN(MAX(size->width, size->height) / PEG_CELL_SIDE + 1, MAX_SIDE);
    return peg_model_shrink_texture(model, texture, side, picture, NULL);
}

static bool add_picture(const preview_files *files, guint index, const char *role,
                        const peg_image *picture, char **link, peg_error *error) {
    g_autofree char *ending = g_strdup_printf("art.%u.%s.png", index, role);
    return preview_write_picture(files, ending, picture, link, error);
}

bool art_add(const subject *about, const preview_files *files, result_preview *preview,
             peg_error *error) {
    const peg_model *model = about->model->model;
    const char *atlas = NULL;
    size_t atlas_texture = PEG_NONE;
    for (guint i = 0; i < about->known->repaints->len; i++) {
        const repaint *one = &g_array_index(about->known->repaints, repaint, i);
        const peg_texture_info *texture = peg_model_texture(model, one->texture);
        const peg_drawable *drawable = peg_model_drawable(model, one->drawable);
        if (!texture)
            continue;
        preview_art *added = preview_add_art(preview);
        *added = (preview_art){.mesh = drawable ? g_strdup(drawable->id) : NULL,
                               .texture = g_strdup(texture->id),
                               .width = texture->width,
                               .height = texture->height};
        if (!add_picture(files, i, "golden", &one->old_art, &added->golden, error) ||
            !add_picture(files, i, "actual", &one->new_art, &added->actual, error))
            return false;
        if (!drawable)
            continue;
        added->box = find_place(drawable, texture);
        g_auto(peg_image) picture = {0};
        if (one->texture == atlas_texture)
            added->atlas = g_strdup(atlas);
        else if (draw_atlas(model, one->texture, &picture) &&
                 !add_picture(files, i, "atlas", &picture, &added->atlas, error))
            return false;
        atlas = added->atlas;
        atlas_texture = one->texture;
    }
    return true;
}
