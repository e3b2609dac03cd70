#include "sheet/naming.h"

#include "common/digest.h"
#include "common/files.h"

char *model_title(const planned_model *model) {
    char *name = g_path_get_basename(model->key);
    char *dot = strrchr(name, '.');
    if (dot && dot > name && g_ascii_strcasecmp(dot, ".json") == 0) {
        *dot = '\0';
        dot = strrchr(name, '.');
    }
    if (dot && dot > name)
        *dot = '\0';
    return name;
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
