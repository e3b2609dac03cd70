#include "cli/command.h"
#include "export/contents.h"

static exit_status run(const command *self, char **arguments) {
    peg_error error;
    g_auto(common_options) common = {0};
    g_auto(lone_model) loaded = {0};
    if (!options_parse(self, arguments, NULL, &common, &error) ||
        !lone_model_load(self, &common, &loaded, &error))
        return trouble(&error);
    return contents_print(loaded.model, common.json, &error) ? EXIT_WELL : trouble(&error);
}

const command inspect_command = {
    .usage = {"inspect", "MODEL", "Show what is in a model",
              "pegbar inspect Haru.model3.json --json"},
    .groups = WITH_JSON | WITH_SIMD | WITH_ROOT,
    .run = run,
};
