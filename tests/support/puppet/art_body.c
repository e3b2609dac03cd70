#include "support/puppet/art.h"
#include "support/puppet/pen.h"

enum { COAT = 0x45BDB2, COAT_SHADE = 0x2C9A9C, TIGHTS = 0x454063, BOOT = 0x9A5542 };

static void draw_ground(cairo_t *cr) {
    pen_ellipse(cr, 0, 972, 150, 20);
    pen_colour(cr, 0x2A1830, 0.18);
    cairo_fill(cr);
}
const drawing art_ground = {{-154, 948, 154, 996}, draw_ground};

static void draw_tail(cairo_t *cr) {
    const char *shape = "M 60 750 C 130 764 172 760 188 722 C 210 668 262 628 348 612 "
                        "Q 340 634 348 660 C 366 710 368 750 354 790 L 370 786 "
                        "C 346 860 280 902 200 900 C 140 898 90 874 60 840 Z";
    pen_gradient(cr, 680, FUR_LIGHT, 880, FUR);
    pen_open(cr, shape);
    pen_fill(cr, "M 50 816 C 150 890 300 880 360 770 L 390 780 L 330 920 L 50 920", FUR_SHADE);
    pen_fill(cr,
             "M 196 680 L 230 722 L 246 696 L 268 750 L 290 716 L 316 768 L 330 730 L 380 776 "
             "L 380 590 L 240 600",
             CREAM);
    pen_fill(cr, "M 348 612 Q 322 660 330 730 L 380 776 L 380 600", CREAM_SHADE);
    pen_close(cr, shape, INK, INK_WIDTH);
}
const drawing art_tail = {{52, 604, 378, 908}, draw_tail};

static void draw_leg(cairo_t *cr) {
    const char *leg = "M 18 820 L 24 920 L 76 920 L 84 820";
    pen_colour(cr, TIGHTS, 1);
    pen_open(cr, leg);
    pen_close(cr, leg, INK, INK_WIDTH);
    const char *boot = "M 20 916 L 80 916 L 80 932 C 102 940 106 974 88 974 L 30 974 "
                       "Q 16 974 18 956 Z";
    pen_colour(cr, BOOT, 1);
    pen_open(cr, boot);
    pen_fill(cr, "M 10 962 L 110 962 L 110 980 L 10 980", FUR_DARK);
    pen_dot(cr, 80, 948, 8, 4.5, 0xC98566);
    pen_close(cr, boot, INK, INK_WIDTH);
    const char *cuff = "M 24 900 L 76 900 C 92 900 92 924 76 924 L 24 924 C 8 924 8 900 24 900 Z";
    pen_fill(cr, cuff, CREAM);
    pen_stroke(cr, cuff, INK, INK_WIDTH);
}
const drawing art_leg = {{6, 812, 108, 982}, draw_leg};

static void draw_coat(cairo_t *cr) {
    const char *shape = "|M 0 580 L 56 580 C 92 620 112 740 134 828 Q 137 842 122 847 "
                        "Q 70 862 0 862";
    pen_colour(cr, COAT, 1);
    pen_open(cr, shape);
    pen_fill(cr, "|M 0 570 L 110 570 L 110 640 Q 70 682 0 682", COAT_SHADE);
    pen_fill(cr, "M 70 640 Q 98 750 102 870 L 150 870 L 120 640", COAT_SHADE);
    pen_fill(cr, "|M 0 838 Q 70 838 140 818 L 140 870 L 0 870", CREAM);
    pen_stroke(cr, "|M 0 838 Q 70 838 140 818", INK, 4);
    pen_close(cr, shape, INK, INK_WIDTH);

    // The pocket is punched like animation paper: a slot, a hole and a slot.
    const char *pocket = "|M 0 748 L 56 748 Q 62 748 62 756 C 62 794 46 808 0 808";
    pen_fill(cr, pocket, CREAM);
    pen_stroke(cr, pocket, INK, 4.5);
    pen_stroke(cr, "|M 22 771 L 42 771", COAT_SHADE, 10);
    pen_dot(cr, 0, 771, 7.5, 7.5, COAT_SHADE);
}
const drawing art_coat = {{-142, 572, 142, 870}, draw_coat};

static void draw_scarf(cairo_t *cr) {
    const char *shape = "|M 0 570 L 84 570 C 112 584 110 622 86 636 Q 50 658 0 658";
    pen_colour(cr, GOLD, 1);
    pen_open(cr, shape);
    pen_fill(cr, "|M 0 560 L 120 560 L 120 584 Q 70 612 0 612", GOLD_SHADE);
    pen_stroke(cr, "M -70 620 Q -30 638 24 633", GOLD_SHADE, 5);
    pen_close(cr, shape, INK, INK_WIDTH);
}
const drawing art_scarf = {{-112, 562, 112, 666}, draw_scarf};

