#include "files/game_root.h"

#include "files/names.h"
#include "util/error.h"

#include <stdlib.h>
#include <string.h>

// Many folders are called "data". Only a game's has "prim" in it, an archive beside it, or "res"
// in it and Particles beside it.
bool game_is_root(const game_roots *roots, const char *folder) {
    if (g_strcmp0(folder, roots->chosen) == 0)
        return true;
    catalogue *index = roots->index;
    game_store data = game_store_open(index, folder, GAME_DATA);
    if (data.archive || !data.folder)
        return data.archive != NULL;
    game_store particles = game_store_open(index, folder, GAME_PARTICLES);
    return catalogue_entry(index, data.folder, "prim") ||
           (catalogue_entry(index, data.folder, "res") && (particles.folder || particles.archive));
}

// Whether the component of `path` from `start` to `end` is a store.
static bool locate_at(const game_roots *roots, const char *path, size_t start, size_t end,
                      game_place *place) {
    g_autofree char *name = g_strndup(path + start, end - start);
    bool packed = name_ends_with(name, ".pk2");
    game_part part = game_part_named(name, packed);
    if (part == GAME_PART_COUNT && !packed)
        return false;

    g_autofree char *root = g_strndup(path, MAX(start - 1, 1));
    g_autofree char *whole = g_strndup(path, end);
    if (packed ? g_file_test(whole, G_FILE_TEST_IS_DIR) : !game_is_root(roots, root))
        return false;
    *place = (game_place){.root_length = start,
                          .part = part,
                          .inside = path + end + (path[end] == '/'),
                          .packed = packed};
    if (part < GAME_PART_COUNT)
        place->store = game_store_open(roots->index, root, part);
    const char *as_named = catalogue_entry(roots->index, root, name);
    *(packed ? &place->store.archive : &place->store.folder) = as_named;
    return true;
}

bool game_locate(const game_roots *roots, const char *path, game_place *place) {
    for (size_t end = strlen(path); end > 1;) {
        size_t start = end;
        while (path[start - 1] != '/')
            start--;
        if (locate_at(roots, path, start, end, place))
            return true;
        end = start - 1;
    }
    return false;
}

char *game_canonical_path(const game_roots *roots, const char *path) {
    game_place place;
    if (!game_locate(roots, path, &place))
        return g_strdup(path);
    GString *canonical = g_string_new_len(path, (gssize)place.root_length);
    g_auto(GStrv) components = g_strsplit(path + place.root_length, "/", -1);
    for (size_t i = 0; components[i]; i++) {
        bool is_part = i == 0 && place.part < GAME_PART_COUNT;
        g_autofree char *folded = name_fold(is_part ? game_part_name(place.part) : components[i]);
        g_string_append(g_string_append(canonical, i > 0 ? "/" : ""), folded);
    }
    return g_string_free(canonical, FALSE);
}

static bool is_same_place(const char *first, const char *second) {
    if (g_str_equal(first, second))
        return true;
    g_autofree char *real_first = realpath(first, NULL);
    g_autofree char *real_second = realpath(second, NULL);
    return real_first && g_strcmp0(real_first, real_second) == 0;
}

static char *root_of(const char *path, const game_place *place) {
    return g_strndup(path, MAX(place->root_length - 1, 1));
}

// Patches lie over the root, and not over a model that has a home of its own.
static bool find_in_patches(const game_roots *roots, const char *path, file_span *file) {
    game_place place;
    if (roots->patch_count == 0 || !game_locate(roots, path, &place) ||
        place.part == GAME_PART_COUNT)
        return false;
    g_autofree char *root = root_of(path, &place);
    if (roots->chosen && !is_same_place(root, roots->chosen))
        return false;
    for (size_t i = roots->patch_count; i-- > 0;) {
        if (game_store_find(roots->index, &roots->patches[i].stores[place.part], place.inside, file,
                            NULL))
            return true;
    }
    return false;
}

bool game_find_model(const game_roots *roots, const char *path, file_span *file, bool *is_patched,
                     peg_error *error) {
    if (find_in_patches(roots, path, file)) {
        if (is_patched)
            *is_patched = true;
        return true;
    }
    game_place place;
    if (g_file_test(path, G_FILE_TEST_EXISTS) || !game_locate(roots, path, &place)) {
        *file = (file_span){.path = path};
        return true;
    }
    peg_error failure = {0};
    if (game_store_find(roots->index, &place.store, place.inside, file, &failure))
        return true;
    if (failure.code == PEG_ERROR_MISSING)
        return FAIL(error, PEG_ERROR_MISSING, "%s: no such file", path);
    return FAIL(error, failure.code, "%s", failure.message);
}

// The nearest folder above a loose file that holds its part, going by its name or its content.
static char *find_part_folder(catalogue *index, const char *path, game_part part) {
    const char *telltale = part == GAME_DATA ? "prim" : "textures";
    char *folder = g_path_get_dirname(path);
    while (!g_str_equal(folder, "/")) {
        if (game_part_named(strrchr(folder, '/') + 1, false) == part ||
            catalogue_entry(index, folder, telltale))
            return folder;
        g_autofree char *child = folder;
        folder = g_path_get_dirname(child);
    }
    g_free(folder);
    return NULL;
}

