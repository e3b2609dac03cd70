// Silkroad's .ddj textures: a 20-byte header, then a DDS file. Only the top level is read.
#include "image/ddj.h"

#include "base/reader.h"
#include "image/codec.h"

#include <string.h>

enum { AT_DDS = 20, AT_HEIGHT = 32, AT_LEVELS = 48, AT_FORMAT = 100, DDJ_HEADER_SIZE = 148 };
enum { HAS_ALPHA = 0x1, HAS_FOURCC = 0x4, HAS_PALETTE = 0x20, HAS_MASKS = 0x40 };
enum { BLOCK_SIDE = 4, BLOCK_TEXELS = 16, PALETTE_BYTES = 256 * 4 };

typedef enum pixel_layout { DXT1, DXT3, DXT5, PALETTED, MASKED } pixel_layout;

typedef struct ddj_header {
    size_t width, height;
    pixel_layout layout;
    size_t pixel_bytes;
    uint32_t masks[4];
} ddj_header;

static bool recognises(const peg_bytes *file) {
    return file->size >= 7 && memcmp(file->data, "JMXVDDJ", 7) == 0;
}

static void read_layout(reader *in, ddj_header *header) {
    reader_seek(in, AT_FORMAT);
    uint32_t flags = reader_u32(in);
    char fourcc[5] = "";
    reader_copy(in, fourcc, 4);
    uint32_t bits = reader_u32(in);
    reader_copy(in, header->masks, sizeof header->masks);
    if (!(flags & HAS_ALPHA))
        header->masks[3] = 0;
    header->pixel_bytes = bits / 8;

    bool compressed = flags & HAS_FOURCC;
    if (compressed && g_str_equal(fourcc, "DXT1"))
        header->layout = DXT1;
    else if (compressed && (g_str_equal(fourcc, "DXT2") || g_str_equal(fourcc, "DXT3")))
        header->layout = DXT3;
    else if (compressed && g_str_equal(fourcc, "DXT5"))
        header->layout = DXT5;
    else if (!compressed && flags & HAS_PALETTE)
        header->layout = PALETTED;
    else if (!compressed && flags & HAS_MASKS && (bits == 16 || bits == 24 || bits == 32))
        header->layout = MASKED;
    else
        reader_fail(in, PEG_ERROR_UNSUPPORTED, AT_FORMAT,
                    "pegbar does not read this pixel format (flags 0x%X, %u bits); save it as "
                    "DXT1, DXT3, DXT5 or A8R8G8B8",
                    flags, bits);
}

static bool read_header(reader *in, ddj_header *header) {
    *header = (ddj_header){0};
    const uint8_t *bytes = reader_take(in, DDJ_HEADER_SIZE);
    if (bytes && memcmp(bytes + AT_DDS, "DDS ", 4) != 0)
        reader_fail(in, PEG_ERROR_FORMAT, AT_DDS, "expected \"DDS \"; export the texture again");
    reader_seek(in, AT_HEIGHT);
    header->height = reader_u32(in);
    header->width = reader_u32(in);
    bool empty = header->width == 0 || header->height == 0;
    if (empty || MAX(header->width, header->height) > PEG_MAX_TEXTURE_SIDE)
        reader_fail(in, empty ? PEG_ERROR_FORMAT : PEG_ERROR_LIMIT, AT_HEIGHT,
                    "%zux%zu is outside the limit of 1 to %d a side", header->width, header->height,
                    PEG_MAX_TEXTURE_SIDE);
    read_layout(in, header);
    reader_seek(in, DDJ_HEADER_SIZE);
    return !in->failed;
}

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

// A field of a pixel, brought to 8 bits by repeating its own.
static uint8_t widen(uint32_t pixel, uint32_t mask, uint8_t absent) {
    if (mask == 0)
        return absent;
    int top = __builtin_clz(mask);
    int bits = 32 - top - __builtin_ctz(mask);
    uint32_t value = (pixel & mask) << top;
    for (; bits < 8; bits *= 2)
        value |= value >> bits;
    return (uint8_t)(value >> 24);
}

static void unpack(uint32_t pixel, const uint32_t masks[4], uint8_t *rgba) {
    for (size_t channel = 0; channel < 4; channel++)
        rgba[channel] = widen(pixel, masks[channel], channel == 3 ? 255 : 0);
}

static void decode_colours(const uint8_t *block, bool may_cut_out, uint8_t texels[][4]) {
    static const uint32_t r5g6b5[4] = {0xF800, 0x7E0, 0x1F, 0};
    uint32_t first = (uint32_t)little_endian(block, 2);
    uint32_t second = (uint32_t)little_endian(block + 2, 2);
    bool cuts_out = may_cut_out && first <= second;
    uint8_t colours[4][4];
    unpack(first, r5g6b5, colours[0]);
    unpack(second, r5g6b5, colours[1]);
    for (size_t channel = 0; channel < 4; channel++) {
        int a = colours[0][channel], b = colours[1][channel];
        colours[2][channel] = (uint8_t)(cuts_out ? (a + b) / 2 : (2 * a + b) / 3);
        colours[3][channel] = (uint8_t)(cuts_out ? 0 : (a + 2 * b) / 3);
    }
    uint64_t selectors = little_endian(block + 4, 4);
    for (size_t i = 0; i < BLOCK_TEXELS; i++)
        memcpy(texels[i], colours[selectors >> 2 * i & 3], 4);
}

static uint8_t dxt5_alpha(int first, int second, int selector) {
    if (selector < 2)
        return (uint8_t)(selector == 0 ? first : second);
    if (first > second)
        return (uint8_t)(((8 - selector) * first + (selector - 1) * second) / 7);
    if (selector <= 5)
        return (uint8_t)(((6 - selector) * first + (selector - 1) * second) / 5);
    return selector == 6 ? 0 : 255;
}

