// Tables of options, from which the parser, --help, the man page and the completions all work.
//
// A value is used as it was given, or refused: an option cannot be given two values, a number has
// a range, and an option that would have no effect says what it needs.
#ifndef CLI_OPTION_H
#define CLI_OPTION_H

#include "common/failure.h"

#include <stddef.h>

// Each fills a field of the C type named, and leaves it as it was if the option is not given.
typedef enum option_type {
    OPTION_FLAG,    // bool
    OPTION_TEXT,    // const char *
    OPTION_TEXTS,   // char **, ending in NULL; the option may be repeated
    OPTION_INTEGER, // int
    OPTION_NUMBER,  // double
    OPTION_CHOICE,  // int: the word's place in `placeholder`, such as "native|osmesa"
} option_type;

// What the command does with the file that an option names.
typedef enum option_file { FILE_NONE, FILE_READ, FILE_WRITTEN } option_file;

// A table ends with a row that has no name.
typedef struct option {
    const char *name; // without its dashes
    option_type type;
    option_file file;
    size_t offset; // of its field
    // Completion offers folders for DIR and FOLDER, files for FILE, PATH and LIB, and lower-case
    // words as they stand. Only TEXT may be empty.
    const char *placeholder;
    const char *help;     // NULL hides the option
    double least, most;   // of a number
    const char *needs;    // other options' names, with spaces between: at least one must be given
    const char *excludes; // the same: none may be given
    bool above_least;     // `least` itself is refused
    char letter;
    bool is_shared; // its field is in the struct that all commands share
} option;

// The start of a row: {OPTION("out", OPTION_TEXT, run_arguments, out, "DIR", "Where to write")}.
#define OPTION(name_, type_, record, field, placeholder_, help_)                                   \
    .name = (name_), .type = (type_), .offset = offsetof(record, field),                           \
    .placeholder = (placeholder_), .help = (help_)

// A command line, taken apart. It owns the texts that the fields point to.
typedef struct command_line {
    GArray *options; // option
    char ***values;  // for each option, those given, or NULL; a flag that is given has none
    char **operands; // never NULL after parsing
} command_line;

// What --help prints around the options.
typedef struct usage {
    const char *name, *operands, *summary, *example;
} usage;

// Takes `options`. With --help among the arguments, it prints that and exits.
bool command_line_parse(command_line *line, GArray *options, const usage *about, char **arguments,
                        peg_error *error);

// Checks the values, and stores them in their fields.
bool command_line_store(const command_line *line, void *own, void *shared, peg_error *error);

bool command_line_has(const command_line *line, const char *name);

// The first, or NULL.
const char *command_line_value(const command_line *line, const char *name);

// The options that were given, as "--name=value", but for those named in `left_out`.
char **command_line_options(const command_line *line, const char *const *left_out);

void command_line_clear(command_line *line);

#endif
