#include "files/catalogue.h"

#include "files/names.h"
#include "files/pk2.h"

#include <string.h>

struct catalogue {
    GMutex lock;
    char *password;
    GHashTable *folders;  // path to folder_listing
    GHashTable *archives; // path to archive_listing
    GHashTable *notes;    // by folder; made on first use
};

typedef struct folder_listing {
    GHashTable *exact;  // name to path, which it owns and which holds the name
    GHashTable *folded; // folded name to path
} folder_listing;

typedef struct archive_listing {
    GHashTable *files;
    peg_error failure;
} archive_listing;

static void free_folder(void *item) {
    folder_listing *listing = item;
    g_hash_table_unref(listing->folded);
    g_hash_table_unref(listing->exact);
    g_free(listing);
}

static void free_archive(void *item) {
    archive_listing *listing = item;
    g_clear_pointer(&listing->files, g_hash_table_unref);
    g_free(listing);
}

catalogue *catalogue_create(const char *password) {
    catalogue *index = g_new0(catalogue, 1);
    g_mutex_init(&index->lock);
    index->password = g_strdup(password ? password : PK2_DEFAULT_PASSWORD);
    index->folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_folder);
    index->archives = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_archive);
    return index;
}

void catalogue_free(catalogue *index) {
    g_clear_pointer(&index->notes, g_hash_table_unref);
    g_hash_table_unref(index->archives);
    g_hash_table_unref(index->folders);
    g_free(index->password);
    g_mutex_clear(&index->lock);
    g_free(index);
}

static void add_spelling(folder_listing *listing, const char *name, char *path) {
    char *folded = name_fold(name);
    if (g_hash_table_contains(listing->folded, folded))
        g_free(folded);
    else
        g_hash_table_insert(listing->folded, folded, path);
}

static folder_listing *list_folder(const char *folder) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, name_compare_items);

    folder_listing *listing = g_new(folder_listing, 1);
    listing->exact = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    listing->folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < paths->len; i++) {
        char *path = g_ptr_array_index(paths, i);
        char *name = strrchr(path, '/') + 1;
        g_hash_table_insert(listing->exact, name, path);
        add_spelling(listing, name, path);
    }
    // Some CP949 names happen to be valid UTF-8 too. That reading comes second.
    for (guint i = 0; i < paths->len; i++) {
        char *path = g_ptr_array_index(paths, i);
        g_autofree char *korean = name_from_cp949(strrchr(path, '/') + 1);
        add_spelling(listing, korean, path);
    }
    return listing;
}

const char *catalogue_entry(catalogue *index, const char *folder, const char *name) {
    g_mutex_lock(&index->lock);
    folder_listing *listing = g_hash_table_lookup(index->folders, folder);
    if (!listing) {
        listing = list_folder(folder);
        g_hash_table_insert(index->folders, g_strdup(folder), listing);
    }
    g_mutex_unlock(&index->lock);

    const char *path = g_hash_table_lookup(listing->exact, name);
    if (path)
        return path;
    g_autofree char *folded = name_fold(name);
    return g_hash_table_lookup(listing->folded, folded);
}

const char *catalogue_follow(catalogue *index, const char *folder, const char *reference) {
    g_auto(GStrv) components = g_strsplit(reference, "/", -1);
    const char *path = folder;
    for (char **name = components; path && *name; name++)
        path = catalogue_entry(index, path, *name);
    return path;
}

GHashTable *catalogue_archive(catalogue *index, const char *path, peg_error *error) {
    g_mutex_lock(&index->lock);
    archive_listing *listing = g_hash_table_lookup(index->archives, path);
    if (!listing) {
        char *kept_path = g_strdup(path);
        listing = g_new0(archive_listing, 1);
        listing->files = pk2_read_directory(kept_path, index->password, &listing->failure);
        g_hash_table_insert(index->archives, kept_path, listing);
    }
    g_mutex_unlock(&index->lock);
    if (!listing->files && error)
        *error = listing->failure;
    return listing->files;
}

const void *catalogue_recall(catalogue *index, const char *folder) {
    g_mutex_lock(&index->lock);
    const void *note = index->notes ? g_hash_table_lookup(index->notes, folder) : NULL;
    g_mutex_unlock(&index->lock);
    return note;
}

const void *catalogue_keep(catalogue *index, const char *folder, void *note,
                           GDestroyNotify release) {
    g_mutex_lock(&index->lock);
    if (!index->notes)
        index->notes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release);
    if (g_hash_table_contains(index->notes, folder))
        release(note);
    else
        g_hash_table_insert(index->notes, g_strdup(folder), note);
    const void *kept = g_hash_table_lookup(index->notes, folder);
    g_mutex_unlock(&index->lock);
    return kept;
}
