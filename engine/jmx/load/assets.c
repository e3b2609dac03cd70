#include "jmx/load/assets.h"

#include "files/names.h"
#include "jmx/load/links.h"
#include "jmx/load/picture.h"
#include "util/error.h"

enum { MAX_TEXTURES = 4096 };

static const warning_kind dangling_reference = {"dangling-reference", PEG_WARNING,
                                                "add the file, or correct the reference"};
static const warning_kind effect_unsupported = {
    "effect-unsupported", PEG_WARNING, "save it as JMXVEFF 0010 to 0013; it is not played"};

static const warning_kind file_unreadable = {
    "file-unreadable", PEG_WARNING,
    "restore the file or export it again; until then it is left out"};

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

// Where a file would be, if a store had it.
static void list_places(jmx_assets *assets, const game_store *store, const char *reference) {
    if (assets->listed && store->archive)
        list_path(assets, store->archive);
    if (assets->listed && store->folder)
        g_ptr_array_add(assets->listed, g_build_filename(store->folder, reference, NULL));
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

static void keep_damage(jmx_assets *assets, const peg_error *failure, jmx_origin *origin) {
    peg_error *kept = RIG_TABLE(assets->model, peg_error, 1);
    *kept = *failure;
    origin->damage = kept;
}

void assets_warn_of_damage(const jmx_assets *assets, const jmx_origin *origin) {
    // An error starts with the file's absolute path, and ends with advice that the warning has too.
    g_autofree char *path = peg_text_from_bytes(origin->path);
    const char *cause = origin->damage->message;
    cause += g_str_has_prefix(cause, path) ? strlen(path) + strlen(": ") : 0;
    warnings_add(assets->warnings, &file_unreadable, "%s: %.*s", origin->reference,
                 (int)strcspn(cause, ";"), cause);
}

// A model cannot do without its own file, or an item that was asked for: those are `essential`.
static const void *read_and_parse(jmx_assets *assets, asset_kind kind, const file_span *file,
                                  bool essential, jmx_origin *origin) {
    // These name no other file.
    if (assets->listed && (kind == ASSET_CLIP || kind == ASSET_SKELETON))
        return NULL;
    peg_error failure = {0};
    g_auto(peg_bytes) bytes = {0};
    if (!assets_within_limit(assets, assets->bytes_read, 2 * PEG_MAX_FILE_BYTES, "bytes of files"))
        return NULL;
    if (!file_read(file, PEG_MAX_FILE_BYTES, &bytes, &failure)) {
        fail(assets, &failure);
        return NULL;
    }
    assets->bytes_read += bytes.size;
    g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(mention));
    jmx_parser parser = {
        .in = {bytes.data, bytes.size, .path = file->path, .section = "header", &failure},
        .memory = &assets->model->memory,
        .warnings = assets->warnings,
        .reference = origin->reference,
        .mentions = mentions};
    const void *data = parse_asset(&parser, kind);
    // Real clients hold an empty effect and some in older formats. The game plays none of them.
    bool is_unplayed =
        kind == ASSET_EFFECT && (failure.code == PEG_ERROR_UNSUPPORTED || bytes.size == 0);
    bool is_odd = failure.code == PEG_ERROR_FORMAT || failure.code == PEG_ERROR_UNSUPPORTED;
    if (data) {
        keep_links(assets, mentions, origin);
    } else if (is_unplayed) {
        keep_damage(assets, &failure, origin);
        warnings_add(assets->warnings, &effect_unsupported, "%s: %s", origin->reference,
                     bytes.size ? "is an effect in a format that pegbar does not read"
                                : "is an empty effect");
    } else if (is_odd && !essential) {
        keep_damage(assets, &failure, origin);
        assets_warn_of_damage(assets, origin);
    } else {
        fail(assets, &failure);
    }
    return data;
}

// Reads a file by its path, and not by a reference.
static const void *read_named(jmx_assets *assets, const game_roots *roots, const char *path,
                              const char *id, asset_kind kind, jmx_origin *origin) {
    file_span file = {0};
    peg_error failure;
    bool is_patched = false;
    bool is_found = game_find_model(roots, path, &file, &is_patched, &failure);
    assets->is_patched |= is_patched;
    game_place place;
    if (assets->listed && game_locate(roots, path, &place)) {
        if (!is_found && place.packed && place.store.archive)
            list_path(assets, place.store.archive);
        for (size_t i = 0; place.part < GAME_PART_COUNT && i < roots->patch_count; i++)
            list_places(assets, &roots->patches[i].stores[place.part], place.inside);
    }
    if (!is_found) {
        fail(assets, &failure);
        return NULL;
    }
    list_path(assets, file.archive ? file.archive : file.path);
    g_autofree char *name = g_path_get_basename(file.path);
    g_autofree char *folded = name_fold(name);
    arena *memory = &assets->model->memory;
    *origin = (jmx_origin){.reference = arena_text(memory, folded),
                           .path = arena_text(memory, file.path)};
    if (!assets->listed)
        origin->slot = model_add_file(assets->model, id, asset_formats[kind], &file, false);
    return read_and_parse(assets, kind, &file, true, origin);
}

