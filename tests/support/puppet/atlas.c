// Packs the drawings into one texture. The layout follows from their boxes alone, so the moc3 does
// not depend on Cairo.
#include "support/puppet/art.h"
#include "support/puppet/puppet.h"
#include "support/testing.h"

enum { ATLAS_SIDE = 1024, GAP = 8, BLEED = 2 };
static const float texels_per_pixel = 0.75F;

// Tallest first, since they are put on shelves.
static const drawing *const drawings[] = {
    &art_back_hair, &art_face,        &art_tail,    &art_coat,    &art_bangs,        &art_ear,
    &art_side_lock, &art_resting_arm, &art_leg,     &art_sparkle, &art_bangs_shadow, &art_scarf_end,
    &art_eye_white, &art_iris,        &art_cowlick, &art_scarf,   &art_pencil_hand,  &art_open_hand,
    &art_upper_arm, &art_forearm,     &art_blush,   &art_lashes,  &art_mouth,        &art_ground,
    &art_lips,      &art_brow,        &art_nose};

static moc_box texel_box(const drawing *art) {
    int x = GAP;
    int y = GAP;
    int next_shelf = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(drawings); i++) {
        const moc_box *box = &drawings[i]->box;
        float width = (box->right - box->left) * texels_per_pixel;
        float height = (box->bottom - box->top) * texels_per_pixel;
        if (x + (int)width + GAP > ATLAS_SIDE) {
            x = GAP;
            y = next_shelf;
        }
        next_shelf = MAX(next_shelf, y + (int)height + 2 * GAP);
        g_assert(next_shelf <= ATLAS_SIDE);
        if (drawings[i] == art)
            return (moc_box){(float)x, (float)y, (float)x + width, (float)y + height};
        x += (int)width + 2 * GAP;
    }
    g_assert_not_reached();
}

moc_box atlas_uv_box(const drawing *art) {
    moc_box box = texel_box(art);
    return (moc_box){box.left / ATLAS_SIDE, box.top / ATLAS_SIDE, box.right / ATLAS_SIDE,
                     box.bottom / ATLAS_SIDE};
}

void puppet_write_texture(const char *folder) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, ATLAS_SIDE, ATLAS_SIDE);
    for (size_t i = 0; i < G_N_ELEMENTS(drawings); i++) {
        const drawing *art = drawings[i];
        moc_box box = texel_box(art);
        cairo_t *cr = cairo_create(surface);
        cairo_set_antialias(cr, CAIRO_ANTIALIAS_BEST);
        // Painting past the box keeps filtering from showing the cuts in the sleeve.
        cairo_rectangle(cr, box.left - 2 * BLEED, box.top - BLEED,
                        (int)(box.right - box.left) + 4 * BLEED,
                        (int)(box.bottom - box.top) + 2 * BLEED);
        cairo_clip(cr);
        cairo_translate(cr, box.left, box.top);
        cairo_scale(cr, texels_per_pixel, texels_per_pixel);
        cairo_translate(cr, -art->box.left, -art->box.top);
        art->draw(cr);
        cairo_destroy(cr);
    }
    assert_int_equal(g_mkdir_with_parents(folder, 0777), 0);
    assert_int_equal(cairo_surface_write_to_png(surface, path_in(folder, "puppet.png")),
                     CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(surface);
}