static void decode_block(const uint8_t *block, pixel_layout layout, uint8_t texels[][4]) {
    decode_colours(layout == DXT1 ? block : block + 8, layout == DXT1, texels);
    uint64_t alphas = little_endian(block, 8);
    for (size_t i = 0; layout != DXT1 && i < BLOCK_TEXELS; i++)
        texels[i][3] = layout == DXT3
                           ? (uint8_t)((alphas >> 4 * i & 15) * 17)
                           : dxt5_alpha(block[0], block[1], (int)(alphas >> (16 + 3 * i) & 7));
}

static size_t block_bytes(pixel_layout layout) {
    return layout == DXT1 ? 8 : 16;
}

static void decode_blocks(const ddj_header *header, const uint8_t *data, image_sink *sink) {
    for (size_t top = 0; top < header->height; top += BLOCK_SIDE) {
        for (size_t left = 0; left < header->width; left += BLOCK_SIDE) {
            uint8_t texels[BLOCK_TEXELS][4];
            decode_block(data, header->layout, texels);
            data += block_bytes(header->layout);
            for (size_t row = 0; row < MIN(BLOCK_SIDE, header->height - top); row++)
                memcpy(sink->pixels + (top + row) * sink->stride + left * 4,
                       texels + row * BLOCK_SIDE, MIN(BLOCK_SIDE, header->width - left) * 4);
        }
    }
}

static void decode_pixels(const ddj_header *header, const uint8_t *data, image_sink *sink) {
    static const uint32_t a8r8g8b8[4] = {0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    bool paletted = header->layout == PALETTED;
    size_t size = paletted ? 4 : header->pixel_bytes;
    for (size_t row = 0, i = 0; row < header->height; row++) {
        for (size_t column = 0; column < header->width; column++, i++) {
            const uint8_t *stored = data + size * (paletted ? data[PALETTE_BYTES + i] : i);
            unpack((uint32_t)little_endian(stored, size), paletted ? a8r8g8b8 : header->masks,
                   sink->pixels + row * sink->stride + 4 * column);
        }
    }
}

static size_t top_level_bytes(const ddj_header *header) {
    if (header->layout == PALETTED)
        return PALETTE_BYTES + header->width * header->height;
    if (header->layout == MASKED)
        return header->width * header->height * header->pixel_bytes;
    return (header->width + BLOCK_SIDE - 1) / BLOCK_SIDE *
           ((header->height + BLOCK_SIDE - 1) / BLOCK_SIDE) * block_bytes(header->layout);
}

static reader start_reading(const peg_bytes *file, const char *name, peg_error *error) {
    return (reader){
        .data = file->data, .size = file->size, .path = name, .section = "header", .error = error};
}

static bool measure(const peg_bytes *file, const char *name, int *width, int *height,
                    peg_error *error) {
    reader in = start_reading(file, name, error);
    ddj_header header;
    if (!read_header(&in, &header))
        return false;
    *width = (int)header.width;
    *height = (int)header.height;
    return true;
}

static bool decode(const peg_bytes *file, const char *name, image_sink *sink, peg_error *error) {
    reader in = start_reading(file, name, error);
    ddj_header header;
    if (!read_header(&in, &header))
        return false;
    in.section = "pixels";
    const uint8_t *data = reader_take(&in, top_level_bytes(&header));
    if (!data)
        return false;
    if (header.layout == PALETTED || header.layout == MASKED)
        decode_pixels(&header, data, sink);
    else
        decode_blocks(&header, data, sink);
    image_sink_take_rows(sink, (int)header.height);
    return true;
}

// Direct3D's name: each channel with its bits, from the highest, and X for bits that none has.
static void name_masks(const ddj_header *header, char *name, size_t size) {
    for (int bit = (int)header->pixel_bytes * 8 - 1; bit >= 0;) {
        int bits = 0;
        int channel = -1;
        for (; bit >= 0; bit--, bits++) {
            int own = 0;
            while (own < 4 && !(header->masks[own] >> bit & 1))
                own++;
            if (bits > 0 && own != channel)
                break;
            channel = own;
        }
        size_t used = strlen(name);
        g_snprintf(name + used, size - used, "%c%d", "RGBAX"[channel], bits);
    }
}

bool ddj_read_facts(const peg_bytes *head, uint64_t file_size, const char *name, ddj_facts *facts,
                    peg_error *error) {
    reader in = start_reading(head, name, error);
    ddj_header header;
    if (!recognises(head))
        reader_fail(&in, PEG_ERROR_FORMAT, 0, "is not a DDJ texture; export it again");
    if (!read_header(&in, &header))
        return false;
    *facts = (ddj_facts){.level_count = MAX((uint32_t)little_endian(head->data + AT_LEVELS, 4), 1),
                         .top_level_end = DDJ_HEADER_SIZE + top_level_bytes(&header)};
    if (header.layout == MASKED)
        name_masks(&header, facts->encoding, sizeof facts->encoding);
    else
        memcpy(facts->encoding,
               header.layout == PALETTED ? "P8\0" : (const char *)head->data + AT_FORMAT + 4, 4);
    in.section = "pixels";
    if (facts->top_level_end > file_size)
        reader_fail(&in, PEG_ERROR_FORMAT, (size_t)file_size,
                    "the file is cut off, %zu bytes short; export or copy it again",
                    facts->top_level_end - (size_t)file_size);
    return !in.failed;
}

const image_codec ddj_codec = {recognises, measure, decode};
