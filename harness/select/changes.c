#include "select/changes.h"

#include "common/digest.h"
#include "common/files.h"
#include "store/store.h"

// Entries are folded, because references may differ from the files in case and normal form.
struct change_list {
    GHashTable *paths;
    GHashTable *tails;   // every ending of each path, in whole names
    GHashTable *folders; // the name of the folder that each lies in
    GHashTable *kinds;   // each path with only the extension of its name, as in "a/*.png"
    GPtrArray *gone;     // the paths that are not on disk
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

static char *kind_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    return g_strconcat(name == path ? "" : folder, name == path ? "*" : "/*", strrchr(name, '.'),
                       NULL);
}

// An archive, and the loose files that override its own, go by the same folder name.
static char *archive_folder(const char *path) {
    return g_str_has_suffix(path, ".pk2") ? g_strndup(path, strlen(path) - strlen(".pk2")) : NULL;
}

static void add_tails(change_list *changes, const char *path) {
    for (const char *tail = path; tail; tail = next_tail(tail))
        g_hash_table_add(changes->tails, g_strdup(tail));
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
    add_tails(changes, path);
    g_hash_table_add(changes->folders, g_path_get_basename(folder));
    g_hash_table_add(changes->kinds, kind_of(path));
    if (!g_file_test(name, G_FILE_TEST_EXISTS)) {
        g_ptr_array_add(changes->gone, g_strdup(path));
        char *unpacked = archive_folder(path);
        if (unpacked) {
            add_tails(changes, unpacked);
            g_hash_table_add(changes->paths, unpacked);
        }
    }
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
    *changes = (change_list){
        new_set(), new_set(), new_set(), new_set(), g_ptr_array_new_with_free_func(g_free), 1};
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
    g_hash_table_unref(changes->kinds);
    g_ptr_array_unref(changes->gone);
    g_free(changes);
}

uint64_t changes_digest(const change_list *changes) {
    return changes->digest;
}

// Git names files from the top of its tree, wherever it is run, so an entry matches any path that
// ends in it.
static bool has_tail_of(GHashTable *entries, const char *path) {
    for (const char *tail = path; tail; tail = next_tail(tail)) {
        if (g_hash_table_contains(entries, tail))
            return true;
    }
    return false;
}

// Leaves the folder that holds `path`, unless it has none.
static bool go_up(char *path) {
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
    return slash && *path;
}

// An entry may be a folder: that is how Git lists a submodule.
static bool changes_include(const change_list *changes, const char *path) {
    g_autofree char *name = folded(path);
    while (!has_tail_of(changes->paths, name)) {
        if (!go_up(name))
            return false;
    }
    return true;
}

static bool changed_goldens_or_manifest(const change_list *changes, const plan *whole,
                                        const char *key) {
    g_autofree char *golden_folder = golden_folder_name(key);
    g_autofree char *leaf = g_path_get_basename(golden_folder);
    g_autofree char *folded_leaf = folded(leaf);
    g_autofree char *manifest_path =
        whole->manifest->name ? peg_path_absolute(whole->manifest->name) : NULL;
    return g_hash_table_contains(changes->folders, folded_leaf) ||
           (manifest_path && changes_include(changes, manifest_path));
}

bool changes_affect_key(const change_list *changes, const plan *whole, const char *key) {
    g_autofree char *name = folded(key);
    while (!g_hash_table_contains(changes->tails, name)) {
        if (!go_up(name))
            return changed_goldens_or_manifest(changes, whole, key);
    }
    return true;
}

// Whether a file with one of these endings is gone from `folder`.
static bool has_lost(const change_list *changes, const char *folder, const char *const *endings) {
    for (guint i = 0; i < changes->gone->len; i++) {
        const char *path = changes->gone->pdata[i];
        bool fits = false;
        for (size_t k = 0; endings[k]; k++)
            fits |= g_str_has_suffix(path, endings[k]);
        for (const char *tail = folder; fits && tail && *tail; tail = next_tail(tail)) {
            if (path_within(path, tail))
                return true;
        }
    }
    return false;
}

// Of a renamed file Git lists only the new name, which keeps the old one's folder or its file name.
static bool may_be_renamed(const change_list *changes, const char *path, const char *name) {
    g_autofree char *kind = kind_of(name);
    return (has_tail_of(changes->kinds, kind) ||
            g_hash_table_contains(changes->tails, strrchr(name, '/') + 1)) &&
           !g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool changes_affect_file(const change_list *changes, const char *path) {
    g_autofree char *name = folded(path);
    g_autofree char *overrides = archive_folder(name);
    return changes_include(changes, path) || may_be_renamed(changes, path, name) ||
           (overrides && has_lost(changes, overrides, (const char *[]){"", NULL}));
}

bool changes_affect(const change_list *changes, const plan *whole, const planned_model *model) {
    // These count by lying with a model, so once deleted they are not among its files.
    static const char *const unlisted[] = {".motion3.json", ".exp3.json", ".physics3.json",
                                           ".pose3.json", NULL};
    if (g_hash_table_size(changes->paths) == 0)
        return false;
    g_auto(GStrv) files = plan_model_files(model);
    for (size_t i = 0; files[i]; i++) {
        if (changes_affect_file(changes, files[i]))
            return true;
    }
    g_autofree char *folder = g_path_get_dirname(model->path);
    g_autofree char *name = folded(folder);
    return has_lost(changes, name, unlisted) ||
           changed_goldens_or_manifest(changes, whole, model->key);
}
