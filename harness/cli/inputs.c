#include "cli/inputs.h"

#include "common/files.h"
#include "common/output.h"
#include "store/folders.h"

static void protect_model(peg_loader *loader, const char *path) {
    g_auto(GStrv) files = peg_loader_list_files(loader, path);
    for (size_t i = 0; files[i]; i++)
        output_protect(files[i], "one of the model's own files");
}

static void protect_goldens(const char *goldens, const char *key) {
    g_autofree char *name = golden_folder_name(key);
    g_autofree char *folder = g_build_filename(goldens, name, NULL);
    g_autoptr(GPtrArray) files = folder_names(folder);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *path = g_build_filename(folder, files->pdata[i], NULL);
        output_protect(path, "a golden");
    }
}

typedef struct library_inputs {
    const run_plan *plan;
    const char *goldens;
} library_inputs;

// The models outside the targets count too: they are the same user's work.
static void protect_library(const void *context) {
    const library_inputs *inputs = context;
    if (inputs->plan->manifest->name)
        output_protect(inputs->plan->manifest->name, "the manifest");
    GHashTableIter each;
    g_hash_table_iter_init(&each, inputs->plan->library);
    for (void *value; g_hash_table_iter_next(&each, NULL, &value);) {
        const planned_model *model = value;
        protect_model(model->loader, model->path);
        protect_goldens(inputs->goldens, model->key);
    }
}

// NULL unless the option at `index` is given, and names a file for that use.
static const char *file_at(const command_line *line, guint index, option_file use) {
    bool matches = line->values[index] && g_array_index(line->options, option, index).file == use;
    return matches ? line->values[index][0] : NULL;
}

static bool check_outputs(const command_line *line, peg_error *error) {
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < line->options->len; i++) {
        const char *path = file_at(line, i, FILE_WRITTEN);
        if (!path)
            continue;
        if (!output_check(path, error))
            return false;
        if (!g_hash_table_add(named, peg_path_absolute(path)) && !output_is_stream(path))
            return FAIL(error, PEG_ERROR_ARGUMENT,
                        "%s: is named for two outputs; give each a file of its own", path);
    }
    return true;
}

bool inputs_protect_options(const command_line *line, peg_error *error) {
    for (guint i = 0; i < line->options->len; i++) {
        const char *path = file_at(line, i, FILE_READ);
        if (path)
            output_protect(path, "a file that this command reads");
    }
    return check_outputs(line, error);
}

bool inputs_protect_plan(const command_line *line, const run_plan *plan, peg_error *error) {
    static library_inputs inputs;
    const char *goldens = command_line_value(line, "goldens");
    inputs = (library_inputs){plan, goldens ? goldens : plan->manifest->goldens};
    output_protect_later(protect_library, &inputs);
    return check_outputs(line, error);
}

bool inputs_protect_model(const command_line *line, peg_loader *loader, const char *path,
                          peg_error *error) {
    protect_model(loader, path);
    return check_outputs(line, error);
}
