#include "support/moc_writer_tables.h"

#include "support/testing.h"

#include <string.h>

typedef enum element { U8, U16, I32, F32, ID, PAD } element;
static const guint element_bytes[] = {
    [U8] = 1, [U16] = 2, [I32] = 4, [F32] = 4, [ID] = 64, [PAD] = 8};

static const struct {
    element type;
    moc_table_name table;
} layout[MOC_SLOT_COUNT] = {
#define MOC_COLUMN(name, type, table) [MOC_SLOT_##name] = {type, MOC_TABLE_##table},
#include "support/moc_writer_columns.inc"
#undef MOC_COLUMN
};

enum { FIRST_COLUMN = MOC_SLOT_CANVAS + 1, HEADER_BYTES = 64, ALIGNMENT = 64 };

typedef struct version_layout {
    int slots, counts;
    guint counts_offset, counts_bytes;
} version_layout;

static version_layout layout_of(int version) {
    static const version_layout versions[] = {{101, 23, 1984, 128}, {102, 23, 1984, 128},
                                              {102, 23, 1984, 128}, {137, 32, 1984, 128},
                                              {152, 35, 1984, 256}, {167, 38, 5824, 256}};
    return versions[CLAMP(version, 1, 6) - 1];
}

moc_tables *moc_tables_new(int version) {
    moc_tables *tables = g_new0(moc_tables, 1);
    tables->version = version;
    for (int slot = FIRST_COLUMN; slot < MOC_SLOT_COUNT; slot++)
        tables->columns[slot] = g_array_new(FALSE, TRUE, element_bytes[layout[slot].type]);
    return tables;
}

void moc_tables_free(moc_tables *tables) {
    if (!tables)
        return;
    for (int slot = FIRST_COLUMN; slot < MOC_SLOT_COUNT; slot++)
        g_array_unref(tables->columns[slot]);
    g_free(tables);
}

static uint32_t word_at(const char *bytes, int index) {
    uint32_t word;
    memcpy(&word, bytes + 4 * index, sizeof word);
    return word;
}

moc_tables *moc_tables_load(const char *path) {
    g_autofree char *file = NULL;
    if (!g_file_get_contents(path, &file, NULL, NULL))
        return NULL;
    moc_tables *tables = moc_tables_new(file[4]);
    const char *offsets = file + HEADER_BYTES;
    const char *counts = file + word_at(offsets, MOC_SLOT_COUNTS);
    const char *canvas = file + word_at(offsets, MOC_SLOT_CANVAS);
    memcpy(&tables->canvas, canvas, 5 * sizeof(float));
    tables->canvas.y_up = canvas[5 * sizeof(float)] & 1;
    for (int slot = FIRST_COLUMN; slot < layout_of(tables->version).slots; slot++)
        g_array_append_vals(tables->columns[slot], file + word_at(offsets, slot),
                            word_at(counts, (int)layout[slot].table));
    return tables;
}

int moc_tables_rows(const moc_tables *tables, moc_table_name table) {
    guint rows = 0;
    for (int slot = FIRST_COLUMN; slot < MOC_SLOT_COUNT; slot++) {
        if (layout[slot].table == table)
            rows = MAX(rows, tables->columns[slot]->len);
    }
    return (int)rows;
}

moc_table_name moc_slot_table(moc_slot slot) {
    return layout[slot].table;
}

double moc_tables_get(const moc_tables *tables, moc_slot slot, int row) {
    const GArray *column = tables->columns[slot];
    g_assert(row >= 0 && (guint)row < column->len && layout[slot].type < ID);
    switch (layout[slot].type) {
    case U8:
        return g_array_index(column, uint8_t, row);
    case U16:
        return g_array_index(column, uint16_t, row);
    case I32:
        return g_array_index(column, int32_t, row);
    default:
        return g_array_index(column, float, row);
    }
}

