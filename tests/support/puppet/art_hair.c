#include "support/puppet/art.h"
#include "support/puppet/pen.h"

static void draw_back_hair(cairo_t *cr) {
    const char *shape = "|M 0 176 C 130 176 218 240 236 370 C 246 430 256 480 282 512 "
                        "Q 262 522 246 508 C 246 548 226 580 192 596 Q 196 580 190 570 "
                        "C 160 604 90 606 0 606";
    pen_gradient(cr, 300, FUR, 600, FUR_SHADE);
    pen_open(cr, shape);
    pen_fill(cr, "|M 0 400 L 205 400 C 214 480 208 530 190 570 L 170 620 L 0 620", 0xB9503A);
    pen_close(cr, shape, INK, INK_WIDTH);
}
const drawing art_back_hair = {{-290, 168, 290, 614}, draw_back_hair};

#define FRINGE                                                                                     \
    "M 248 400 Q 226 384 210 346 Q 208 384 192 412 C 172 388 152 350 146 300 "                     \
    "C 136 320 118 334 94 342 Q 84 318 66 300 C 60 350 34 392 -8 412 "                             \
    "Q 0 394 0 378 Q -14 390 -34 394 C -58 366 -70 330 -72 296 Q -90 316 -98 340 "                 \
    "C -120 332 -138 320 -148 302 C -156 352 -172 388 -192 412 Q -208 384 -210 346 "               \
    "Q -226 384 -248 400 "
#define CROWN "C -262 250 -160 152 0 152 C 160 152 262 250 248 400 Z"

static void draw_bangs(cairo_t *cr) {
    pen_gradient(cr, 170, FUR_LIGHT, 400, FUR);
    pen_open(cr, FRINGE CROWN);
    pen_fill(cr,
             "M -176 262 Q -150 228 -112 216 L -114 232 Q -60 204 -6 204 L 2 216 L 12 204 "
             "Q 64 206 108 228 L 108 214 Q 150 228 176 262 Q 150 250 126 246 L 122 262 "
             "Q 80 238 40 236 L 32 252 L 22 235 Q -20 232 -52 238 L -62 256 L -68 241 "
             "Q -100 248 -126 264 L -128 248 Q -154 250 -176 262 Z",
             0xFFD9A0);
    pen_stroke(cr,
               "M 146 300 Q 144 286 138 274 M 66 300 Q 62 284 55 270 M -72 296 Q -72 282 -68 270 "
               "M -148 302 Q -146 288 -140 276 M 210 346 Q 208 324 200 304 "
               "M -210 346 Q -208 324 -200 304",
               FUR_SHADE, 4);
    pen_close(cr, FRINGE CROWN, INK, INK_WIDTH);

    const char *star = "M 176 288 L 186 306 L 206 308 L 193 323 L 197 343 L 178 335 L 161 345 "
                       "L 162 325 L 148 311 L 168 306 Z";
    pen_stroke(cr, star, INK, 12);
    pen_stroke(cr, star, GOLD, 3);
    pen_fill(cr, star, GOLD);
}
const drawing art_bangs = {{-258, 144, 258, 420}, draw_bangs};

static void draw_bangs_shadow(cairo_t *cr) {
    cairo_translate(cr, 0, 15);
    pen_fill(cr, FRINGE "L -248 268 L 248 268 Z", 0xFCDDD2);
}
const drawing art_bangs_shadow = {{-252, 280, 252, 432}, draw_bangs_shadow};

static void draw_side_lock(cairo_t *cr) {
    const char *shape = "M 186 320 C 200 400 204 480 166 566 C 186 560 200 548 208 536 "
                        "Q 210 552 204 570 C 250 520 252 420 232 320";
    pen_gradient(cr, 380, FUR, 580, FUR_LIGHT);
    pen_open(cr, shape);
    pen_fill(cr, "M 160 512 L 198 494 L 208 512 L 220 486 L 228 502 L 250 470 L 250 580 L 160 580",
             CREAM);
    pen_fill(cr, "M 180 310 L 250 310 L 250 424 Q 226 408 214 380 Q 210 410 196 432", FUR_SHADE);
    pen_close(cr, shape, INK, INK_WIDTH);
}
const drawing art_side_lock = {{158, 312, 252, 578}, draw_side_lock};

static void draw_cowlick(cairo_t *cr) {
    const char *shape = "M -10 170 C -22 120 4 76 50 76 C 70 76 84 88 88 104 "
                        "C 50 84 12 110 14 170";
    pen_colour(cr, FUR_LIGHT, 1);
    pen_open(cr, shape);
    pen_close(cr, shape, INK, INK_WIDTH);
}
const drawing art_cowlick = {{-22, 68, 96, 178}, draw_cowlick};

static void draw_ear(cairo_t *cr) {
    const char *shape =
        "M 70 196 C 100 120 160 62 222 42 Q 234 39 238 52 C 262 130 260 220 214 300";
    pen_gradient(cr, 80, FUR, 260, FUR_LIGHT);
    pen_open(cr, shape);
    pen_fill(cr, "M 140 70 L 166 104 L 178 88 L 200 112 L 214 94 L 232 122 L 260 110 L 250 20",
             FUR_DARK);
    pen_path(cr, "M 116 200 C 136 152 172 112 210 94 C 230 144 230 206 206 262");
    pen_gradient(cr, 100, 0xF58585, 220, 0xFFBFAE);
    cairo_fill(cr);
    pen_fill(cr,
             "M 116 200 Q 128 166 156 150 Q 152 166 156 178 Q 172 160 198 158 Q 184 174 184 190 "
             "Q 200 186 218 194 Q 202 204 200 216 Q 212 222 216 236 L 200 270",
             CREAM);
    pen_close(cr, shape, INK, INK_WIDTH);
}
const drawing art_ear = {{62, 34, 262, 306}, draw_ear};
