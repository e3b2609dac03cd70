#include "run/changes.h"

#include "common/digest.h"
#include "common/files.h"
#include "golden/store.h"

// Entries are folded, because references may differ from the files in case and normal form.
struct change_list {
    GHashTable *paths;
    GHashTable *tails;   // every ending of each path, in whole names
    GHashTable *folders; // the name of the folder that each lies in
    GPtrArray *clips;    // the folders of motions and expressions, which may have been deleted
    uint64_t digest;
};

static char *folded(const char *path) {
    g_autofree char *normal = text_normalised(path);
    return g_strdelimit(g_utf8_casefold(normal, -1), "\\", '/');
}

static const char *next_tail(const char *path) {
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

static void add_line(change_list *changes, char *line) {
    size_t length = strlen(line);
    // Git quotes a name with unusual characters, and escapes them as C does.
    bool is_quoted =
        length >= 2 && line[0] == '"' && line[length - 1] == '"' && line[length - 2] != '\\';
    if (is_quoted)
        line[length - 1] = '\0';
    g_autofree char *name = is_quoted ? g_strcompress(line + 1) : g_strdup(line);
    g_autofree char *spelled = folded(name);
    g_autofree char *absolute = g_canonicalize_filename(spelled, "/");
    char *path = g_strdup(absolute + 1);
    g_autofree char *folder = g_path_get_dirname(path);
    changes->digest += fold_text(0, path);
    for (const char *tail = path; tail; tail = next_tail(tail))
        g_hash_table_add(changes->tails, g_strdup(tail));
    g_hash_table_add(changes->folders, g_path_get_basename(folder));
    if ((g_str_has_suffix(path, ".motion3.json") || g_str_has_suffix(path, ".exp3.json")) &&
        !g_file_test(name, G_FILE_TEST_EXISTS))
        g_ptr_array_add(changes->clips, g_strdup(folder));
    g_hash_table_add(changes->paths, path);
}

static GHashTable *new_set(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

// Windows PowerShell redirects output as UTF-16.
static char *as_lines(char *bytes, size_t size) {
    if (g_str_has_prefix(bytes, "\xFF\xFE"))
        return g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
    for (size_t i = 0; i < size; i++)
        bytes[i] = bytes[i] ? bytes[i] : '\n'; // from git diff -z
    return g_strdup(bytes + (g_str_has_prefix(bytes, "\xEF\xBB\xBF") ? 3 : 0));
}

bool changes_read_bytes(const char *path, char **bytes, size_t *size, peg_error *error) {
    g_autoptr(GError) failure = NULL;
    g_autoptr(GIOChannel) input = g_str_equal(path, "-")
                                      ? g_io_channel_unix_new(fileno(stdin))
                                      : g_io_channel_new_file(path, "r", &failure);
    if (input && g_io_channel_set_encoding(input, NULL, &failure))
        g_io_channel_read_to_end(input, bytes, size, &failure);
    return !failure ||
           FAIL_AS(error, PEG_ERROR_IO, "--changed-from %s: %s", path, failure->message);
}

change_list *changes_read(const char *path, peg_error *error) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!changes_read_bytes(path, &bytes, &size, error))
        return NULL;
    g_autofree char *text = as_lines(bytes, size);
    if (!text) {
        failure_set(error, PEG_ERROR_FORMAT, "--changed-from %s: is not text; save it as UTF-8",
                    path);
        return NULL;
    }
    change_list *changes = g_new(change_list, 1);
    *changes =
        (change_list){new_set(), new_set(), new_set(), g_ptr_array_new_with_free_func(g_free), 1};
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (size_t i = 0; lines[i]; i++) {
        if (*g_strstrip(lines[i]))
            add_line(changes, lines[i]);
    }
    return changes;
}

void changes_free(change_list *changes) {
    g_hash_table_unref(changes->paths);
    g_hash_table_unref(changes->tails);
    g_hash_table_unref(changes->folders);
    g_ptr_array_unref(changes->clips);
    g_free(changes);
}

uint64_t changes_digest(const change_list *changes) {
    return changes->digest;
}

// Git names files from the top of its tree, wherever it is run, so an entry matches any path that
// ends in it. That may select a model too many, but never one too few.
static bool changes_include(const change_list *changes, const char *path) {
    g_autofree char *name = folded(path);
    for (const char *tail = name; tail; tail = next_tail(tail)) {
        if (g_hash_table_contains(changes->paths, tail))
            return true;
    }
    return false;
}

static bool changed_goldens_or_manifest(const change_list *changes, const plan *whole,
                                        const char *key) {
    g_autofree char *golden_folder = golden_folder_name(key);
    g_autofree char *leaf = g_path_get_basename(golden_folder);
    g_autofree char *folded_leaf = folded(leaf);
    g_autofree char *manifest_path =
        whole->manifest->name ? g_canonicalize_filename(whole->manifest->name, NULL) : NULL;
    return g_hash_table_contains(changes->folders, folded_leaf) ||
           (manifest_path && changes_include(changes, manifest_path));
}

bool changes_affect_key(const change_list *changes, const plan *whole, const char *key) {
    g_autofree char *folded_key = folded(key);
    return g_hash_table_contains(changes->tails, folded_key) ||
           changed_goldens_or_manifest(changes, whole, key);
}

// An unlisted motion that was deleted is no longer among any model's files.
static bool lost_a_clip(const change_list *changes, const planned_model *model) {
    g_autofree char *folder = g_path_get_dirname(model->path);
    g_autofree char *name = folded(folder);
    for (guint i = 0; i < changes->clips->len; i++) {
        for (const char *tail = name; tail && *tail; tail = next_tail(tail)) {
            if (path_within(changes->clips->pdata[i], tail))
                return true;
        }
    }
    return false;
}

bool changes_affect(const change_list *changes, const plan *whole, const planned_model *model) {
    if (g_hash_table_size(changes->paths) == 0)
        return false;
    g_auto(GStrv) files = peg_loader_list_files(model->loader, model->path);
    for (size_t i = 0; files && files[i]; i++) {
        if (changes_include(changes, files[i]))
            return true;
    }
    return lost_a_clip(changes, model) || changed_goldens_or_manifest(changes, whole, model->key);
}