static void *cell(moc_tables *tables, moc_slot slot, int row) {
    GArray *column = tables->columns[slot];
    if ((guint)row >= column->len)
        g_array_set_size(column, (guint)row + 1);
    return column->data + (size_t)row * element_bytes[layout[slot].type];
}

void moc_tables_set(moc_tables *tables, moc_slot slot, int row, double value) {
    g_assert(row >= 0 && layout[slot].type < ID);
    void *place = cell(tables, slot, row);
    switch (layout[slot].type) {
    case U8:
        *(uint8_t *)place = (uint8_t)value;
        break;
    case U16:
        *(uint16_t *)place = (uint16_t)value;
        break;
    case I32:
        *(int32_t *)place = (int32_t)value;
        break;
    default:
        *(float *)place = (float)value;
    }
}

const char *moc_tables_get_id(const moc_tables *tables, moc_slot slot, int row) {
    return tables->columns[slot]->data + (size_t)row * element_bytes[ID];
}

void moc_tables_set_id(moc_tables *tables, moc_slot slot, int row, const char *id) {
    // A longer id is left without its NUL, as a test may want.
    memcpy(memset(cell(tables, slot, row), 0, element_bytes[ID]), id,
           strnlen(id, element_bytes[ID]));
}

int moc_tables_find(const moc_tables *tables, moc_slot slot, const char *id) {
    for (int row = 0; id && (guint)row < tables->columns[slot]->len; row++) {
        if (strncmp(moc_tables_get_id(tables, slot, row), id, element_bytes[ID]) == 0)
            return row;
    }
    return -1;
}

static void pad_to(GByteArray *file, guint size) {
    guint old_size = file->len;
    g_byte_array_set_size(file, size);
    memset(file->data + old_size, 0, size - old_size);
}

static void align(GByteArray *file) {
    pad_to(file, (file->len + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
}

static void store(uint8_t *to, const void *from, size_t count, size_t size, bool reverse) {
    const uint8_t *bytes = from;
    for (size_t i = 0; i < count * size; i += size) {
        for (size_t b = 0; b < size; b++)
            to[i + b] = bytes[i + (reverse ? size - 1 - b : b)];
    }
}

GByteArray *moc_tables_encode(const moc_tables *tables) {
    version_layout version = layout_of(tables->version);
    bool reverse = tables->big_endian;
    uint32_t offsets[MOC_SLOT_COUNT] = {version.counts_offset,
                                        version.counts_offset + version.counts_bytes};
    uint32_t counts[MOC_TABLE_COUNT];
    for (int table = 0; table < MOC_TABLE_COUNT; table++)
        counts[table] = (uint32_t)moc_tables_rows(tables, (moc_table_name)table);

    GByteArray *file = g_byte_array_new();
    const uint8_t header[] = {'M', 'O', 'C', '3', (uint8_t)tables->version, reverse};
    g_byte_array_append(file, header, sizeof header);
    pad_to(file, offsets[MOC_SLOT_CANVAS] + ALIGNMENT);
    store(file->data + offsets[MOC_SLOT_COUNTS], counts, (size_t)version.counts, 4, reverse);
    store(file->data + offsets[MOC_SLOT_CANVAS], &tables->canvas, 5, 4, reverse);
    file->data[offsets[MOC_SLOT_CANVAS] + 5 * sizeof(float)] = tables->canvas.y_up;

    for (int slot = FIRST_COLUMN; slot < version.slots; slot++) {
        element type = layout[slot].type;
        if (type != ID)
            align(file);
        offsets[slot] = file->len;
        pad_to(file, file->len + counts[layout[slot].table] * element_bytes[type]);
        store(file->data + offsets[slot], tables->columns[slot]->data, tables->columns[slot]->len,
              element_bytes[type], reverse && type != ID);
    }
    align(file);
    store(file->data + HEADER_BYTES, offsets, (size_t)version.slots, 4, reverse);
    return file;
}

void moc_tables_save(const moc_tables *tables, const char *path) {
    g_autoptr(GByteArray) file = moc_tables_encode(tables);
    write_bytes(path, file->data, file->len);
}
