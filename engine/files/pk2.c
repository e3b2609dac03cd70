#include "files/pk2.h"

#include "files/names.h"
#include "util/error.h"

#include <nettle/blowfish.h>
#include <string.h>

enum { HEADER_SIZE = 256, HEADER_ENCRYPTED = 34, HEADER_KEY_CHECK = 35, KEY_CHECK_SIZE = 3 };
enum { ENTRY_SIZE = 128, ENTRIES_PER_BLOCK = 20, BLOCK_SIZE = ENTRY_SIZE * ENTRIES_PER_BLOCK };
enum { ENTRY_NAME = 1, NAME_SIZE = 81, ENTRY_OFFSET = 106, ENTRY_BYTES = 114, ENTRY_NEXT = 118 };
enum { KIND_EMPTY, KIND_FOLDER, KIND_FILE };
// Many times what a game client needs. Blocks may overlap, so the archive's size is no bound.
enum { MAX_BLOCKS = 100000, MAX_PATH_BYTES = 1024, MAX_NAME_BYTES = 64 << 20 };

typedef struct pk2_walk {
    const char *path;
    bool encrypted;
    struct blowfish_ctx cipher;
    GHashTable *visited; // offsets of blocks
    GHashTable *files;
    size_t name_bytes;
    peg_error *error;
} pk2_walk;

// The archive's Blowfish reads words little-endian, and the standard one big-endian.
static void swap_words(uint8_t *data, size_t size) {
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, data + i, sizeof word);
        word = GUINT32_SWAP_LE_BE(word);
        memcpy(data + i, &word, sizeof word);
    }
}

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

static bool unlock(pk2_walk *walk, const char *password, const uint8_t *key_check) {
    static const uint8_t salt[BLOWFISH_MAX_KEY_SIZE] = {0x03, 0xF8, 0xE4, 0x44, 0x88,
                                                        0x99, 0x3F, 0x64, 0xFE, 0x35};
    uint8_t key[BLOWFISH_MAX_KEY_SIZE];
    size_t length = MIN(strlen(password), sizeof key);
    if (length == 0)
        return false;
    for (size_t i = 0; i < length; i++)
        key[i] = (uint8_t)password[i] ^ salt[i];
    blowfish_set_key(&walk->cipher, length, key);

    uint8_t check[] = "Joymax P";
    swap_words(check, BLOWFISH_BLOCK_SIZE);
    blowfish_encrypt(&walk->cipher, BLOWFISH_BLOCK_SIZE, check, check);
    swap_words(check, BLOWFISH_BLOCK_SIZE);
    return memcmp(check, key_check, KEY_CHECK_SIZE) == 0;
}

static bool read_header(pk2_walk *walk, const char *password) {
    g_auto(peg_bytes) header = {0};
    if (!file_read_head(&(file_span){.path = walk->path}, HEADER_SIZE, &header, walk->error))
        return false;
    if (header.size < HEADER_SIZE)
        return FAIL(walk->error, PEG_ERROR_FORMAT,
                    "%s: header: offset %zu: the archive is cut off; copy it again", walk->path,
                    header.size);
    if (!g_str_has_prefix((const char *)header.data, "JoyMax File Manager!"))
        return FAIL(walk->error, PEG_ERROR_FORMAT,
                    "%s: header: offset 0: does not start with \"JoyMax File Manager!\", so it is "
                    "not a .pk2 archive",
                    walk->path);
    walk->encrypted = header.data[HEADER_ENCRYPTED] != 0;
    if (walk->encrypted && !unlock(walk, password, header.data + HEADER_KEY_CHECK))
        return FAIL(walk->error, PEG_ERROR_ARGUMENT,
                    "%s: header: offset %d: the password is wrong; give this edition's with "
                    "--password",
                    walk->path, HEADER_KEY_CHECK);
    return true;
}

static bool refuse(pk2_walk *walk, peg_error_code code, uint64_t offset, const char *cause) {
    return FAIL(walk->error, code,
                "%s: directory: offset %" G_GUINT64_FORMAT ": %s; copy the archive again",
                walk->path, offset, cause);
}

