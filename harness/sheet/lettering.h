// Text on a page, in any script. It is never read as markup.
#ifndef SHEET_LETTERING_H
#define SHEET_LETTERING_H

#include <pango/pangocairo.h>

typedef struct colour {
    double red, green, blue, alpha;
} colour;

// Belongs to one thread at a time.
typedef struct lettering lettering;

typedef struct text_box {
    double x, baseline, width;
    double size; // of the type, in pixels
    colour ink;
    PangoWeight weight; // 0 for normal
    PangoAlignment alignment;
    PangoEllipsizeMode shorten; // where to cut what does not fit; by default at the end
    double height;              // if above 0, the text wraps to fill so much
} text_box;

// `family` may be NULL.
lettering *lettering_new(const char *family);
void lettering_free(lettering *type);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lettering, lettering_free)

// Takes any bytes, or NULL. Returns the width used.
double lettering_draw(lettering *type, cairo_t *canvas, const text_box *box, const char *text);

#endif
