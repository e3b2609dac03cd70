// The parts of the man page and the completions that come from the option tables.
#ifndef HELP_HELP_H
#define HELP_HELP_H

#include "cli/commands.h"

void write_man_commands(GString *out);
void write_bash_commands(GString *out);
void write_zsh_commands(GString *out);

// What a placeholder, such as "DIR" or "transparent|#RRGGBB", lets a shell offer.
bool placeholder_takes_folder(const char *placeholder);
bool placeholder_takes_file(const char *placeholder);
char *placeholder_words(const char *placeholder); // with spaces between

// The options that help shows.
GArray *visible_options(const command *self);

#endif
