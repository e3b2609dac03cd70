#include "support/puppet/art.h"
#include "support/puppet/pen.h"

enum { LASH = 0x40202A };

static void draw_face(cairo_t *cr) {
    const char *shape = "|M 0 250 C 120 250 206 280 208 390 C 210 430 220 470 202 510 "
                        "C 174 570 84 592 0 592";
    pen_colour(cr, SKIN, 1);
    pen_open(cr, shape);
    pen_close(cr, shape, INK, INK_WIDTH);
}
const drawing art_face = {{-220, 242, 220, 600}, draw_face};

// The upper lid is the parabola that the rig closes the eye from.
static void draw_eye_white(cairo_t *cr) {
    const char *shape = "M 54 436 Q 106 370 158 436 C 162 480 146 504 106 504 "
                        "C 68 504 50 480 54 436 Z";
    pen_gradient(cr, 410, 0xD9D3E8, 446, WHITE);
    pen_path(cr, shape);
    cairo_fill(cr);
}
const drawing art_eye_white = {{48, 396, 164, 510}, draw_eye_white};

static void draw_iris(cairo_t *cr) {
    pen_dot(cr, 102, 453, 43, 52, 0x1E3A4C);
    pen_ellipse(cr, 102, 453, 39, 48);
    pen_gradient(cr, 420, 0x1D4A63, 496, 0x36C9B4);
    cairo_fill(cr);
    pen_fill(cr, "M 74 480 Q 102 464 130 480 Q 120 498 102 498 Q 84 498 74 480 Z", 0xA4F5D2);
    pen_dot(cr, 102, 450, 19, 25, 0x172C40);
    pen_dot(cr, 85, 431, 15, 15, WHITE);
    pen_dot(cr, 122, 471, 7, 7, WHITE);
    pen_dot(cr, 123, 434, 3.5, 3.5, 0xBFF3F0);
}
const drawing art_iris = {{54, 396, 150, 510}, draw_iris};

static void draw_lashes(cairo_t *cr) {
    const char *shape = "M 50 438 Q 74 396 108 395 Q 132 395 150 412 L 164 406 L 158 421 "
                        "L 176 424 L 162 442 Q 106 372 50 438 Z";
    pen_fill(cr, shape, LASH);
    pen_stroke(cr, shape, LASH, 4);
}
const drawing art_lashes = {{44, 388, 182, 448}, draw_lashes};

static void draw_brow(cairo_t *cr) {
    const char *shape = "M 80 371 Q 104 358 130 373 Q 104 364 80 371 Z";
    pen_fill(cr, shape, 0x9C4434);
    pen_stroke(cr, shape, 0x9C4434, 5);
}
const drawing art_brow = {{74, 358, 136, 380}, draw_brow};

static void draw_blush(cairo_t *cr) {
    cairo_save(cr);
    cairo_translate(cr, 142, 520);
    cairo_scale(cr, 50, 30);
    cairo_pattern_t *glow = cairo_pattern_create_radial(0, 0, 0.35, 0, 0, 1);
    cairo_pattern_add_color_stop_rgba(glow, 0, 1, 0.62, 0.66, 1);
    cairo_pattern_add_color_stop_rgba(glow, 1, 1, 0.62, 0.66, 0);
    cairo_set_source(cr, glow);
    cairo_paint(cr);
    cairo_pattern_destroy(glow);
    cairo_restore(cr);
    pen_stroke(cr, "M 128 513 L 123 527 M 144 513 L 139 527 M 160 513 L 155 527", 0xF2677A, 4);
}
const drawing art_blush = {{88, 486, 196, 554}, draw_blush};

static void draw_nose(cairo_t *cr) {
    pen_fill(cr, "|M 0 497 Q 9 497 7 502 Q 4 507 0 507", 0xE08F7E);
}
const drawing art_nose = {{-12, 492, 12, 512}, draw_nose};

static void draw_lips(cairo_t *cr) {
    pen_stroke(cr, "|M 0 526 C 6 537 24 538 31 524", INK, 5);
}
const drawing art_lips = {{-38, 518, 38, 542}, draw_lips};

static void draw_mouth(cairo_t *cr) {
    const char *shape = "|M 0 527 C 6 535 18 536 26 531 C 26 556 16 572 0 572";
    pen_colour(cr, 0x9C3548, 1);
    pen_open(cr, shape);
    pen_dot(cr, 0, 568, 21, 17, PINK);
    pen_fill(cr, "M 10 532 L 17 546 L 23 530", WHITE);
    pen_close(cr, "|M 26 531 C 26 556 16 572 0 572", INK, 4.5);
}
const drawing art_mouth = {{-32, 522, 32, 578}, draw_mouth};

static void draw_sparkle(cairo_t *cr) {
    const char *large = "M 340 216 Q 346 254 378 260 Q 346 266 340 304 Q 334 266 302 260 "
                        "Q 334 254 340 216 Z";
    const char *small = "M 376 316 Q 379 335 396 338 Q 379 341 376 360 Q 373 341 356 338 "
                        "Q 373 335 376 316 Z";
    pen_stroke(cr, large, GOLD_SHADE, 7);
    pen_fill(cr, large, GOLD);
    pen_stroke(cr, small, GOLD_SHADE, 6);
    pen_fill(cr, small, GOLD);
}
const drawing art_sparkle = {{294, 208, 404, 368}, draw_sparkle};
