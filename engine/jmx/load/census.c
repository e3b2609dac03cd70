#include "jmx/load/census.h"

#include "files/discover.h"
#include "files/names.h"
#include "jmx/format/formats.h"
#include "jmx/load/links.h"

struct effect_census {
    GMutex lock;
    GHashTable *games; // a root to the set of the ids of the effects played in it
};

effect_census *effect_census_create(void) {
    effect_census *census = g_new(effect_census, 1);
    g_mutex_init(&census->lock);
    census->games =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    return census;
}

void effect_census_free(effect_census *census) {
    g_hash_table_unref(census->games);
    g_mutex_clear(&census->lock);
    g_free(census);
}

// `mentions` may be NULL.
static const bsr_file *read_resource(const game_roots *roots, const char *path, arena *memory,
                                     GArray *mentions) {
    file_span file = {0};
    g_auto(peg_bytes) bytes = {0};
    if (!name_ends_with(path, ".bsr") || !game_find_model(roots, path, &file, NULL, NULL) ||
        !file_read(&file, PEG_MAX_FILE_BYTES, &bytes, NULL))
        return NULL;
    jmx_parser parser = {.in = {bytes.data, bytes.size, .path = path, .section = ""},
                         .memory = memory,
                         .reference = "",
                         .mentions = mentions};
    return parse_asset(&parser, ASSET_RESOURCE);
}

bool census_is_item(const game_roots *roots, const char *path) {
    arena memory = {0};
    const bsr_file *file = read_resource(roots, path, &memory, NULL);
    bool is_item = file && file->type == BSR_ITEM;
    arena_clear(&memory);
    return is_item;
}

static void add_played(const game_roots *roots, const char *path, GHashTable *played) {
    arena memory = {0};
    g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(mention));
    bool is_read = read_resource(roots, path, &memory, mentions) != NULL;
    for (guint i = 0; is_read && i < mentions->len; i++) {
        const mention *named = &g_array_index(mentions, mention, i);
        if (named->type == FIELD_PARTICLES_PATH)
            g_hash_table_add(played, file_id(GAME_PARTICLES, named->text));
    }
    arena_clear(&memory);
}

static GHashTable *played_in(effect_census *census, const game_roots *roots, const char *root) {
    GHashTable *played = g_hash_table_lookup(census->games, root);
    if (played)
        return played;
    played = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(census->games, g_strdup(root), played);
    game_store data = game_store_open(roots->index, root, GAME_DATA);
    g_autoptr(GPtrArray) resources = g_ptr_array_new_with_free_func(g_free);
    if (data.folder)
        discover_files(roots, data.folder, resources, NULL);
    if (data.archive)
        discover_files(roots, data.archive, resources, NULL);
    discover_patched_files(roots, root, resources);
    for (guint i = 0; i < resources->len; i++)
        add_played(roots, resources->pdata[i], played);
    return played;
}

static bool is_played(effect_census *census, const game_roots *roots, const char *path) {
    const char *reference = NULL;
    g_autofree char *home = game_find_home(roots, path, GAME_PARTICLES, &reference);
    if (!home)
        return false;
    g_autofree char *id = file_id(GAME_PARTICLES, reference);
    return g_hash_table_contains(played_in(census, roots, home), id);
}

void effect_census_leave_out_played(effect_census *census, const game_roots *roots,
                                    GPtrArray *paths) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&census->lock);
    for (guint i = paths->len; i-- > 0;) {
        if (discover_role(paths->pdata[i]) == ROLE_EFFECT &&
            is_played(census, roots, paths->pdata[i]))
            g_ptr_array_remove_index_fast(paths, i);
    }
}