const void *assets_open(jmx_assets *assets, const game_roots *roots, asset_kind kind,
                        jmx_origin *origin) {
    assets->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    assets->links = g_array_new(FALSE, FALSE, sizeof(asset_link));
    assets->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const void *data = read_named(assets, roots, assets->model_path, "", kind, origin);
    peg_error failure;
    if (!assets->failed &&
        !game_root_open(roots, assets->model_path,
                        kind == ASSET_EFFECT ? GAME_PARTICLES : GAME_DATA,
                        kind == ASSET_RESOURCE || kind == ASSET_COMPOUND, &assets->root, &failure))
        fail(assets, &failure);
    return assets->failed ? NULL : data;
}

const bsr_file *assets_read_item(jmx_assets *assets, const game_roots *roots, const char *path,
                                 jmx_origin *origin) {
    const char *reference = strrchr(path, '/') + 1;
    g_free(game_find_home(roots, path, GAME_DATA, &reference));
    g_autofree char *id = file_id(GAME_DATA, reference);
    game_root_add_home(roots, path, GAME_DATA, &assets->root);
    return read_named(assets, roots, path, id, ASSET_RESOURCE, origin);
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

// Lists where it was found, and every place at which it was looked for in vain.
static bool search(jmx_assets *assets, game_part part, const char *tidy, file_span *file,
                   peg_error *error) {
    const game_root *root = &assets->root;
    size_t depth = 0;
    bool is_found = game_root_find(root, part, tidy, file, &depth, error);
    for (size_t i = 0; i < depth + !is_found; i++)
        list_places(assets, game_root_store(root, i, part), tidy);
    if (is_found) {
        list_path(assets, file->archive ? file->archive : file->path);
        assets->is_patched |= !assets->is_aside && depth < root->layers->len &&
                              g_array_index(root->layers, game_layer, depth).is_patch;
    } else if (assets->listed && !game_store_is_present(&root->stores[part])) {
        g_ptr_array_add(assets->listed, path_if_loose(assets, part, tidy));
    }
    return is_found;
}

static bool find(jmx_assets *assets, asset_link link, const char *tidy, file_span *file) {
    peg_error failure = {0};
    if (search(assets, link.part, tidy, file, &failure))
        return true;
    if (!game_root_has(&assets->root, link.part)) {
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
        known->data = read_and_parse(assets, kind, &file, false, &known->origin);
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
    peg_error damage;
    if (file.path && assets->textures_used && picture_is_damaged(&file, &damage)) {
        keep_damage(assets, &damage, &known->origin);
        assets_warn_of_damage(assets, &known->origin);
    } else if (file.path &&
               assets_within_limit(assets, model->textures->len + 1, MAX_TEXTURES, "textures")) {
        known->texture = model_add_texture(model, known->origin.reference, &file, TEXTURE_STRAIGHT,
                                           assets->textures_used, NULL);
    }
    if (known->slot)
        known->slot->info.texture = known->texture;
    return known->texture;
}

static void add_unread(jmx_assets *assets, asset_link link) {
    g_autofree char *tidy = name_tidy_reference(link.reference);
    g_autofree char *id = tidy ? file_id(link.part, tidy) : NULL;
    if (!id || g_hash_table_contains(assets->seen, id))
        return;
    bool is_sound = name_ends_with(tidy, ".wav");
    // Some real paths of sounds start with a folder that does not exist.
    const char *shorter =
        is_sound && g_str_has_prefix(id, "data/sound/") ? strchr(tidy, '/') + 1 : NULL;
    file_span file = {0};
    if (!search(assets, link.part, tidy, &file, NULL) && shorter)
        search(assets, link.part, shorter, &file, NULL);
    const char *format = name_ends_with(tidy, ".ddj") ? TEXTURE_FORMAT
                         : is_sound                   ? "sound"
                                                      : "other";
    for (size_t kind = 0; kind < ASSET_KIND_COUNT; kind++) {
        g_autofree char *suffix = g_strconcat(".", asset_formats[kind], NULL);
        format = name_ends_with(tidy, suffix) ? asset_formats[kind] : format;
    }
    add_file(assets, link.part, tidy, format, &file);
}

void assets_add_unread(jmx_assets *assets) {
    for (guint i = 0; i < assets->links->len; i++)
        add_unread(assets, g_array_index(assets->links, asset_link, i));
}
