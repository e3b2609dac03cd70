#include "select/fingerprint.h"

#include "common/digest.h"
#include "common/families.h"
#include "common/files.h"
#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct fingerprinter {
    uint64_t build;
    GMutex lock;
    GHashTable *archives; // path to digest: thousands of models share each
};

enum { UNREADABLE = 0, ABSENT = 2 };

// What is missing, no file, or too large to load is ABSENT. A file that gives an error is
// UNREADABLE: its first part must not pass for all of it.
static uint64_t digest_file(const char *path, off_t limit) {
    enum { BLOCK_BYTES = 1 << 16 };
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return errno == ENOENT || errno == ENOTDIR ? ABSENT : UNREADABLE;
    struct stat status;
    bool is_usable =
        fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= limit;
    g_autofree uint8_t *block = g_malloc(BLOCK_BYTES);
    uint64_t digest = is_usable ? 1 : ABSENT;
    ssize_t got = 0;
    while (is_usable && (got = read(descriptor, block, BLOCK_BYTES)) > 0)
        digest = hash_bytes(digest, block, (size_t)got);
    close(descriptor);
    return got < 0 ? UNREADABLE : digest;
}

fingerprinter *fingerprinter_new(const char *renderer_version) {
    fingerprinter *state = g_new(fingerprinter, 1);
    state->build = hash_text(digest_file(PROCESS_IMAGE, G_MAXINT64), renderer_version);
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
    if (!path_is_archive(path))
        return digest_file(path, (off_t)PEG_MAX_FILE_BYTES);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&state->lock);
    if (!g_hash_table_contains(state->archives, path))
        g_hash_table_insert(state->archives, g_strdup(path),
                            GSIZE_TO_POINTER(digest_file(path, G_MAXINT64)));
    return GPOINTER_TO_SIZE(g_hash_table_lookup(state->archives, path));
}

static uint64_t stamp_files(char *const *paths) {
    uint64_t stamp = 1;
    for (size_t i = 0; paths && paths[i]; i++) {
        struct stat status;
        if (stat(paths[i], &status) != 0)
            continue;
        stamp = hash_number(hash_number(stamp, status.st_ino), (uint64_t)status.st_size);
        stamp = hash_bytes(stamp, &status.st_ctim, sizeof status.st_ctim);
    }
    return stamp;
}

watched_files watch_files(const planned_model *model) {
    char **paths = peg_loader_list_files(model->loader, model->path);
    return (watched_files){paths, stamp_files(paths)};
}

bool watched_files_are_untouched(const watched_files *files) {
    return stamp_files(files->paths) == files->stamp;
}

void watched_files_clear(watched_files *files) {
    g_clear_pointer(&files->paths, g_strfreev);
}

uint64_t fingerprint_model(fingerprinter *state, const run_plan *plan, const planned_model *model,
                           const watched_files *files) {
    uint64_t digest = hash_number(state->build, plan_model_digest(plan, model));
    for (char *const *path = files->paths; path && *path; path++) {
        g_autofree char *name = relative_path(model->base, *path);
        uint64_t content = digest_input(state, *path);
        if (content == UNREADABLE)
            return 0;
        digest = hash_number(hash_text(digest, name), content);
    }
    return digest;
}

uint64_t fingerprint_verdicts(const fingerprinter *state, const planned_model *model,
                              uint64_t files, uint64_t goldens) {
    uint64_t digest = hash_number(hash_number(state->build, files), goldens);
    // The journal tells of the manifest's cases by their numbers.
    g_autoptr(GArray) numbers = case_numbers_of(model);
    return files ? hash_bytes(digest, numbers->data, numbers->len * sizeof(size_t)) : 0;
}

GArray *case_numbers_of(const planned_model *model) {
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (const GSList *link = model->suites; link; link = link->next) {
        const GPtrArray *specs = ((const suite *)link->data)->cases;
        for (guint i = 0; i < specs->len; i++)
            g_array_append_val(numbers, ((const case_spec *)specs->pdata[i])->number);
    }
    return numbers;
}
