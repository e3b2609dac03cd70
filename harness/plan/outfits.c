#include "plan/outfits.h"

#include "common/text.h"
#include "manifest/path_pattern.h"

#include <string.h>

enum { MAX_OUTFITS = 20000 };

static bool is_glob(const char *text) {
    return strpbrk(text, "*?") != NULL;
}

static void add_matches(peg_loader *loader, const char *wearer, const char *folder,
                        const char *text, GPtrArray *paths) {
    g_autoptr(path_pattern) pattern = path_pattern_new(loader, folder, text);
    g_autofree char *own = path_identity(loader, wearer);
    g_auto(GStrv) found = peg_loader_find_models(loader, pattern->start, NULL);
    for (size_t i = 0; found && found[i]; i++) {
        g_autofree char *identity = path_identity(loader, found[i]);
        bool is_named = !is_glob(text) && g_str_equal(identity, pattern->canonical);
        if (is_named || (path_pattern_matches(pattern, identity) && !g_str_equal(identity, own) &&
                         peg_loader_is_item(loader, found[i])))
            g_ptr_array_add(paths, g_strdup(found[i]));
    }
}

static GPtrArray *find_items(peg_loader *loader, const char *wearer, const char *folder,
                             const char *item) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *text = g_strdelimit(g_strdup(item), "\\", '/');
    add_matches(loader, wearer, folder, text, paths);
    char *resources = paths->len == 0 ? peg_loader_resource_folder(loader, wearer) : NULL;
    if (resources)
        add_matches(loader, wearer, resources, text, paths);
    peg_text_free(resources);
    // Loading says what is wrong with it, and costs only the model that wears it.
    if (paths->len == 0 && !is_glob(text))
        g_ptr_array_add(paths, g_canonicalize_filename(text, folder));
    return paths;
}

static GPtrArray *new_outfits(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

// Each of the outfits with each of the paths.
static GPtrArray *combine(const GPtrArray *outfits, const GPtrArray *paths) {
    GPtrArray *longer = new_outfits();
    for (guint i = 0; i < outfits->len * paths->len; i++) {
        g_autoptr(GStrvBuilder) outfit = g_strv_builder_new();
        g_strv_builder_addv(outfit, outfits->pdata[i / paths->len]);
        g_strv_builder_add(outfit, paths->pdata[i % paths->len]);
        g_ptr_array_add(longer, g_strv_builder_end(outfit));
    }
    return longer;
}

GPtrArray *outfits_list(peg_loader *loader, const char *wearer, const char *folder,
                        char *const *items, peg_error *error) {
    g_autoptr(GPtrArray) outfits = new_outfits();
    g_ptr_array_add(outfits, g_new0(char *, 1));
    for (size_t i = 0; items[i]; i++) {
        g_autoptr(GPtrArray) paths = find_items(loader, wearer, folder, items[i]);
        if (paths->len == 0) {
            error_set(error, PEG_ERROR_MISSING, "\"%s\" matches no item to wear", items[i]);
            return NULL;
        }
        if ((size_t)outfits->len * paths->len > MAX_OUTFITS) {
            error_set(error, PEG_ERROR_LIMIT,
                      "\"%s\" takes the outfits of %s over the limit of %d; narrow the globs",
                      items[i], wearer, MAX_OUTFITS);
            return NULL;
        }
        g_autoptr(GPtrArray) shorter = outfits;
        outfits = combine(shorter, paths);
    }
    return g_steal_pointer(&outfits);
}

char *outfit_suffix(char *const *outfit) {
    GString *suffix = g_string_new(NULL);
    for (size_t i = 0; outfit[i]; i++) {
        g_autofree char *name = g_path_get_basename(outfit[i]);
        g_autofree char *text = text_normalised(name);
        g_autofree char *lower = g_ascii_strdown(text, -1);
        const char *dot = strrchr(lower, '.');
        g_string_append_printf(suffix, "+%.*s", (int)(dot ? (size_t)(dot - lower) : strlen(lower)),
                               lower);
    }
    return g_string_free(suffix, FALSE);
}
