#include "sheet/naming.h"

#include "common/digest.h"
#include "common/files.h"

char *model_title(const planned_model *model) {
    g_autofree char *name = g_path_get_basename(model->key);
    if (g_str_has_suffix(name, model->suffix))
        name[strlen(name) - strlen(model->suffix)] = '\0';
    char *dot = strrchr(name, '.');
    if (dot && dot > name && g_ascii_strcasecmp(dot, ".json") == 0) {
        *dot = '\0';
        dot = strrchr(name, '.');
    }
    if (dot && dot > name)
        *dot = '\0';
    GString *title = g_string_new(model->suffix);
    g_string_replace(title, "+", " + ", 0);
    return g_string_free(g_string_prepend(title, name), FALSE);
}

char *model_file_name(const planned_model *model) {
    g_autofree char *title = model_title(model);
    g_autofree char *safe = safe_name(title);
    return g_strdup_printf("%s-%.10s", safe, digest_spelling(fold_text(0, model->key)).text);
}

char *path_with_suffix(const char *png_path, const char *suffix) {
    const char *extension = strrchr(png_path, '.');
    return g_strdup_printf("%.*s-%s%s", (int)(extension - png_path), png_path, suffix, extension);
}
