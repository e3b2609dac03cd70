#include "files/game_root.h"

#include "base/error.h"
#include "files/names.h"

#include <string.h>

static const char *const part_names[GAME_PART_COUNT] = {"Data", "Particles", "Media"};
static const char *const archive_names[GAME_PART_COUNT] = {"Data.pk2", "Particles.pk2",
                                                           "Media.pk2"};

const char *game_part_name(game_part part) {
    return part_names[part];
}

static game_store open_store(catalogue *index, const char *root, game_part part) {
    return (game_store){catalogue_entry(index, root, part_names[part]),
                        catalogue_entry(index, root, archive_names[part])};
}

// Many folders are called "data". Only a game's has "prim" in it, an archive beside it, or "res"
// in it and Particles beside it.
static bool is_game_root(const game_roots *roots, const char *folder) {
    if (g_strcmp0(folder, roots->chosen) == 0)
        return true;
    catalogue *index = roots->index;
    game_store data = open_store(index, folder, GAME_DATA);
    if (data.archive || !data.folder)
        return data.archive != NULL;
    game_store particles = open_store(index, folder, GAME_PARTICLES);
    return catalogue_entry(index, data.folder, "prim") ||
           (catalogue_entry(index, data.folder, "res") && (particles.folder || particles.archive));
}

// Whether the component of `path` from `start` to `end` is a store.
static bool locate_at(const game_roots *roots, const char *path, size_t start, size_t end,
                      game_place *place) {
    g_autofree char *name = g_strndup(path + start, end - start);
    bool packed = name_ends_with(name, ".pk2");
    game_part part = GAME_DATA;
    while (part < GAME_PART_COUNT &&
           g_ascii_strcasecmp(name, (packed ? archive_names : part_names)[part]) != 0)
        part++;
    if (part == GAME_PART_COUNT && !packed)
        return false;

    g_autofree char *root = g_strndup(path, MAX(start - 1, 1));
    g_autofree char *whole = g_strndup(path, end);
    if (packed ? g_file_test(whole, G_FILE_TEST_IS_DIR) : !is_game_root(roots, root))
        return false;
    *place = (game_place){
        .root_length = start, .inside = path + end + (path[end] == '/'), .packed = packed};
    if (part < GAME_PART_COUNT) {
        place->store = open_store(roots->index, root, part);
        place->part = part_names[part];
    }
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
        g_autofree char *folded = name_fold(i == 0 && place.part ? place.part : components[i]);
        g_string_append(g_string_append(canonical, i > 0 ? "/" : ""), folded);
    }
    return g_string_free(canonical, FALSE);
}

bool game_store_find(catalogue *index, const game_store *store, const char *reference,
                     file_span *file, peg_error *error) {
    const char *loose = store->folder ? catalogue_follow(index, store->folder, reference) : NULL;
    if (loose && !g_file_test(loose, G_FILE_TEST_IS_DIR)) {
        *file = (file_span){.path = loose};
        return true;
    }
    if (store->archive) {
        GHashTable *files = catalogue_archive(index, store->archive, error);
        if (!files)
            return false;
        g_autofree char *folded = name_fold(reference);
        const file_span *packed = g_hash_table_lookup(files, folded);
        if (packed) {
            *file = *packed;
            return true;
        }
    }
    return FAIL(error, PEG_ERROR_MISSING, "%s: no such file", reference);
}

bool game_find_model(const game_roots *roots, const char *path, file_span *file, peg_error *error) {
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

// The nearest folder above a loose model that is a Data folder by its content or its name.
static char *find_data_folder(catalogue *index, const char *model_path) {
    char *folder = g_path_get_dirname(model_path);
    while (!g_str_equal(folder, "/")) {
        if (name_ends_with(folder, "/Data") || catalogue_entry(index, folder, "prim"))
            return folder;
        g_autofree char *child = folder;
        folder = g_path_get_dirname(child);
    }
    g_free(folder);
    return NULL;
}

static bool find_root_above(const game_roots *roots, const char *model_path, game_root *root) {
    game_place place;
    if (game_locate(roots, model_path, &place)) {
        root->path = g_strndup(model_path, MAX(place.root_length - 1, 1));
        if (!place.part)
            root->stores[GAME_DATA] = place.store;
        return true;
    }
    g_autofree char *data = find_data_folder(roots->index, model_path);
    if (!data)
        return false;
    root->path = g_path_get_dirname(data);
    root->stores[GAME_DATA].folder =
        catalogue_entry(roots->index, root->path, strrchr(data, '/') + 1);
    return true;
}

static bool is_present(const game_store *store) {
    return store->folder || store->archive;
}

bool game_root_open(const game_roots *roots, const char *model_path, game_root *root,
                    peg_error *error) {
    *root = (game_root){.index = roots->index, .path = g_strdup(roots->chosen)};
    if (!root->path && !find_root_above(roots, model_path, root))
        return FAIL(error, PEG_ERROR_MISSING,
                    "%s: lies in no Data folder or archive, so its meshes cannot be found; name "
                    "the folder that holds Data with --root",
                    model_path);
    for (game_part part = GAME_DATA; part < GAME_PART_COUNT; part++) {
        if (!is_present(&root->stores[part]))
            root->stores[part] = open_store(roots->index, root->path, part);
    }
    if (!is_present(&root->stores[GAME_DATA]))
        return FAIL(error, PEG_ERROR_MISSING,
                    "%s: holds neither Data nor Data.pk2; name the folder that does with --root",
                    root->path);
    return true;
}

void game_root_clear(game_root *root) {
    g_free(root->path);
    *root = (game_root){0};
}
