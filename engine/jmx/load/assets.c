#include "jmx/load/assets.h"

#include "base/error.h"
#include "files/names.h"
#include "jmx/load/links.h"

enum { MAX_TEXTURES = 4096 };

static const warning_kind dangling_reference = {"dangling-reference", PEG_WARNING,
                                                "add the file, or correct the reference"};
static const warning_kind effect_unsupported = {
    "effect-unsupported", PEG_WARNING, "save it as JMXVEFF 0010 to 0013; it is not played"};

typedef struct known_asset {
    const void *data;
    size_t texture;
    jmx_origin origin;
    file_slot *slot;
} known_asset;

static void fail(jmx_assets *assets, const peg_error *failure) {
    if (!assets->failed && assets->error)
        *assets->error = *failure;
    assets->failed = true;
}

bool assets_within_limit(jmx_assets *assets, size_t count, size_t limit, const char *what) {
    if (count <= limit)
        return true;
    peg_error failure;
    error_set(&failure, PEG_ERROR_LIMIT, "%s: %zu %s is over the limit of %zu in a model",
              assets->model_path, count, what, limit);
    fail(assets, &failure);
    return false;
}

static void list_path(jmx_assets *assets, const char *path) {
    if (assets->listed)
        g_ptr_array_add(assets->listed, g_strdup(path));
}

static void keep_links(jmx_assets *assets, const GArray *mentions, const jmx_origin *origin) {
    jmx_origin *from = RIG_TABLE(assets->model, jmx_origin, 1);
    *from = *origin;
    for (guint i = 0; i < mentions->len; i++) {
        const mention *path = &g_array_index(mentions, mention, i);
        g_autofree char *reference = mention_reference(path, from->reference);
        asset_link link = {mention_part(path), arena_text(&assets->model->memory, reference), from};
        g_array_append_val(assets->links, link);
    }
}

static const void *read_and_parse(jmx_assets *assets, asset_kind kind, const file_span *file,
                                  const jmx_origin *origin) {
    const char *reference = origin->reference;
    g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(mention));
    peg_error failure = {0};
    g_auto(peg_bytes) bytes = {0};
    if (!assets_within_limit(assets, assets->bytes_read, 2 * PEG_MAX_FILE_BYTES, "bytes of files"))
        return NULL;
    const void *data = NULL;
    if (file_read(file, PEG_MAX_FILE_BYTES, &bytes, &failure)) {
        assets->bytes_read += bytes.size;
        jmx_parser parser = {
            .in = {bytes.data, bytes.size, .path = file->path, .section = "header", &failure},
            .memory = &assets->model->memory,
            .warnings = assets->warnings,
            .reference = reference,
            .mentions = mentions};
        data = parse_asset(&parser, kind);
    }
    if (data)
        keep_links(assets, mentions, origin);
    // Real clients hold effects in older formats, which the game does not play either.
    if (!data && kind == ASSET_EFFECT && failure.code == PEG_ERROR_UNSUPPORTED)
        warnings_add(assets->warnings, &effect_unsupported,
                     "%s: is an effect in a format that pegbar does not read", reference);
    else if (!data)
        fail(assets, &failure);
    return data;
}

const void *assets_open(jmx_assets *assets, const game_roots *roots, asset_kind kind,
                        jmx_origin *origin) {
    assets->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    assets->links = g_array_new(FALSE, FALSE, sizeof(asset_link));
    assets->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    file_span file = {0};
    if (!game_find_model(roots, assets->model_path, &file, assets->error)) {
        game_place place;
        if (game_locate(roots, assets->model_path, &place) && place.packed && place.store.archive)
            list_path(assets, place.store.archive);
        return NULL;
    }
    list_path(assets, file.archive ? file.archive : file.path);
    g_autofree char *name = g_path_get_basename(file.path);
    g_autofree char *folded = name_fold(name);
    arena *memory = &assets->model->memory;
    *origin = (jmx_origin){
        arena_text(memory, folded), arena_text(memory, file.path),
        assets->listed ? NULL
                       : model_add_file(assets->model, "", asset_formats[kind], &file, false)};
    const void *data = read_and_parse(assets, kind, &file, origin);
    return data && game_root_open(roots, assets->model_path, &assets->root, assets->error) ? data
                                                                                           : NULL;
}

void assets_close(jmx_assets *assets) {
    g_clear_pointer(&assets->known, g_hash_table_unref);
    g_clear_pointer(&assets->links, g_array_unref);
    g_clear_pointer(&assets->seen, g_hash_table_unref);
    game_root_clear(&assets->root);
}

static char *path_if_loose(const jmx_assets *assets, game_part part, const char *reference) {
    const game_store *store = &assets->root.stores[part];
    g_autofree char *usual = g_build_filename(assets->root.path, game_part_name(part), NULL);
    return g_build_filename(store->folder ? store->folder : usual, reference, NULL);
}

// `file` has no path if it is missing.
static file_slot *add_file(jmx_assets *assets, game_part part, const char *tidy, const char *format,
                           const file_span *file) {
    if (assets->is_aside)
        return NULL;
    char *id = file_id(part, tidy);
    g_hash_table_add(assets->seen, id);
    if (assets->listed)
        return NULL;
    g_autofree char *absent = file->path ? NULL : path_if_loose(assets, part, tidy);
    return model_add_file(assets->model, id, format, absent ? &(file_span){.path = absent} : file,
                          absent != NULL);
}

