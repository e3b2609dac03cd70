#include "cli/command.h"
#include "common/families.h"
#include "export/contents.h"

static bool inspect(const command *self, char **arguments, peg_error *error) {
    g_auto(common_options) common = {0};
    g_auto(lone_model) loaded = {0};
    if (!options_parse(self, arguments, NULL, &common, error) ||
        !options_expect(self, &common, 1, error))
        return false;
    if (!path_is_picture(common.operands[0]))
        return lone_model_load(self, &common, &loaded, error) &&
               contents_print(loaded.model, common.json, error);
    lone_model_open_game(&common, &loaded);
    return contents_print_picture(loaded.game, common.operands[0], common.json, error);
}

static exit_status run(const command *self, char **arguments) {
    peg_error error;
    return inspect(self, arguments, &error) ? EXIT_OK : print_failure(&error);
}

const command inspect_command = {
    .usage = {"inspect", "MODEL", "Show what is in a model",
              "pegbar inspect Haru.model3.json --json"},
    .groups = WITH_JSON | WITH_SIMD | WITH_ROOT | WITH_WEAR,
    .run = run,
};
