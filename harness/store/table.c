#include "store/table.h"

#include "store/blob.h"

#include <string.h>
#include <zstd.h>

// Most of a row repeats the row before, so only the blocks that changed are stored.
enum { BLOCK_WORDS = 16, COMPRESSION_LEVEL = 3 };
#define MAX_TABLE_WORDS ((size_t)1 << 28)
#define MAX_CONTENT_BYTES ((size_t)3 << 29)

static size_t block_count(size_t width) {
    return (width + BLOCK_WORDS - 1) / BLOCK_WORDS;
}

table_writer table_writer_begin(size_t width) {
    return (table_writer){.width = width,
                          .previous = g_new0(uint32_t, block_count(width) * BLOCK_WORDS + 1),
                          .flags = g_byte_array_new(),
                          .differences = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
}

void table_writer_clear(table_writer *writer) {
    g_clear_pointer(&writer->previous, g_free);
    g_clear_pointer(&writer->flags, g_byte_array_unref);
    g_clear_pointer(&writer->differences, g_array_unref);
}

// Small differences of either sign get zeros in their high bytes.
static uint32_t zigzag(uint32_t difference) {
    return difference << 1 ^ (0 - (difference >> 31));
}

static uint32_t unzigzag(uint32_t code) {
    return code >> 1 ^ (0 - (code & 1));
}

void table_writer_add(table_writer *writer, const void *row) {
    size_t blocks = block_count(writer->width);
    size_t flags_before = writer->flags->len;
    size_t length = writer->differences->len;
    g_byte_array_set_size(writer->flags, (guint)(flags_before + blocks));
    g_array_set_size(writer->differences, (guint)(length + blocks * BLOCK_WORDS));
    for (size_t block = 0; block < blocks; block++) {
        size_t first = block * BLOCK_WORDS;
        uint32_t words[BLOCK_WORDS] = {0};
        const uint8_t *source = (const uint8_t *)row + first * 4;
        if (first + BLOCK_WORDS <= writer->width)
            memcpy(words, source, sizeof words);
        else
            memcpy(words, source, (writer->width - first) * 4);
        uint32_t codes[BLOCK_WORDS];
        uint32_t any = 0;
        for (size_t i = 0; i < BLOCK_WORDS; i++)
            any |= codes[i] = zigzag(words[i] - writer->previous[first + i]);
        writer->flags->data[flags_before + block] = any != 0;
        if (any) {
            memcpy(writer->previous + first, words, sizeof words);
            memcpy(&g_array_index(writer->differences, uint32_t, length), codes, sizeof codes);
            length += BLOCK_WORDS;
        }
    }
    g_array_set_size(writer->differences, (guint)length);
    writer->rows++;
}

char *table_writer_save(table_writer *writer, const table_header *header, const char *folder,
                        const char *stem, peg_error *error) {
    g_autofree char *text = table_header_spell(header, writer->width, writer->rows);
    size_t text_size = strlen(text) + 1;
    size_t count = writer->differences->len;
    size_t size = text_size + writer->flags->len + 4 * count;
    g_autofree uint8_t *content = g_try_malloc(size);
    g_autofree uint8_t *packed = g_try_malloc(ZSTD_compressBound(size));
    size_t packed_size = 0;
    if (content && packed) {
        memcpy(content, text, text_size);
        if (writer->flags->len > 0)
            memcpy(content + text_size, writer->flags->data, writer->flags->len);
        uint8_t *planes = content + text_size + writer->flags->len;
        const uint32_t *codes = (const uint32_t *)(void *)writer->differences->data;
        for (size_t plane = 0; plane < 4; plane++) {
#pragma omp simd
            for (size_t i = 0; i < count; i++)
                planes[plane * count + i] = (uint8_t)(codes[i] >> 8 * plane);
        }
        packed_size =
            ZSTD_compress(packed, ZSTD_compressBound(size), content, size, COMPRESSION_LEVEL);
    }
    if (packed_size > 0 && !ZSTD_isError(packed_size))
        return blob_write(folder, stem, "zst", packed, packed_size, error);
    error_set(error, PEG_ERROR_MEMORY, "not enough memory to store %s", stem);
    return NULL;
}

char *table_save(const table_header *header, const void *rows, size_t count, size_t width,
                 const char *folder, const char *stem, peg_error *error) {
    g_auto(table_writer) writer = table_writer_begin(width);
    for (size_t i = 0; i < count; i++)
        table_writer_add(&writer, (const uint8_t *)rows + i * width * 4);
    return table_writer_save(&writer, header, folder, stem, error);
}

static bool find_parts(table_reader *reader, size_t size) {
    const char *text = (const char *)reader->content;
    size_t text_size = strlen(text) + 1;
    if (!table_header_parse(text, &reader->header, &reader->width, &reader->rows) ||
        reader->rows > PEG_MAX_FRAMES || reader->width > MAX_TABLE_WORDS)
        return false;
    size_t flag_count = reader->rows * block_count(reader->width);
    if (text_size + flag_count > size || reader->rows * reader->width > 2 * MAX_TABLE_WORDS)
        return false;
    reader->flags = reader->content + text_size;
    reader->planes = reader->flags + flag_count;
    for (size_t i = 0; i < flag_count; i++)
        reader->plane_size += reader->flags[i] ? BLOCK_WORDS : 0;
    if (text_size + flag_count + 4 * reader->plane_size != size)
        return false;
    reader->row = g_try_new0(uint32_t, reader->rows ? reader->width + BLOCK_WORDS : 1);
    return reader->row != NULL;
}

static bool table_reader_unpack(table_reader *reader, const peg_bytes *file, const char *name,
                                peg_error *error) {
    *reader = (table_reader){0};
    size_t size = ZSTD_getFrameContentSize(file->data, file->size);
    reader->content = size <= MAX_CONTENT_BYTES ? g_try_malloc(size + 1) : NULL;
    if (!reader->content || ZSTD_decompress(reader->content, size, file->data, file->size) != size)
        return blob_fail(name, "cannot be unpacked", error);
    reader->content[size] = '\0';
    return find_parts(reader, size) || blob_fail(name, "is not a table", error);
}

bool table_reader_open(table_reader *reader, const char *folder, const char *name,
                       peg_error *error) {
    *reader = (table_reader){0};
    g_auto(peg_bytes) file = {0};
    return blob_read(folder, name, &file, NULL, error) &&
           table_reader_unpack(reader, &file, name, error);
}

const void *table_reader_next(table_reader *reader) {
    size_t stride = reader->plane_size;
    for (size_t first = 0; first < reader->width; first += BLOCK_WORDS) {
        if (!*reader->flags++)
            continue;
        const uint8_t *bytes = reader->planes;
        for (size_t i = 0; i < BLOCK_WORDS; i++)
            reader->row[first + i] += unzigzag(bytes[i] | (uint32_t)bytes[stride + i] << 8 |
                                               (uint32_t)bytes[2 * stride + i] << 16 |
                                               (uint32_t)bytes[3 * stride + i] << 24);
        reader->planes += BLOCK_WORDS;
    }
    return reader->row;
}

void table_reader_clear(table_reader *reader) {
    table_header_clear(&reader->header);
    g_free(reader->content);
    g_free(reader->row);
    *reader = (table_reader){0};
}

char *table_save_snapshot(const snapshot *content, const char *folder, const char *stem,
                          peg_error *error) {
    return table_save(&(table_header){.snapshot = (snapshot *)content}, NULL, 0, 0, folder, stem,
                      error);
}

snapshot *table_read_snapshot(const char *folder, const char *name, peg_error *error) {
    g_auto(table_reader) reader = {0};
    return table_reader_open(&reader, folder, name, error)
               ? g_steal_pointer(&reader.header.snapshot)
               : NULL;
}
