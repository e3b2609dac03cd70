#include "support/pk2_writer.h"

#include "common/files.h"
#include "support/jmx_writer.h"

#include <nettle/blowfish.h>
#include <string.h>

enum { HEADER_SIZE = 256, HEADER_ENCRYPTED = 34, HEADER_KEY_CHECK = 35 };
enum { ENTRY_SIZE = 128, ENTRIES_PER_BLOCK = 20, BLOCK_SIZE = ENTRY_SIZE * ENTRIES_PER_BLOCK };
enum { ENTRY_NAME = 1, NAME_SIZE = 81, ENTRY_OFFSET = 106, ENTRY_BYTES = 114, ENTRY_NEXT = 118 };
enum { KIND_FOLDER = 1, KIND_FILE };

static void swap_words(uint8_t *data, size_t size) {
    for (uint8_t *word = data; word < data + size; word += 4)
        memcpy(word, (uint8_t[]){word[3], word[2], word[1], word[0]}, 4);
}

static void encipher(const struct blowfish_ctx *cipher, uint8_t *data, size_t size) {
    swap_words(data, size);
    blowfish_encrypt(cipher, size, data, data);
    swap_words(data, size);
}

static void pack_folder(GByteArray *out, const struct blowfish_ctx *cipher, const char *folder) {
    g_autoptr(GPtrArray) names = folder_names(folder);
    size_t start = out->len;
    size_t size = (names->len / ENTRIES_PER_BLOCK + 1) * BLOCK_SIZE;
    g_autofree uint8_t *blocks = g_malloc0(size);
    g_byte_array_append(out, blocks, size);
    for (size_t end = BLOCK_SIZE; end < size; end += BLOCK_SIZE)
        memcpy(blocks + end - ENTRY_SIZE + ENTRY_NEXT, &(uint64_t){start + end}, 8);
    for (size_t i = 0; i < names->len; i++) {
        uint8_t *entry = blocks + i * ENTRY_SIZE;
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        g_strlcpy((char *)entry + ENTRY_NAME, names->pdata[i], NAME_SIZE);
        memcpy(entry + ENTRY_OFFSET, &(uint64_t){out->len}, 8);
        entry[0] = g_file_test(path, G_FILE_TEST_IS_DIR) ? KIND_FOLDER : KIND_FILE;
        if (entry[0] == KIND_FOLDER) {
            pack_folder(out, cipher, path);
            continue;
        }
        g_auto(peg_bytes) file = {0};
        assert_true(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, NULL));
        memcpy(entry + ENTRY_BYTES, &(uint32_t){file.size}, 4);
        g_byte_array_append(out, file.data, file.size);
    }
    encipher(cipher, blocks, size);
    memcpy(out->data + start, blocks, size);
}

void pk2_pack(const char *folder, const char *archive) {
    uint8_t key[] = {0x03, 0xF8, 0xE4, 0x44, 0x88, 0x99};
    for (size_t i = 0; i < sizeof key; i++)
        key[i] ^= "169841"[i];
    struct blowfish_ctx cipher;
    blowfish_set_key(&cipher, sizeof key, key);
    uint8_t header[HEADER_SIZE] = "JoyMax File Manager!\n";
    header[HEADER_ENCRYPTED] = 1;
    memcpy(header + HEADER_KEY_CHECK, "Joymax P", sizeof "Joymax P");
    encipher(&cipher, header + HEADER_KEY_CHECK, BLOWFISH_BLOCK_SIZE);
    GByteArray *out = g_byte_array_append(g_byte_array_new(), header, sizeof header);
    pack_folder(out, &cipher, folder);
    save_file(out, archive);
}