static bool read_block(pk2_walk *walk, uint64_t offset, peg_bytes *block) {
    if (!g_hash_table_add(walk->visited, g_memdup2(&offset, sizeof offset)))
        return refuse(walk, PEG_ERROR_FORMAT, offset, "this block is reached twice");
    if (g_hash_table_size(walk->visited) > MAX_BLOCKS)
        return refuse(walk, PEG_ERROR_LIMIT, offset, "over the limit of 100,000 blocks");
    file_span span = {walk->path, walk->path, offset, BLOCK_SIZE};
    if (!file_read(&span, BLOCK_SIZE, block, NULL))
        return refuse(walk, PEG_ERROR_FORMAT, offset, "the block is cut off or cannot be read");
    if (walk->encrypted) {
        swap_words(block->data, BLOCK_SIZE);
        blowfish_decrypt(&walk->cipher, BLOCK_SIZE, block->data, block->data);
        swap_words(block->data, BLOCK_SIZE);
    }
    return true;
}

static void add_file(pk2_walk *walk, const char *name, const uint8_t *entry) {
    g_autofree char *key = name_fold(name);
    if (g_hash_table_contains(walk->files, key))
        return;
    file_span *file = g_new(file_span, 1);
    *file = (file_span){.path = g_strconcat(walk->path, "/", name, NULL),
                        .archive = walk->path,
                        .offset = little_endian(entry + ENTRY_OFFSET, sizeof(uint64_t)),
                        .size = little_endian(entry + ENTRY_BYTES, sizeof(uint32_t))};
    g_hash_table_insert(walk->files, g_steal_pointer(&key), file);
}

static bool read_folder(pk2_walk *walk, uint64_t offset, const char *prefix);

static bool read_entry(pk2_walk *walk, const uint8_t *entry, uint64_t offset, const char *prefix) {
    if (entry[0] == KIND_EMPTY)
        return true;
    g_autofree char *stored = g_strndup((const char *)entry + ENTRY_NAME, NAME_SIZE);
    if (g_str_equal(stored, ".") || g_str_equal(stored, ".."))
        return true;
    if (entry[0] > KIND_FILE || !*stored || strchr(stored, '/'))
        return refuse(walk, PEG_ERROR_FORMAT, offset, "the entry is neither a file nor a folder");
    g_autofree char *text = name_from_cp949(stored);
    g_autofree char *name = g_strconcat(prefix, text, entry[0] == KIND_FOLDER ? "/" : "", NULL);
    walk->name_bytes += strlen(name);
    if (strlen(name) > MAX_PATH_BYTES || walk->name_bytes > MAX_NAME_BYTES)
        return refuse(walk, PEG_ERROR_LIMIT, offset,
                      "over the limit of 1,024 bytes for a path, or 64 MiB for all");
    if (entry[0] == KIND_FOLDER)
        return read_folder(walk, little_endian(entry + ENTRY_OFFSET, sizeof(uint64_t)), name);
    add_file(walk, name, entry);
    return true;
}

static bool read_folder(pk2_walk *walk, uint64_t offset, const char *prefix) {
    while (offset != 0) {
        g_auto(peg_bytes) block = {0};
        if (!read_block(walk, offset, &block))
            return false;
        for (size_t at = 0; at < BLOCK_SIZE; at += ENTRY_SIZE) {
            if (!read_entry(walk, block.data + at, offset + at, prefix))
                return false;
        }
        offset = little_endian(block.data + BLOCK_SIZE - ENTRY_SIZE + ENTRY_NEXT, sizeof offset);
    }
    return true;
}

static void free_file(void *item) {
    file_span *file = item;
    g_free((char *)file->path);
    g_free(file);
}

GHashTable *pk2_read_directory(const char *path, const char *password, peg_error *error) {
    g_autoptr(GHashTable) visited =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_file);
    pk2_walk walk = {.path = path, .visited = visited, .files = files, .error = error};
    if (!read_header(&walk, password) || !read_folder(&walk, HEADER_SIZE, ""))
        return NULL;
    return g_steal_pointer(&files);
}
