// The commands, and the options that several of them share.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/option.h"
#include "cli/posing.h"
#include "plan/plan.h"

typedef struct command {
    usage usage;
    const option *options; // its own, or NULL
    unsigned groups;       // option_groups
    // `arguments` starts with the command's name.
    exit_status (*run)(const struct command *self, char **arguments);
} command;

typedef enum option_group {
    WITH_JSON = 1,
    WITH_JOBS = 2,
    WITH_SIMD = 4,
    WITH_RENDERER = 8,
    WITH_PICTURE = 16, // --size, --background, --fit, --focus
    WITH_ROOT = 32,    // --root, --patch, --password
    WITH_POSING = 64,
    WITH_WEAR = 128,
    WITH_FAIL_ON = 256,
} option_group;

typedef struct common_options {
    char **operands; // never NULL
    bool json;
    int jobs; // at least 1
    peg_simd simd;
    peg_renderer_kind renderer;
    settings overrides;
    posing_options posing;
    command_line line;
} common_options;

// The command's own options, then those of its groups.
GArray *command_options(const command *self);

// `own` is the struct that the command's table describes, holding the defaults. Its texts last as
// long as `options`.
bool options_parse(const command *self, char **arguments, void *own, common_options *options,
                   peg_error *error);
void common_options_clear(common_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(common_options, common_options_clear)

// The output folder that a command line names, for one that could not be parsed.
const char *options_guess_out(char **arguments);

// An error that shows the command's usage, unless there are exactly so many operands.
bool options_expect(const command *self, const common_options *options, size_t count,
                    peg_error *error);

// The plan of the operands, which has at least one model.
run_plan *options_plan(const common_options *options, peg_error *error);

// For a command that has no report to hold them.
void options_print_notices(const run_plan *plan);

// The one model that a command names, with the loader that it needs.
typedef struct lone_model {
    peg_loader *game;   // of the root and its patches
    peg_loader *loader; // the same, with what the model wears
    peg_model *model;
    char *path;
} lone_model;

// Fills just `game`.
void lone_model_open_game(const common_options *options, lone_model *loaded);

// The operand may also be a folder with one model in it.
bool lone_model_load(const command *self, const common_options *options, lone_model *loaded,
                     peg_error *error);
void lone_model_clear(lone_model *loaded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lone_model, lone_model_clear)

#endif
