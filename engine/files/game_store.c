#include "files/game_store.h"

#include "files/names.h"
#include "util/error.h"

static const char *const part_names[GAME_PART_COUNT] = {"Data", "Particles", "Media"};
static const char *const archive_names[GAME_PART_COUNT] = {"Data.pk2", "Particles.pk2",
                                                           "Media.pk2"};

const char *game_part_name(game_part part) {
    return part_names[part];
}

game_part game_part_named(const char *name, bool is_archive) {
    game_part part = GAME_DATA;
    while (part < GAME_PART_COUNT &&
           g_ascii_strcasecmp(name, (is_archive ? archive_names : part_names)[part]) != 0)
        part++;
    return part;
}

game_store game_store_open(catalogue *index, const char *root, game_part part) {
    return (game_store){.folder = catalogue_entry(index, root, part_names[part]),
                        .archive = catalogue_entry(index, root, archive_names[part])};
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
        g_autofree char *nested = store->prefix ? g_strconcat(store->prefix, folded, NULL) : NULL;
        const file_span *packed = g_hash_table_lookup(files, nested ? nested : folded);
        if (packed) {
            *file = *packed;
            return true;
        }
    }
    return FAIL(error, PEG_ERROR_MISSING, "%s: no such file", reference);
}
