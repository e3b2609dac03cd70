#include "catalogue/stamp.h"

#include "common/digest.h"
#include "common/files.h"

#define STAMP_FILE "stamp.txt"

uint64_t stamp_of_settings(const sheet_options *options) {
    const int64_t numbers[] = {options->width, options->height,  options->backdrop,
                               options->fit,   options->has_fit, options->quality,
                               options->seed,  options->renderer};
    uint64_t digest = hash_bytes(hash_text(0, peg_version()), numbers, sizeof numbers);
    digest = hash_text(hash_bytes(digest, &options->fps, sizeof options->fps), options->focus);
    for (guint i = 0; i < options->topics.assignments->len; i++) {
        const assignment *item = &g_array_index(options->topics.assignments, assignment, i);
        digest = hash_bytes(hash_text(digest, item->id), &item->value, sizeof item->value);
    }
    return digest;
}

uint64_t stamp_of_model(const peg_model *model, uint64_t of_settings) {
    uint64_t stamp = of_settings;
    const peg_file *file = NULL;
    for (size_t i = 0; (file = peg_model_file(model, i)); i++) {
        uint64_t content = 0;
        if (!peg_model_digest_file(model, i, &content, NULL))
            return 0;
        stamp = hash_number(hash_text(stamp, file->id), content);
    }
    return stamp;
}

static number_text spell(const char *folder, uint64_t stamp) {
    g_autoptr(GPtrArray) names = folder_names(folder);
    for (guint i = 0; i < names->len; i++) {
        if (!g_str_equal(names->pdata[i], STAMP_FILE))
            stamp = hash_text(stamp, names->pdata[i]);
    }
    return digest_spelling(stamp);
}

bool stamp_write(const char *folder, uint64_t stamp, peg_error *error) {
    g_autofree char *path = g_build_filename(folder, STAMP_FILE, NULL);
    number_text spelling = spell(folder, stamp);
    return write_file(path, spelling.text, strlen(spelling.text), error);
}

bool stamp_is_current(const char *folder, uint64_t stamp) {
    g_autofree char *path = g_build_filename(folder, STAMP_FILE, NULL);
    g_autofree char *stored = NULL;
    return stamp != 0 && g_file_get_contents(path, &stored, NULL, NULL) &&
           strcmp(stored, spell(folder, stamp).text) == 0;
}
