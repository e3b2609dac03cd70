#include "cli/commands.h"

extern const command run_command, accept_command, list_command, init_command, merge_command;
extern const command diff_command, lint_command, sheet_command, render_command, dump_command;
extern const command inspect_command, profile_command, crosscheck_command, pull_command;

const command *const all_commands[] = {
    &run_command,   &accept_command,  &list_command,    &init_command,       &pull_command,
    &merge_command, &diff_command,    &lint_command,    &sheet_command,      &render_command,
    &dump_command,  &inspect_command, &profile_command, &crosscheck_command, NULL,
};
