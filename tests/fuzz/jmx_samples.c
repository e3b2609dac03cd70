#include "common/files.h"
#include "fuzz/fuzz.h"

#include <glib/gstdio.h>

#define GAME "tests/data/jmx/loose"

// Every texture becomes a tiny one, or decoding would take most of the time.
static void shrink_textures(const char *path) {
    if (g_str_has_suffix(path, ".ddj"))
        copy_tree(source_path(GAME "/Data/prim/mtrl/formats/dxt5.ddj"), path);
    g_autoptr(GPtrArray) names = folder_names(path);
    for (guint i = 0; i < names->len; i++)
        shrink_textures(path_in(path, "%s", (char *)names->pdata[i]));
}

static void add_each_texture_format(const char *folder) {
    const char *formats = source_path(GAME "/Data/prim/mtrl/formats");
    const char *file = path_in(folder, "Data/prim/mtrl/made/steel.ddj");
    g_autoptr(GPtrArray) names = folder_names(formats);
    for (guint i = 0; i < names->len; i++) {
        copy_tree(path_in(formats, "%s", (char *)names->pdata[i]), file);
        fuzz_add_sample(file, path_in(folder, "Data/res/made/sword.bsr"));
    }
}

// A sample for each file of this kind, with each model that uses it.
void prepare_jmx(const char *folder, const char *extension) {
    copy_tree(source_path(GAME), folder);
    shrink_textures(folder);
    if (g_str_equal(extension, "ddj")) {
        add_each_texture_format(folder);
        return;
    }
    const char *suffix = g_str_equal(extension, "glow") ? "itemtypenumber.txt" : extension;
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    char **models = peg_loader_find_models(loader, folder, NULL);
    for (size_t i = 0; models[i]; i++) {
        char **files = peg_loader_list_files(loader, models[i]);
        for (size_t j = 0; files[j]; j++) {
            if (g_str_has_suffix(files[j], suffix) && g_file_test(files[j], G_FILE_TEST_EXISTS))
                fuzz_add_sample(files[j], models[i]);
        }
        peg_texts_free(files);
    }
    peg_texts_free(models);
}

enum { HEADER_BYTES = 256, ENTRY_BYTES = 128, BLOCK_BYTES = 20 * ENTRY_BYTES };

static void set_entry(uint8_t *entry, uint8_t kind, const char *name, uint64_t offset,
                      uint32_t size) {
    entry[0] = kind;
    g_strlcpy((char *)entry + 1, name, 81);
    memcpy(entry + 106, &offset, sizeof offset);
    memcpy(entry + 114, &size, sizeof size);
}

// Without encryption a changed byte stays one changed byte. The archive holds res/box.bsr.
static void write_plain_archive(const char *path) {
    enum { FOLDER = 1, FILE_ENTRY = 2, SECOND = HEADER_BYTES + BLOCK_BYTES };
    g_autoptr(GByteArray) archive =
        g_bytes_unref_to_array(fuzz_read(source_path(GAME "/Data/res/made/static_box.bsr")));
    uint8_t directory[SECOND + BLOCK_BYTES] = "JoyMax File Manager!\n";
    set_entry(directory + HEADER_BYTES, FOLDER, ".", HEADER_BYTES, 0);
    set_entry(directory + HEADER_BYTES + ENTRY_BYTES, FOLDER, "res", SECOND, 0);
    set_entry(directory + SECOND, FOLDER, "..", HEADER_BYTES, 0);
    set_entry(directory + SECOND + ENTRY_BYTES, FILE_ENTRY, "box.bsr", sizeof directory,
              archive->len);
    g_byte_array_prepend(archive, directory, sizeof directory);
    write_bytes(path, archive->data, archive->len);
}

void prepare_pk2(const char *folder, G_GNUC_UNUSED const char *name) {
    const char *file = path_in(folder, "Data.pk2");
    copy_tree(source_path("tests/data/jmx/packed/Particles.pk2"), file);
    fuzz_add_sample(file, file);
    write_plain_archive(file);
    fuzz_add_sample(file, file);
}
