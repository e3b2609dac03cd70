#include "run/fingerprint.h"

#include "common/digest.h"
#include "common/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct fingerprinter {
    uint64_t build;
    GMutex lock;
    GHashTable *archives; // path to digest: thousands of models share each
};

// 0 for what cannot be read.
static uint64_t digest_file(const char *path, off_t limit) {
    enum { BLOCK_BYTES = 1 << 16 };
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return 0;
    struct stat status;
    bool is_usable =
        fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= limit;
    g_autofree uint8_t *block = g_malloc(BLOCK_BYTES);
    uint64_t digest = is_usable;
    for (ssize_t got; is_usable && (got = read(descriptor, block, BLOCK_BYTES)) > 0;)
        digest = fold_bytes(digest, block, (size_t)got);
    close(descriptor);
    return digest;
}

fingerprinter *fingerprinter_new(const char *renderer_version) {
    fingerprinter *state = g_new(fingerprinter, 1);
    state->build = fold_text(digest_file("/proc/self/exe", G_MAXINT64), renderer_version);
    state->archives = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_mutex_init(&state->lock);
    return state;
}

void fingerprinter_free(fingerprinter *state) {
    g_hash_table_unref(state->archives);
    g_mutex_clear(&state->lock);
    g_free(state);
}

static uint64_t digest_input(fingerprinter *state, const char *path) {
    const char *extension = strrchr(path, '.');
    if (!extension || g_ascii_strcasecmp(extension, ".pk2") != 0)
        return digest_file(path, (off_t)PEG_MAX_FILE_BYTES);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&state->lock);
    if (!g_hash_table_contains(state->archives, path))
        g_hash_table_insert(state->archives, g_strdup(path),
                            GSIZE_TO_POINTER(digest_file(path, G_MAXINT64)));
    return GPOINTER_TO_SIZE(g_hash_table_lookup(state->archives, path));
}

uint64_t fingerprint_model(fingerprinter *state, const plan *whole, const planned_model *model) {
    uint64_t digest = fold_number(state->build, plan_model_digest(whole, model));
    g_auto(GStrv) files = peg_loader_list_files(model->loader, model->path);
    for (size_t i = 0; files && files[i]; i++) {
        g_autofree char *name = relative_path(model->base, files[i]);
        digest = fold_number(fold_text(digest, name), digest_input(state, files[i]));
    }
    return digest;
}