static void list_missing(jmx_assets *assets, game_part part, const char *reference) {
    const game_store *store = &assets->root.stores[part];
    g_autofree char *path = path_if_loose(assets, part, reference);
    if (store->archive)
        list_path(assets, store->archive);
    if (store->folder || !store->archive)
        list_path(assets, path);
}

static bool find(jmx_assets *assets, asset_link link, const char *tidy, file_span *file) {
    const game_store *store = &assets->root.stores[link.part];
    peg_error failure = {0};
    if (game_store_find(assets->root.index, store, tidy, file, &failure)) {
        list_path(assets, file->archive ? file->archive : file->path);
        return true;
    }
    list_missing(assets, link.part, tidy);
    if (!store->folder && !store->archive) {
        const char *name = game_part_name(link.part);
        error_set(&failure, PEG_ERROR_MISSING,
                  "%s: needs %s from %s, but %s holds neither %s nor %s.pk2; add it, or name the "
                  "right folder with --root",
                  assets->model_path, link.reference, name, assets->root.path, name, name);
        fail(assets, &failure);
    } else if (failure.code == PEG_ERROR_MISSING) {
        warnings_add(assets->warnings, &dangling_reference, "%s: refers to %s, which is not in %s",
                     link.from->reference, link.reference, game_part_name(link.part));
    } else {
        fail(assets, &failure);
    }
    return false;
}

// What is known of a file, or NULL if there is nothing to look for. If it is new and was found,
// `file` is set as well.
static known_asset *look_up(jmx_assets *assets, int kind, asset_link link, file_span *file) {
    if (!link.reference || !*link.reference || (assets->failed && !assets->listed))
        return NULL;
    g_autofree char *tidy = name_tidy_reference(link.reference);
    if (!tidy) {
        warnings_add(assets->warnings, &dangling_reference,
                     "%s: refers to %s, which lies outside the game's folders",
                     link.from->reference, link.reference);
        return NULL;
    }
    g_autofree char *folded = name_fold(tidy);
    g_autofree char *key = g_strdup_printf("%d %d %s", kind, (int)link.part, folded);
    known_asset *known = g_hash_table_lookup(assets->known, key);
    if (known)
        return known;
    known = g_new0(known_asset, 1);
    known->texture = PEG_NONE;
    known->origin.reference = arena_text(&assets->model->memory, folded);
    g_hash_table_insert(assets->known, g_steal_pointer(&key), known);
    if (find(assets, link, tidy, file))
        known->origin.path = arena_text(&assets->model->memory, file->path);
    const char *format = kind < 0 ? TEXTURE_FORMAT : asset_formats[kind];
    known->origin.slot = known->slot = add_file(assets, link.part, tidy, format, file);
    return known;
}

const void *assets_read(jmx_assets *assets, asset_kind kind, asset_link link, jmx_origin *origin) {
    file_span file = {0};
    known_asset *known = look_up(assets, (int)kind, link, &file);
    if (!known)
        return NULL;
    if (file.path)
        known->data = read_and_parse(assets, kind, &file, &known->origin);
    if (origin)
        *origin = known->origin;
    return known->data;
}

size_t assets_texture(jmx_assets *assets, asset_link link) {
    file_span file = {0};
    known_asset *known = look_up(assets, -1, link, &file);
    if (!known || assets->listed)
        return PEG_NONE;
    peg_model *model = assets->model;
    if (file.path &&
        assets_within_limit(assets, model->textures->len + 1, MAX_TEXTURES, "textures"))
        known->texture = model_add_texture(model, known->origin.reference, &file, TEXTURE_STRAIGHT,
                                           assets->textures_used, NULL);
    if (known->slot)
        known->slot->info.texture = known->texture;
    return known->texture;
}

static void add_unread(jmx_assets *assets, asset_link link) {
    g_autofree char *tidy = name_tidy_reference(link.reference);
    g_autofree char *id = tidy ? file_id(link.part, tidy) : NULL;
    if (!id || g_hash_table_contains(assets->seen, id))
        return;
    const game_store *store = &assets->root.stores[link.part];
    bool is_sound = name_ends_with(tidy, ".wav");
    // Some real paths of sounds start with a folder that does not exist.
    const char *shorter =
        is_sound && g_str_has_prefix(id, "data/sound/") ? strchr(tidy, '/') + 1 : NULL;
    file_span file = {0};
    if (game_store_find(assets->root.index, store, tidy, &file, NULL) ||
        (shorter && game_store_find(assets->root.index, store, shorter, &file, NULL)))
        list_path(assets, file.archive ? file.archive : file.path);
    else
        list_missing(assets, link.part, tidy);
    const char *format = name_ends_with(tidy, ".ddj") ? TEXTURE_FORMAT
                         : is_sound                   ? "sound"
                                                      : "other";
    add_file(assets, link.part, tidy, format, &file);
}

void assets_add_unread(jmx_assets *assets) {
    for (guint i = 0; i < assets->links->len; i++)
        add_unread(assets, g_array_index(assets->links, asset_link, i));
}
