#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/command.h"

// In the order in which help lists them, and ending in NULL.
extern const command *const all_commands[];

#endif
