#include "jmx/jmx.h"

#include "base/error.h"

static bool load(G_GNUC_UNUSED peg_model *model, const char *path, G_GNUC_UNUSED game_roots *roots,
                 peg_error *error) {
    return FAIL(error, PEG_ERROR_UNSUPPORTED, "%s: this build does not read JMX models", path);
}

static void unload(G_GNUC_UNUSED peg_model *model) {
}

static void list_files(const char *path, G_GNUC_UNUSED game_roots *roots, GPtrArray *paths) {
    g_ptr_array_add(paths, g_strdup(path));
}

const model_family jmx_family = {.load = load, .unload = unload, .list_files = list_files};
