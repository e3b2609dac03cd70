// Files that the user names for a command to write. Every one goes through here, so that none
// replaces a file that the command reads. Links are written through, and devices and pipes into.
// Goldens and the output folder are pegbar's own, and use common/files.h.
#ifndef COMMON_OUTPUT_H
#define COMMON_OUTPUT_H

#include "common/failure.h"

#include <stdio.h>

// Marks a file as an input, under any name that it has. `what` completes "is ...", and must last.
void output_protect(const char *path, const char *what);

// For inputs that take work to list: `list` is called once, when an output first turns out to exist
// already, and protects them. `context` must last until the last output is written.
void output_protect_later(void (*list)(const void *context), const void *context);

// What writing checks, for a command that would rather be refused before its work than after.
bool output_check(const char *path, peg_error *error);

// Whether `path` leads to a device, a pipe or standard output.
bool output_is_stream(const char *path);

// Whether a name that is to be made a folder looks like a file's, as "walk.webm" does.
bool output_looks_like_file(const char *path);

// A regular file is replaced all at once or not at all. Thread-safe.
bool output_write(const char *path, const void *data, size_t size, peg_error *error);
bool output_write_png(const char *path, const peg_image *image, peg_error *error);

// For a file written piece by piece. Close it with stream_close.
FILE *output_open(const char *path, peg_error *error);

#endif
