// The container: header, count table, canvas and the place of each column.
#include "live2d/moc3/checks.h"
#include "util/error.h"

#include <math.h>
#include <string.h>

enum { HEADER_BYTES = 64, CANVAS_BYTES = 21 };

static uint32_t word_at(const moc3_file *file, size_t offset) {
    uint32_t word = 0;
    memcpy(&word, file->data + offset, sizeof word);
    return file->big_endian ? GUINT32_FROM_BE(word) : GUINT32_FROM_LE(word);
}

static float float_at(const moc3_file *file, size_t offset) {
    uint32_t word = word_at(file, offset);
    float value = 0;
    memcpy(&value, &word, sizeof value);
    return value;
}

static bool check_inside(const moc3_file *file, const char *what, uint64_t offset, uint64_t bytes,
                         peg_error *error) {
    if (offset + bytes <= file->size)
        return true;
    return FAIL(error, PEG_ERROR_FORMAT,
                "%s: %s (offset %zu): needs %zu bytes, but the file ends at offset %zu; it is cut "
                "off or damaged, so copy or export it again",
                file->path, what, (size_t)offset, (size_t)bytes, file->size);
}

static bool check_magic(const moc3_file *file, peg_error *error) {
    if (file->size == 0)
        return FAIL(error, PEG_ERROR_FORMAT,
                    "%s: offset 0: the file is empty; copy or export it again", file->path);
    if (memcmp(file->data, "MOC3", MIN(file->size, 4)) == 0)
        return true;
    if (file->size >= 4 && memcmp(file->data, "moc", 3) == 0)
        return FAIL(error, PEG_ERROR_UNSUPPORTED,
                    "%s: offset 0: is a Cubism 2 model; open its project in Cubism Editor 3 or "
                    "later and export a .moc3",
                    file->path);
    if (file->size >= 4 && memcmp(file->data, "CAFF", 4) == 0)
        return FAIL(error, PEG_ERROR_UNSUPPORTED,
                    "%s: offset 0: is a Cubism Editor project; export it as a .moc3", file->path);
    return FAIL(error, PEG_ERROR_UNSUPPORTED,
                "%s: offset 0: does not begin with \"MOC3\", so it is encrypted or not a moc3 "
                "file; use the file as Cubism Editor exported it",
                file->path);
}

static bool read_header(moc3_file *file, peg_error *error) {
    if (!check_magic(file, error) || !check_inside(file, "header", 0, HEADER_BYTES, error))
        return false;
    file->version = file->data[4];
    if (file->version > MOC3_NEWEST_VERSION)
        return FAIL(error, PEG_ERROR_UNSUPPORTED,
                    "%s: header (offset 4): moc3 version %d is newer than pegbar reads (1 to %d); "
                    "export it for SDK 5.3 or earlier, or update pegbar",
                    file->path, file->version, MOC3_NEWEST_VERSION);
    if (file->version == 0)
        return FAIL(error, PEG_ERROR_FORMAT,
                    "%s: header (offset 4): there is no moc3 version 0; " MOC3_ADVICE, file->path);
    if (file->data[5] > 1)
        return FAIL(error, PEG_ERROR_FORMAT,
                    "%s: header (offset 5): the byte order is %d, not 0 or 1; " MOC3_ADVICE,
                    file->path, file->data[5]);
    file->big_endian = file->data[5];
    return check_inside(file, "offset table", HEADER_BYTES,
                        4 * moc3_slots_in_version(file->version), error);
}

static bool read_counts(moc3_file *file, peg_error *error) {
    size_t offset = word_at(file, HEADER_BYTES);
    size_t tables = moc3_tables_in_version(file->version);
    if (!check_inside(file, "count table", offset, 4 * tables, error))
        return false;
    for (size_t i = 0; i < tables; i++) {
        file->counts[i] = (int32_t)word_at(file, offset + 4 * i);
        if (file->counts[i] < 0)
            return FAIL(error, PEG_ERROR_FORMAT,
                        "%s: count table (offset %zu): the %s count is %d; " MOC3_ADVICE,
                        file->path, offset + 4 * i, moc3_table_name((moc3_table)i),
                        file->counts[i]);
    }
    if (file->counts[MOC3_MUL] != file->counts[MOC3_SCR] ||
        (int64_t)file->counts[MOC3_WARP] + file->counts[MOC3_ROT] != file->counts[MOC3_DEFORMER])
        return FAIL(error, PEG_ERROR_FORMAT,
                    "%s: count table (offset %zu): warps and rotations must add up to the "
                    "deformers, and multiply and screen colours be as many; " MOC3_ADVICE,
                    file->path, offset);
    return true;
}

static bool read_canvas(moc3_file *file, peg_error *error) {
    size_t offset = word_at(file, HEADER_BYTES + 4);
    if (!check_inside(file, "canvas", offset, CANVAS_BYTES, error))
        return false;
    static const char *const NAMES[] = {"scale", "origin x", "origin y", "width", "height"};
    float values[G_N_ELEMENTS(NAMES)];
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        values[i] = float_at(file, offset + 4 * i);
        bool is_origin = i == 1 || i == 2;
        if (!isfinite(values[i]) || (!is_origin && values[i] <= 0))
            return FAIL(error, PEG_ERROR_FORMAT,
                        "%s: canvas (offset %zu): the %s is %g; " MOC3_ADVICE, file->path,
                        offset + 4 * i, NAMES[i], values[i]);
    }
    file->canvas = (moc3_canvas){values[0], values[1], values[2],
                                 values[3], values[4], file->data[offset + 20] & 1};
    file->canvas_flags = file->data[offset + 20];
    return true;
}

static void reverse_elements(uint8_t *element, size_t count, size_t bytes) {
    for (size_t i = 0; i < count; i++, element += bytes) {
        for (size_t k = 0; k < bytes / 2; k++) {
            uint8_t first = element[k];
            element[k] = element[bytes - 1 - k];
            element[bytes - 1 - k] = first;
        }
    }
}

static bool find_columns(moc3_file *file, uint8_t *data, peg_error *error) {
    bool foreign_order = file->big_endian != (G_BYTE_ORDER == G_BIG_ENDIAN);
    for (size_t slot = MOC3_FIRST_COLUMN; slot < moc3_slots_in_version(file->version); slot++) {
        const moc3_column *column = moc3_column_at(slot);
        size_t offset = word_at(file, HEADER_BYTES + 4 * slot);
        size_t count = (size_t)file->counts[column->table];
        size_t bytes = moc3_element_bytes(column->type);
        if (!check_inside(file, column->name, offset, (uint64_t)count * bytes, error))
            return false;
        if (offset % 8 != 0)
            return FAIL(error, PEG_ERROR_FORMAT,
                        "%s: %s (offset %zu): does not start on a multiple of 8; " MOC3_ADVICE,
                        file->path, column->name, offset);
        if (column->type == COLUMN_PAD)
            continue;
        uint8_t *start = data + offset;
        memcpy((char *)file + column->field, &start, sizeof start);
        if (foreign_order && column->type != COLUMN_ID)
            reverse_elements(start, count, bytes);
    }
    return true;
}

bool moc3_parse(uint8_t *data, size_t size, const char *path, moc3_file *file, peg_error *error) {
    *file = (moc3_file){.path = path, .data = data, .size = size};
    return read_header(file, error) && read_counts(file, error) && read_canvas(file, error) &&
           find_columns(file, data, error) && moc3_check_values(file, error) &&
           moc3_check_limits(file, error) && moc3_check_structure(file, error) &&
           moc3_check_draw_order(file, error);
}
