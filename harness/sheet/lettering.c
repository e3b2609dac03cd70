#include "sheet/lettering.h"

#include "common/text.h"

#define USUAL_FAMILIES "Noto Sans,Noto Sans CJK JP,Liberation Sans,sans-serif"

struct lettering {
    PangoFontMap *fonts;
    PangoContext *context;
    PangoFontDescription *font;
};

lettering *lettering_new(const char *family) {
    lettering *type = g_new(lettering, 1);
    type->fonts = pango_cairo_font_map_new();
    type->context = pango_font_map_create_context(type->fonts);
    type->font = pango_font_description_new();
    g_autofree char *own = family ? text_printable(family) : NULL;
    g_autofree char *families = g_strjoin(",", own ? own : USUAL_FAMILIES, USUAL_FAMILIES, NULL);
    pango_font_description_set_family(type->font, families);

    // A picture has no screen to be hinted for.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(type->context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(type->context, FALSE);
    return type;
}

void lettering_free(lettering *type) {
    pango_font_description_free(type->font);
    g_object_unref(type->context);
    g_object_unref(type->fonts);
    g_free(type);
}

double lettering_draw(lettering *type, cairo_t *canvas, const text_box *box, const char *text) {
    if (!text || box->width < box->size)
        return 0;
    g_autofree char *printable = text_printable(text);
    g_autoptr(PangoLayout) layout = pango_layout_new(type->context);
    pango_font_description_set_absolute_size(type->font, box->size * PANGO_SCALE);
    pango_font_description_set_weight(type->font, box->weight ? box->weight : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(layout, type->font);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_alignment(layout, box->alignment);
    pango_layout_set_width(layout, pango_units_from_double(box->width));
    pango_layout_set_ellipsize(layout, box->shorten ? box->shorten : PANGO_ELLIPSIZE_END);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    if (box->height > 0) {
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        pango_layout_set_height(layout, pango_units_from_double(box->height));
    }
    pango_layout_set_text(layout, printable, -1);

    // Stacked accents could otherwise reach into the pictures.
    cairo_save(canvas);
    cairo_rectangle(canvas, box->x - 1, box->baseline - 1.25 * box->size, box->width + 2,
                    MAX(box->height, 1.75 * box->size));
    cairo_clip(canvas);
    cairo_set_source_rgba(canvas, box->ink.red, box->ink.green, box->ink.blue, box->ink.alpha);
    cairo_move_to(canvas, box->x,
                  (int)box->baseline - pango_units_to_double(pango_layout_get_baseline(layout)));
    // Cairo snaps glyphs to whole pixels, which spoils the spacing of small Latin type. Outlines
    // keep their places, but would lose emoji.
    if (g_str_is_ascii(printable)) {
        pango_cairo_layout_path(canvas, layout);
        cairo_fill(canvas);
    } else {
        pango_cairo_show_layout(canvas, layout);
    }
    cairo_restore(canvas);
    cairo_new_path(canvas);
    int width = 0;
    pango_layout_get_size(layout, &width, NULL);
    return pango_units_to_double(width);
}
