// Reading bytes from disk, within limits.
#ifndef FILES_FILE_H
#define FILES_FILE_H

#include <glib.h>
#include <pegbar/base.h>

// Where a file's bytes lie: all of a file on disk, or a run inside an archive.
typedef struct file_span {
    const char *path;      // as users know it, such as "Data.pk2/res/x.bsr"
    const char *archive;   // the file on disk that holds it; NULL when `path` is on disk itself
    uint64_t offset, size; // within `archive`
} file_span;

// As peg_read_file.
bool file_read(const file_span *file, size_t limit, peg_bytes *bytes, peg_error *error);

// The first `count` bytes, or fewer if the file is shorter.
bool file_read_head(const file_span *file, size_t count, peg_bytes *bytes, peg_error *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(peg_bytes, peg_bytes_free)

#endif
