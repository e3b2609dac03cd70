// The causes that are textures, each with the drawables under its changed texels.
#include "explain/blame_context.h"

static bool uses_texture(const peg_drawable *drawable, size_t texture) {
    for (size_t i = 0; i < drawable->texture_count; i++) {
        if (drawable->textures[i] == texture)
            return true;
    }
    return false;
}

static bool shows_other_texels(const inquiry *state, const peg_drawable *drawable) {
    const json_object *now = subject_snapshot(state->subject, SNAPSHOT_TEXELS);
    const json_object *before = js_get(js_get(state->texels, "drawables"), drawable->id);
    const json_object *after = js_get(js_get(now, "drawables"), drawable->id);
    return before && !json_object_equal(js_at(before, 0), js_at(after, 0));
}

static char *list_drawables(const json_object *cause) {
    enum { MAX_NAMED = 3 };
    size_t count = js_count(cause, "drawable_count");
    GString *words = g_string_new(NULL);
    for (size_t i = 0; i < MIN(count, MAX_NAMED); i++)
        g_string_append_printf(words, "%s%s", i > 0 ? ", " : "",
                               js_string(js_at(js_get(cause, "drawables"), i)));
    if (count > MAX_NAMED)
        g_string_append_printf(words, " and %zu more", count - MAX_NAMED);
    return g_string_free(words, FALSE);
}

// A smaller copy of a texture also brings in the texels beside a drawable, so a picture may change
// although none under it did.
static void blame_texture(inquiry *state, size_t index, bool was_repainted) {
    const peg_model *model = state->subject->model;
    g_autoptr(GArray) under = g_array_new(FALSE, FALSE, sizeof(size_t));
    bool reaches_evidence = false;
    for (size_t i = 0; i < state->subject->info->drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(model, i);
        if (!uses_texture(drawable, index))
            continue;
        reaches_evidence |= state->check->found.drawables[i].touched && !state->explained[i];
        if (shows_other_texels(state, drawable))
            g_array_append_val(under, i);
    }
    evidence picture = inquiry_plainest_picture(state);
    if (!reaches_evidence || (under->len == 0 && !(was_repainted && picture.amount > 0)))
        return;
    const peg_texture_info *texture = peg_model_texture(model, index);
    json_object *cause = inquiry_add_cause(state, "texture", "texture", texture->id, texture->path);
    for (guint i = 0; i < under->len; i++)
        inquiry_add_drawable(state, cause, g_array_index(under, size_t, i));
    g_autofree char *drawables = list_drawables(cause);
    js_set_printf(cause, "message", "%s %s%s", texture->id,
                  !was_repainted   ? "took the place of another texture on "
                  : under->len > 0 ? "was repainted under "
                                   : "was repainted beside its drawables",
                  drawables);
    if (picture.amount > 0)
        g_free(inquiry_set_frame(state, cause, picture.frame));
}

void blame_textures(inquiry *state) {
    const json_object *before = js_get(state->texels, "textures");
    const json_object *after =
        js_get(subject_snapshot(state->subject, SNAPSHOT_TEXELS), "textures");
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; (texture = peg_model_texture(state->subject->model, i)); i++) {
        json_object *old = js_get(before, texture->id);
        if (old && !json_object_equal(old, js_get(after, texture->id)))
            blame_texture(state, i, true);
    }
}

void blame_texture_choice(inquiry *state) {
    for (size_t i = 0; i < state->subject->info->texture_count; i++)
        blame_texture(state, i, false);
}
