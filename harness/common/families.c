#include "common/families.h"

#include <string.h>

static bool ends_with(const char *path, const char *suffix) {
    size_t length = strlen(path);
    return length >= strlen(suffix) &&
           g_ascii_strcasecmp(path + length - strlen(suffix), suffix) == 0;
}

static size_t archive_suffix_length(const char *path) {
    const peg_family_info *family = NULL;
    for (size_t i = 0; (family = peg_family_get_info(i)); i++) {
        if (family->archive_suffix && ends_with(path, family->archive_suffix))
            return strlen(family->archive_suffix);
    }
    return 0;
}

bool path_is_archive(const char *path) {
    return archive_suffix_length(path) > 0;
}

char *path_without_archive_suffix(const char *path) {
    size_t suffix = archive_suffix_length(path);
    return suffix > 0 ? g_strndup(path, strlen(path) - suffix) : NULL;
}

static bool ends_with_any(const char *path, const char *const *suffixes) {
    for (size_t i = 0; suffixes && suffixes[i]; i++) {
        if (ends_with(path, suffixes[i]))
            return true;
    }
    return false;
}

bool path_names_others(const char *path) {
    const peg_family_info *family = NULL;
    for (size_t i = 0; (family = peg_family_get_info(i)); i++) {
        if (ends_with_any(path, family->naming_suffixes))
            return true;
    }
    return path_is_archive(path);
}

bool path_is_companion(const char *path) {
    const peg_family_info *family = NULL;
    for (size_t i = 0; (family = peg_family_get_info(i)); i++) {
        if (ends_with_any(path, family->companion_suffixes))
            return true;
    }
    return false;
}

// One that says nothing, if no family searches for such files.
static peg_family_info family_of(const char *path) {
    const peg_family_info *family = NULL;
    for (size_t i = 0; (family = peg_family_get_info(i)); i++) {
        if (ends_with_any(path, family->model_suffixes))
            return *family;
    }
    return (peg_family_info){0};
}

bool model_path_ignores_case(const char *path) {
    return family_of(path).ignores_case;
}

bool model_path_can_wear(const char *path) {
    return ends_with_any(path, family_of(path).wearer_suffixes);
}

bool model_path_has_game(const char *path) {
    return family_of(path).root_contents != NULL;
}

bool model_path_is_bare(const char *path) {
    const peg_family_info *family = NULL;
    for (size_t i = 0; (family = peg_family_get_info(i)); i++) {
        if (family->bare_suffix && ends_with(path, family->bare_suffix))
            return true;
    }
    return false;
}

bool path_is_picture(const char *path) {
    const peg_family_info *family = NULL;
    for (size_t i = 0; (family = peg_family_get_info(i)); i++) {
        if (family->picture_suffix && ends_with(path, family->picture_suffix))
            return true;
    }
    return false;
}

static void append_list(GString *text, const GPtrArray *words) {
    for (guint i = 0; i < words->len; i++) {
        if (i > 0)
            g_string_append(text, i + 1 < words->len ? ", " : " and ");
        g_string_append(text, words->pdata[i]);
    }
}

char *families_search_words(void) {
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    g_autoptr(GPtrArray) archives = g_ptr_array_new();
    const peg_family_info *family = NULL;
    for (size_t i = 0; (family = peg_family_get_info(i)); i++) {
        for (size_t k = 0; family->model_suffixes[k]; k++)
            g_ptr_array_add(models, (char *)family->model_suffixes[k]);
        if (family->archive_suffix)
            g_ptr_array_add(archives, (char *)family->archive_suffix);
    }
    GString *text = g_string_new(NULL);
    append_list(text, models);
    append_list(g_string_append(text, " files, in folders and "), archives);
    return g_string_free(g_string_append(text, " archives"), FALSE);
}

char *families_titles(void) {
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    for (size_t i = 0; peg_family_get_info(i); i++)
        g_ptr_array_add(titles, (char *)peg_family_get_info(i)->title);
    GString *text = g_string_new(NULL);
    append_list(text, titles);
    return g_string_free(text, FALSE);
}

const peg_family_info *families_with_games(void) {
    const peg_family_info *family = NULL;
    for (size_t i = 0; (family = peg_family_get_info(i)); i++) {
        if (family->root_contents)
            return family;
    }
    g_assert_not_reached();
}

const char *control_own_id(const char *id) {
    const peg_family_info *family = NULL;
    for (size_t i = 0; (family = peg_family_get_info(i)); i++) {
        if (family->part_prefix && g_str_has_prefix(id, family->part_prefix))
            return id + strlen(family->part_prefix);
    }
    return id;
}

const peg_pose_option *families_pose_option(size_t index, const peg_family_info **family) {
    for (size_t i = 0; peg_family_get_info(i); i++) {
        const peg_pose_option *option = NULL;
        for (size_t k = 0; (option = peg_family_pose_option(i, k)); k++) {
            if (index-- > 0)
                continue;
            if (family)
                *family = peg_family_get_info(i);
            return option;
        }
    }
    return NULL;
}

const peg_pose_option *families_find_pose_option(peg_pose_option_kind kind) {
    const peg_pose_option *option = NULL;
    for (size_t i = 0; (option = families_pose_option(i, NULL)); i++) {
        if (option->kind == kind)
            return option;
    }
    return NULL;
}

const char *model_family_name(const peg_model *model) {
    return peg_family_get_info(peg_model_get_info(model)->family)->name;
}
