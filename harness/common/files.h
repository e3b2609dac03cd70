// Paths, and writing files. Failures to write are ERROR_OUTPUT.
#ifndef COMMON_FILES_H
#define COMMON_FILES_H

#include "common/failure.h"

#include <stdio.h>

// Words the failure from errno, and returns false.
bool fail_to_write(const char *path, peg_error *error);

bool make_folder(const char *path, peg_error *error);

// All at once or not at all. It makes the folders on the way.
bool write_file(const char *path, const void *data, size_t size, peg_error *error);

// For files written piece by piece. Closing reports any failure since opening.
FILE *stream_open(const char *path, peg_error *error);
bool stream_close(FILE *stream, const char *path, peg_error *error);

// The names in a folder, sorted; none if it cannot be read.
GPtrArray *folder_names(const char *path);

// Never follows a link.
void remove_recursively(const char *path);

// The way from one absolute path to another, "" if they are the same.
char *relative_path(const char *from, const char *to);

// From the current folder if the path lies below it, else absolute.
char *short_path(const char *path);

// Whether `path` is `folder` or lies below it, by their spelling. Everything lies below "".
bool path_within(const char *path, const char *folder);

// A short name that Linux, macOS and Windows all take. Different texts may share one.
char *safe_name(const char *text);

#endif
