// A compressed blob: a JSON header and rows of 32-bit words, each stored as its difference from
// the row before. Vertices, poses and traces are tables; see docs/formats/goldens.md.
#ifndef STORE_TABLE_H
#define STORE_TABLE_H

#include "store/table_header.h"

// Writing or reading a table takes at most so many times the memory of its rows.
enum { TABLE_COPIES = 3 };

typedef struct table_writer {
    size_t width, rows;
    uint32_t *previous;
    GByteArray *flags;
    GArray *differences;
} table_writer;

table_writer table_writer_begin(size_t width);
void table_writer_add(table_writer *writer, const void *row);
void table_writer_clear(table_writer *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(table_writer, table_writer_clear)

// Returns the blob's name.
char *table_writer_save(table_writer *writer, const table_header *header, const char *folder,
                        const char *stem, peg_error *error);

// The same for rows that lie together; there may be none.
char *table_save(const table_header *header, const void *rows, size_t count, size_t width,
                 const char *folder, const char *stem, peg_error *error);

typedef struct table_reader {
    table_header header;
    size_t width, rows;
    uint8_t *content;
    uint32_t *row;
    const uint8_t *flags, *planes;
    size_t plane_size;
} table_reader;

// `name` is for messages.
bool table_reader_open(table_reader *reader, const char *folder, const char *name,
                       peg_error *error);

// Call it at most `rows` times. The row is the reader's, until the next call.
const void *table_reader_next(table_reader *reader);
void table_reader_clear(table_reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(table_reader, table_reader_clear)

// A snapshot is a table with no rows.
char *table_save_snapshot(const snapshot *content, const char *folder, const char *stem,
                          peg_error *error);
snapshot *table_read_snapshot(const char *folder, const char *name, peg_error *error);

#endif
