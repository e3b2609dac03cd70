// What a command reads, which none of its outputs may replace.
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "cli/option.h"
#include "plan/plan.h"

// Protects the files that options name for reading. Fails if one of those, or one file twice, is
// named for writing.
bool inputs_protect_options(const command_line *line, peg_error *error);

// Protect the manifest, the models' files and their goldens, or one model's files, and then check
// the files that options name for writing. What they are given must outlast the writing.
bool inputs_protect_plan(const command_line *line, const run_plan *plan, peg_error *error);
bool inputs_protect_model(const command_line *line, peg_loader *loader, const char *path,
                          peg_error *error);

#endif