static void draw_scarf_end(cairo_t *cr) {
    const char *shape = "M 26 630 Q 18 680 24 724 Q 48 732 74 720 Q 64 676 66 624";
    pen_colour(cr, GOLD, 1);
    pen_open(cr, shape);
    pen_fill(cr, "M 10 620 L 80 620 L 80 654 Q 50 670 10 672", GOLD_SHADE);
    pen_stroke(cr, "M 14 694 Q 46 700 80 688 M 14 710 Q 46 716 80 704", 0xF07F5A, 7);
    pen_close(cr, shape, INK, 5);
}
const drawing art_scarf_end = {{14, 616, 82, 736}, draw_scarf_end};

static void draw_resting_arm(cairo_t *cr) {
    const char *hand = "M 132 756 C 124 778 134 784 140 782 C 148 806 186 800 186 772 "
                       "Q 184 756 172 744";
    pen_fill(cr, hand, SKIN);
    pen_stroke(cr, hand, INK, 5);
    const char *sleeve = "M 70 612 C 124 624 168 684 186 740 Q 156 766 120 766 "
                         "C 104 730 84 690 70 650 Z";
    pen_colour(cr, COAT, 1);
    pen_open(cr, sleeve);
    pen_fill(cr, "M 60 610 Q 110 680 138 770 L 60 770", COAT_SHADE);
    pen_fill(cr, "M 104 746 Q 150 744 184 714 L 200 780 L 110 780", CREAM);
    pen_stroke(cr, "M 104 746 Q 150 744 184 714", INK, 4);
    pen_close(cr, sleeve, INK, INK_WIDTH);
}
const drawing art_resting_arm = {{62, 604, 194, 804}, draw_resting_arm};

// The waving arm is drawn straight out to the left, in two pieces that overlap at the elbow.
static void draw_sleeve(cairo_t *cr) {
    const char *sleeve = "M -66 626 C -110 620 -180 616 -236 616 Q -246 652 -236 688 "
                         "C -180 688 -110 684 -66 678 C -40 674 -40 630 -66 626 Z";
    pen_colour(cr, COAT, 1);
    pen_open(cr, sleeve);
    pen_fill(cr, "M -30 660 Q -130 674 -250 672 L -250 700 L -30 700", COAT_SHADE);
    pen_fill(cr, "M -212 610 Q -224 652 -212 694 L -260 694 L -260 610", CREAM);
    pen_stroke(cr, "M -212 610 Q -224 652 -212 694", INK, 4);
    pen_close(cr, sleeve, INK, INK_WIDTH);
}
const drawing art_upper_arm = {{-190, 610, -30, 694}, draw_sleeve};
const drawing art_forearm = {{-250, 610, -110, 694}, draw_sleeve};

static void draw_open_hand(cairo_t *cr) {
    const char *fingers = "M -258 636 L -268 612 M -270 642 L -300 628 M -274 652 L -309 650 "
                          "M -270 662 L -301 672 M -232 652 L -262 652";
    pen_stroke(cr, fingers, INK, 29);
    pen_dot(cr, -261, 652, 32, 31, INK);
    pen_stroke(cr, fingers, SKIN, 19);
    pen_dot(cr, -261, 652, 27, 26, SKIN);
    pen_dot(cr, -266, 653, 11, 12, SKIN_SHADE);
}
const drawing art_open_hand = {{-328, 592, -212, 692}, draw_open_hand};

static void draw_pencil_hand(cairo_t *cr) {
    cairo_save(cr);
    cairo_translate(cr, -270, 652);
    cairo_rotate(cr, -1.05);
    const char *pencil = "|M 0 -112 L 12 -80 L 12 26 Q 12 32 0 32";
    pen_colour(cr, 0x5C8DF0, 1);
    pen_open(cr, pencil);
    pen_fill(cr, "M 3 -80 L 14 -80 L 14 40 L 3 40", 0x436BD0);
    pen_fill(cr, "|M 0 -116 L 14 -116 L 14 -80 L 0 -76", CREAM_SHADE);
    pen_fill(cr, "|M 0 -116 L 14 -116 L 14 -98 L 0 -98", INK);
    pen_close(cr, pencil, INK, 5);
    cairo_restore(cr);
    pen_dot(cr, -262, 652, 33, 31, INK);
    pen_dot(cr, -262, 652, 28, 26, SKIN);
    pen_stroke(cr, "M -290 647 L -274 649 M -287 663 L -273 661 M -274 629 Q -258 630 -256 642",
               INK, 4);
}
const drawing art_pencil_hand = {{-376, 586, -222, 690}, draw_pencil_hand};
