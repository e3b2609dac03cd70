#include "store/snapshot_cache.h"

#include "store/blob.h"
#include "store/table.h"

struct snapshot_cache {
    const peg_model *model;
    const char *golden_folder, *staged_folder;

    GMutex lock; // guards the rest
    peg_error *texture_failure;
    size_t failed_texture;
    snapshot *current[SNAPSHOT_KINDS];
    char *staged[SNAPSHOT_KINDS];
    GHashTable *stored; // a file's name to its snapshot, or to NULL if it was only verified
};

snapshot_cache *snapshot_cache_new(const peg_model *model, const char *golden_folder,
                                   const char *staged_folder) {
    snapshot_cache *cache = g_new(snapshot_cache, 1);
    *cache = (snapshot_cache){.model = model,
                              .golden_folder = golden_folder,
                              .staged_folder = staged_folder,
                              .stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                              (GDestroyNotify)snapshot_free)};
    g_mutex_init(&cache->lock);
    return cache;
}

void snapshot_cache_free(snapshot_cache *cache) {
    if (!cache)
        return;
    for (size_t i = 0; i < SNAPSHOT_KINDS; i++) {
        snapshot_free(cache->current[i]);
        g_free(cache->staged[i]);
    }
    g_hash_table_unref(cache->stored);
    g_mutex_clear(&cache->lock);
    g_free(cache->texture_failure);
    g_free(cache);
}

// The first texture's is kept, so that the message does not depend on the threads.
static void keep_failure(snapshot_cache *cache, size_t texture, const peg_error *error) {
    if (cache->texture_failure && cache->failed_texture < texture)
        return;
    g_free(cache->texture_failure);
    cache->texture_failure = g_memdup2(error, sizeof *error);
    cache->failed_texture = texture;
}

void snapshot_cache_add_texture(snapshot_cache *cache, size_t texture) {
    peg_error error;
    if (peg_model_decode_texture(cache->model, texture, &error))
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&cache->lock);
    keep_failure(cache, texture, &error);
}

bool snapshot_cache_check_textures(snapshot_cache *cache, peg_error *error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&cache->lock);
    const peg_error *failure = cache->texture_failure;
    return !failure || FAIL(error, failure->code, "%s", failure->message);
}

const snapshot *snapshot_cache_current(snapshot_cache *cache, snapshot_kind kind) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&cache->lock);
    peg_error error;
    if (cache->current[kind])
        return cache->current[kind];
    if (kind == SNAPSHOT_RIG)
        cache->current[kind] = snapshot_rig(cache->model);
    else if (!snapshot_texels(cache->model, &cache->current[kind], &error))
        keep_failure(cache, PEG_NONE, &error);
    return cache->current[kind];
}

const char *snapshot_cache_stage(snapshot_cache *cache, snapshot_kind kind, peg_error *error) {
    static const char *const stems[SNAPSHOT_KINDS] = {"rig", "texels"};
    const snapshot *content = snapshot_cache_current(cache, kind);
    if (kind == SNAPSHOT_TEXELS && !snapshot_cache_check_textures(cache, error))
        return NULL;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&cache->lock);
    if (!cache->staged[kind])
        cache->staged[kind] =
            table_save_snapshot(content, cache->staged_folder, stems[kind], error);
    return cache->staged[kind];
}

const snapshot *snapshot_cache_stored(snapshot_cache *cache, const char *name, peg_error *error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&cache->lock);
    snapshot *content = name ? g_hash_table_lookup(cache->stored, name) : NULL;
    if (!content && (content = table_read_snapshot(cache->golden_folder, name, error)))
        g_hash_table_insert(cache->stored, g_strdup(name), content);
    return content;
}

bool snapshot_cache_verify(snapshot_cache *cache, const char *name, peg_error *error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&cache->lock);
    if (name && g_hash_table_contains(cache->stored, name))
        return true;
    return blob_verify(cache->golden_folder, name, error) &&
           g_hash_table_insert(cache->stored, g_strdup(name), NULL);
}
