// Reading the rows or the journal of an output folder, a line at a time.
#ifndef RESULT_READER_H
#define RESULT_READER_H

#include "result/folder.h"

typedef struct result_reader {
    FILE *stream;
    char *path, *text; // `text` is the line that was read last
    size_t capacity, number;
    uint64_t digest; // of the lines so far
    result_row *row;
    journal_entry *entry;
    peg_error *error;
    bool failed;
} result_reader;

// `name` is RESULTS_ROWS or RESULTS_JOURNAL. Check `failed` at the end: `error` then says why.
result_reader result_reader_open(const char *folder, const char *name, peg_error *error);

// The next one, which lasts until the next call, or NULL. A last line that was cut off is left out:
// its writer was killed.
result_row *result_reader_next_row(result_reader *reader);
journal_entry *result_reader_next_entry(result_reader *reader);

// The same, but only its model, case and scope are sure to be there. That costs far less.
result_row *result_reader_next_head(result_reader *reader);

// Replaces the content of `rows` with all those of the next model. False at the end.
bool result_reader_next_model(result_reader *reader, GPtrArray *rows);

// Once all of the sorted rows have been read.
run_id result_reader_run_id(const result_reader *reader);

// Starts again, in the same file even if another has taken its name since.
void result_reader_rewind(result_reader *reader);

void result_reader_clear(result_reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(result_reader, result_reader_clear)

#endif
