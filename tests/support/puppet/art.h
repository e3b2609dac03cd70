// The puppet's drawings, in pixels of one sheet: x from its middle, y down from its top.
// Of a pair, only the one on the right of the picture is drawn.
#ifndef SUPPORT_PUPPET_ART_H
#define SUPPORT_PUPPET_ART_H

#include "support/moc_writer.h"

#include <cairo.h>

enum { CANVAS_SIDE = 1024, INK_WIDTH = 6 };

enum {
    INK = 0x54292F,
    WHITE = 0xFFFFFF,
    CREAM = 0xFFF6E6,
    CREAM_SHADE = 0xF6DCC4,
    SKIN = 0xFFEDDF,
    SKIN_SHADE = 0xFBCDB9,
    FUR_LIGHT = 0xFFB566,
    FUR = 0xF98F45,
    FUR_SHADE = 0xDE6A3A,
    FUR_DARK = 0x74393A,
    GOLD = 0xFFD45E,
    GOLD_SHADE = 0xF2AE45,
    PINK = 0xFF9C9C,
};

typedef struct drawing {
    moc_box box;
    void (*draw)(cairo_t *cr);
} drawing;

extern const drawing art_back_hair, art_bangs, art_bangs_shadow, art_side_lock, art_cowlick,
    art_ear;
extern const drawing art_face, art_eye_white, art_iris, art_lashes, art_brow, art_blush, art_nose,
    art_lips, art_mouth, art_sparkle;
extern const drawing art_ground, art_tail, art_leg, art_coat, art_scarf, art_scarf_end,
    art_resting_arm, art_upper_arm, art_forearm, art_open_hand, art_pencil_hand;

// Where a drawing lies in the texture.
moc_box atlas_uv_box(const drawing *art);

#endif
