#include "sheet/naming.h"

#include "common/digest.h"
#include "common/files.h"

static char *file_stem(const planned_model *model) {
    char *name = g_path_get_basename(model->key);
    if (g_str_has_suffix(name, model->suffix))
        name[strlen(name) - strlen(model->suffix)] = '\0';
    char *dot = strrchr(name, '.');
    if (dot && dot > name && g_ascii_strcasecmp(dot, ".json") == 0) {
        *dot = '\0';
        dot = strrchr(name, '.');
    }
    if (dot && dot > name)
        *dot = '\0';
    return name;
}

static char *with_outfit(const planned_model *model, const char *name) {
    GString *title = g_string_new(model->suffix);
    g_string_replace(title, "+", " + ", 0);
    return g_string_free(g_string_prepend(title, name), FALSE);
}

char *model_title(const planned_model *model) {
    g_autofree char *stem = file_stem(model);
    if (!g_regex_match_simple("^model[0-9]?$", stem, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return with_outfit(model, stem);
    g_autofree char *folder =
        g_path_get_dirname(strchr(model->key, '/') ? model->key : model->path);
    g_autofree char *name = g_path_get_basename(folder);
    return with_outfit(model, name);
}

char *model_folder(const planned_model *model) {
    return strchr(model->key, '/') ? g_path_get_dirname(model->key) : g_strdup(model->key);
}

char *library_title(const run_plan *plan) {
    const planned_model *first = plan->models->pdata[0];
    for (guint i = 1; i < plan->models->len; i++) {
        if (!g_str_equal(((const planned_model *)plan->models->pdata[i])->base, first->base))
            return g_strdup("Library");
    }
    return g_path_get_basename(first->base);
}

const char *clip_title(const peg_clip *clip) {
    bool has_name = clip->kind == PEG_CLIP_EXPRESSION && clip->alias && *clip->alias;
    return has_name ? clip->alias : clip->id;
}

char *model_file_name(const planned_model *model) {
    g_autofree char *stem = file_stem(model);
    g_autofree char *title = with_outfit(model, stem);
    g_autofree char *safe = safe_name(title);
    return g_strdup_printf("%s-%.10s", safe, digest_spelling(hash_text(0, model->key)).text);
}

bool is_model_file_name(const char *name) {
    return g_regex_match_simple("-[0-9a-f]{10}$", name, G_REGEX_RAW, 0);
}

char *clip_file_name(const peg_model *model, size_t clip) {
    const peg_clip *own = peg_model_clip(model, clip);
    g_autofree char *safe = safe_name(own->id);
    // Letters that are not safe leave nothing to tell names apart by.
    bool is_plain = g_str_is_ascii(own->id);
    const peg_clip *other = NULL;
    for (size_t i = 0; is_plain && (other = peg_model_clip(model, i)); i++) {
        g_autofree char *twin = i != clip && other->kind == own->kind ? safe_name(other->id) : NULL;
        is_plain = !twin || g_ascii_strcasecmp(twin, safe) != 0;
    }
    const char *kind = own->kind == PEG_CLIP_EXPRESSION ? "expression" : "motion";
    return is_plain ? g_strdup_printf("%s-%s", kind, safe)
                    : g_strdup_printf("%s-%s-%.6s", kind, safe,
                                      digest_spelling(hash_text(0, own->id)).text);
}

char *path_with_suffix(const char *png_path, const char *suffix) {
    const char *extension = strrchr(png_path, '.');
    return g_strdup_printf("%.*s-%s%s", (int)(extension - png_path), png_path, suffix, extension);
}