char *game_find_home(const game_roots *roots, const char *path, game_part part,
                     const char **inside) {
    game_place place;
    if (game_locate(roots, path, &place)) {
        *inside = place.inside;
        if (place.part < GAME_PART_COUNT)
            return root_of(path, &place);
        return g_strndup(path, place.root_length + strcspn(path + place.root_length, "/"));
    }
    g_autofree char *folder = find_part_folder(roots->index, path, part);
    if (!folder)
        return NULL;
    *inside = path + strlen(folder) + 1;
    bool is_named = game_part_named(strrchr(folder, '/') + 1, false) == part;
    return is_named ? g_path_get_dirname(folder) : g_steal_pointer(&folder);
}

// Without a chosen root, a model's own tree is the game's, whatever it is called.
static bool find_root_above(const game_roots *roots, const char *model_path, game_part part,
                            game_root *root) {
    game_place place;
    if (game_locate(roots, model_path, &place)) {
        root->path = root_of(model_path, &place);
        if (place.part == GAME_PART_COUNT)
            root->stores[part] = place.store;
        return true;
    }
    g_autofree char *folder = find_part_folder(roots->index, model_path, part);
    if (!folder)
        return false;
    root->path = g_path_get_dirname(folder);
    root->stores[part].folder = catalogue_entry(roots->index, root->path, strrchr(folder, '/') + 1);
    return true;
}

void game_root_add_home(const game_roots *roots, const char *path, game_part part,
                        game_root *root) {
    const char *inside = NULL;
    g_autofree char *home = game_find_home(roots, path, part, &inside);
    if (!home || is_same_place(home, root->path) ||
        g_strcmp0(home, root->stores[part].folder) == 0 ||
        g_strcmp0(home, root->stores[part].archive) == 0 ||
        g_ptr_array_find_with_equal_func(root->homes, home, g_str_equal, NULL))
        return;
    game_layer layer;
    game_layer_open(root->index, home, &layer, NULL);
    g_ptr_array_add(root->homes, g_steal_pointer(&home));
    g_array_prepend_val(root->layers, layer);
}

bool game_root_open(const game_roots *roots, const char *model_path, game_part part, bool needy,
                    game_root *root, peg_error *error) {
    *root = (game_root){.index = roots->index,
                        .path = g_strdup(roots->chosen),
                        .layers = g_array_new(FALSE, FALSE, sizeof(game_layer)),
                        .homes = g_ptr_array_new_with_free_func(g_free)};
    if (!root->path && !find_root_above(roots, model_path, part, root)) {
        root->path = g_path_get_dirname(model_path);
        if (needy)
            return FAIL(
                error, PEG_ERROR_MISSING,
                "%s: lies in no Data folder or archive, so its meshes cannot be found; name "
                "the folder that holds Data with --root",
                model_path);
        root->stores[part].folder = root->path;
    }
    for (game_part each = GAME_DATA; each < GAME_PART_COUNT; each++) {
        if (!game_store_is_present(&root->stores[each]))
            root->stores[each] = game_store_open(roots->index, root->path, each);
    }
    if (needy && !game_store_is_present(&root->stores[GAME_DATA]))
        return FAIL(error, PEG_ERROR_MISSING,
                    "%s: holds neither Data nor Data.pk2; name the folder that does with --root",
                    root->path);
    for (size_t i = 0; i < roots->patch_count; i++)
        g_array_prepend_val(root->layers, roots->patches[i]);
    if (roots->chosen)
        game_root_add_home(roots, model_path, part, root);
    return true;
}

void game_root_clear(game_root *root) {
    g_free(root->path);
    g_clear_pointer(&root->layers, g_array_unref);
    g_clear_pointer(&root->homes, g_ptr_array_unref);
    *root = (game_root){0};
}

const game_store *game_root_store(const game_root *root, size_t depth, game_part part) {
    return depth < root->layers->len ? &g_array_index(root->layers, game_layer, depth).stores[part]
                                     : &root->stores[part];
}

bool game_root_find(const game_root *root, game_part part, const char *reference, file_span *file,
                    size_t *depth, peg_error *error) {
    peg_error failure;
    for (*depth = 0;; ++*depth) {
        if (game_store_find(root->index, game_root_store(root, *depth, part), reference, file,
                            &failure))
            return true;
        if (failure.code != PEG_ERROR_MISSING || *depth == root->layers->len)
            return FAIL(error, failure.code, "%s", failure.message);
    }
}

bool game_root_has(const game_root *root, game_part part) {
    bool has = game_store_is_present(&root->stores[part]);
    for (guint i = 0; i < root->layers->len; i++) {
        const game_layer *layer = &g_array_index(root->layers, game_layer, i);
        has |= layer->is_labelled && game_store_is_present(&layer->stores[part]);
    }
    return has;
}
