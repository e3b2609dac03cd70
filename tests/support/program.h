// Running the real program, and reading what it wrote.
#ifndef SUPPORT_PROGRAM_H
#define SUPPORT_PROGRAM_H

#include "support/testing.h"

#include "common/js.h"

#define PEGBAR_PROGRAM BINARY_DIR "/pegbar"
// Quoted for the shell. tests/stand_in/cubism_core.c tells how to make it misbehave.
#define STAND_IN_CORE "'" BINARY_DIR "/tests/libstand_in_cubism_core.so'"

// What is returned here lives until the program ends.
typedef struct program_result {
    int status; // 128 and the signal, if it was killed
    const char *out, *err;
} program_result;

// Runs a command line with /bin/sh in `folder`, with the built `pegbar` first on the PATH.
program_result shell(const char *folder, const char *format, ...) G_GNUC_PRINTF(2, 3);

// The same, failing the test with the command's output unless it ends with `status`.
program_result expect(int status, const char *folder, const char *format, ...) G_GNUC_PRINTF(3, 4);

const char *read_text(const char *path);
json_object *parse_json(const char *text);

// The rows of an output folder, as an array.
json_object *read_rows(const char *out);

// The one row of this case whose key holds `model`. Fails the test if there is not exactly one.
json_object *find_row(const json_object *rows, const char *model, const char *case_name);

// The names of the cases with this outcome, in order, with spaces between.
const char *cases_with(const json_object *rows, const char *outcome);

// A digest of the names and bytes of all files in a tree.
const char *tree_digest(const char *folder);

// A scratch folder with a copy of the sample puppet in lib/puppet.
const char *puppet_project(void);

// A scratch folder with small models lib/m0, lib/m1... and a manifest that draws them small.
const char *library_project(size_t count);

// From the default output folder of a project.
json_object *last_rows(const char *project);
json_object *last_summary(const char *project);
size_t last_count(const char *project, const char *outcome);

// Replaces the first `before` in a text file, which must have one.
void edit_text(const char *path, const char *before, const char *after);

#endif
