// The causes that are textures, each with the drawables under its changed texels.
#include "explain/blame_context.h"

static bool uses_texture(const peg_drawable *drawable, size_t texture) {
    for (size_t i = 0; i < drawable->texture_count; i++) {
        if (drawable->textures[i] == texture)
            return true;
    }
    return false;
}

static bool shows_other_texels(const blame_context *state, const peg_drawable *drawable) {
    const snapshot *now = snapshot_cache_current(state->model->snapshots, SNAPSHOT_TEXELS);
    const snapshot_art *before = id_table_find(&state->texels->art, drawable->id);
    const snapshot_art *after = id_table_find(&now->art, drawable->id);
    return before && before->texels != after->texels;
}

static char *list_drawables(const result_cause *named) {
    enum { MAX_NAMED = 3 };
    size_t count = named->drawable_count;
    GString *words = g_string_new(NULL);
    for (size_t i = 0; i < MIN(count, MAX_NAMED); i++)
        g_string_append_printf(words, "%s%s", i > 0 ? ", " : "",
                               (char *)named->drawables->pdata[i]);
    if (count > MAX_NAMED)
        g_string_append_printf(words, " and %zu more", count - MAX_NAMED);
    return g_string_free(words, FALSE);
}

// A smaller copy of a texture also brings in the texels beside a drawable, so a picture may change
// although none under it did.
static void blame_texture(blame_context *state, size_t index, bool was_repainted) {
    const peg_model *model = state->model->model;
    g_autoptr(GArray) under = g_array_new(FALSE, FALSE, sizeof(size_t));
    bool reaches_evidence = false;
    for (size_t i = 0; i < state->model->info->drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(model, i);
        if (!uses_texture(drawable, index))
            continue;
        reaches_evidence |= state->check->found.drawables[i].touched && !state->explained[i];
        if (shows_other_texels(state, drawable))
            g_array_append_val(under, i);
    }
    evidence picture = state->picture;
    if (!reaches_evidence || (under->len == 0 && !(was_repainted && picture.amount > 0)))
        return;
    const peg_texture_info *texture = peg_model_texture(model, index);
    result_cause *named =
        blame_add_cause(state, CAUSE_TEXTURE, "texture", texture->id, texture->path);
    for (guint i = 0; i < under->len; i++)
        blame_add_drawable(state, named, g_array_index(under, size_t, i));
    g_autofree char *drawables = list_drawables(named);
    named->message = g_strdup_printf("%s %s%s", texture->id,
                                     !was_repainted   ? "took the place of another texture on "
                                     : under->len > 0 ? "was repainted under "
                                                      : "was repainted beside its drawables",
                                     drawables);
    if (picture.amount > 0)
        g_free(blame_set_frame(state, named, picture.frame));
}

void blame_textures(blame_context *state) {
    const snapshot *now = snapshot_cache_current(state->model->snapshots, SNAPSHOT_TEXELS);
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; (texture = peg_model_texture(state->model->model, i)); i++) {
        const snapshot_texture *before = id_table_find(&state->texels->textures, texture->id);
        const snapshot_texture *after = id_table_find(&now->textures, texture->id);
        if (before && (!after || before->texels != after->texels))
            blame_texture(state, i, true);
    }
}

void blame_texture_choice(blame_context *state) {
    for (size_t i = 0; i < state->model->info->texture_count; i++)
        blame_texture(state, i, false);
}
