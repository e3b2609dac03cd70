// The commands, and the options that several of them share.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "plan/plan.h"

typedef struct command {
    const char *name;
    const char *operands;
    const char *summary;
    const char *example;
    // `arguments` starts with the command's name.
    exit_status (*run)(const struct command *self, char **arguments);
} command;

extern const command run_command, accept_command, list_command, init_command, merge_command;
extern const command sheet_command, render_command, dump_command, inspect_command;
extern const command profile_command, crosscheck_command;
extern const command diff_command, lint_command;

typedef enum option_group {
    WITH_JSON = 1,
    WITH_JOBS = 2,
    WITH_SIMD = 4,
    WITH_RENDERER = 8,
    WITH_PICTURE = 16, // --size, --background, --fit
    WITH_ROOT = 32,    // --root, --password
} option_group;

typedef struct common_options {
    char **operands; // never NULL
    bool json;
    int jobs; // at least 1
    peg_simd simd;
    peg_renderer_kind renderer;
    settings overrides;
    GPtrArray *kept; // what the options point to
} common_options;

// Parses the groups asked for, the command's own `entries`, which may be NULL, and the operands.
// Declare text options as G_OPTION_ARG_FILENAME, which takes any bytes in any locale.
bool options_parse(const command *self, char **arguments, unsigned groups,
                   const GOptionEntry *entries, common_options *options, peg_error *error);
void common_options_clear(common_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(common_options, common_options_clear)

// An error that shows the command's usage, unless there are exactly so many operands.
bool options_expect(const command *self, const common_options *options, size_t count,
                    peg_error *error);

// The plan of the operands, which has at least one model.
plan *options_plan(const common_options *options, peg_error *error);

// The one model that a command names, with the loader that it needs.
typedef struct lone_model {
    peg_loader *loader;
    peg_model *model;
    char *path;
} lone_model;

// The operand may also be a folder with one model in it.
bool lone_model_load(const command *self, const common_options *options, lone_model *loaded,
                     peg_error *error);
void lone_model_clear(lone_model *loaded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lone_model, lone_model_clear)

// Fails if `output` is a file of the model, as its texture may well be.
bool check_is_no_input(const char *output, peg_loader *loader, const char *model_path,
                       peg_error *error);

#endif
