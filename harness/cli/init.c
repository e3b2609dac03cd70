#include "cli/command.h"
#include "common/files.h"
#include "common/output.h"
#include "common/terminal.h"
#include "git/attributes.h"
#include "plan/unchecked.h"

#include <string.h>

static const char starter_top[] =
    "# What `pegbar run` checks. Paths start from this file's folder.\n"
    "goldens: goldens\n"
    "\n"
    "defaults:\n";

static const char starter_middle[] =
    "  size: 512\n"
    "  # 0 is exact. vertex: canvas pixels; channel: 1/255; pixels: how many may exceed that.\n"
    "  tolerance: {vertex: 0, channel: 0, pixels: 0}\n"
    "\n"
    "suites:\n"
    "  # Every model below this folder, with the default suite.\n"
    "  - models: [\".\"]\n";

static const char starter_end[] =
    "\n"
    "  # More cases for some of them. `pegbar inspect MODEL` shows the ids.\n"
    "  # - models: [\"**/*.model3.json\"]\n"
    "  #   cases:\n"
    "  #     - {name: smile, set: {ParamMouthForm: 1}}\n"
    "  #     - {sweep: ParamAngleX, steps: 9}\n"
    "  #     - {grid: {ParamAngleX: 3, ParamAngleY: [-30, 0, 30]}}\n"
    "  #     - {random: 64, seed: 1, check: [vertices]}\n"
    "\n"
    "# Known failures, which do not fail the run.\n"
    "# expected:\n"
    "#   - {match: \"old/*:*\", outcome: error, reason: waiting for a new export}\n";

// Editors with the YAML language server complete and check a manifest by the schema that it names.
static char *schema_line(void) {
    for (const char *const *folder = g_get_system_data_dirs(); *folder; folder++) {
        g_autofree char *schema = g_build_filename(*folder, "pegbar", "pegbar.schema.json", NULL);
        if (g_file_test(schema, G_FILE_TEST_IS_REGULAR))
            return g_strdup_printf("# yaml-language-server: $schema=%s\n", schema);
    }
    return g_strdup("");
}

// In YAML's single quotes, and from the manifest's folder.
static char *root_line(const char *folder, const char *root) {
    if (!root)
        return g_strdup("");
    g_autofree char *from = peg_path_absolute(folder);
    g_autofree char *to = peg_path_absolute(root);
    g_autofree char *way = relative_path(from, to);
    g_autoptr(GString) quoted = g_string_new(*way ? way : ".");
    g_string_replace(quoted, "'", "''", 0);
    return g_strdup_printf("  root: '%s'\n", quoted->str);
}

static char *exclude_lines(const char *folder, const common_options *common) {
    g_autoptr(run_plan) found = plan_ignoring_manifests((char *[]){(char *)folder, NULL},
                                                        &common->overrides, common->simd, NULL);
    g_autofree char *line = found ? unchecked_exclude_line(found) : NULL;
    if (!line)
        return g_strdup("    # exclude: [\"wip/**\"]\n");
    say_line(stderr, STYLE_WARNING,
             "Some models are in a format that pegbar does not read. The "
             "manifest leaves them out with: %s",
             line);
    return g_strconcat("    # Those in a format that pegbar does not read.\n    ", line, "\n",
                       NULL);
}

static bool write_starter(const char *folder, const common_options *common, const char *path,
                          peg_error *error) {
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: no such folder; name the one that holds your models", folder);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s: exists already; edit it, or remove it first",
                    path);
    g_autofree char *schema = schema_line();
    g_autofree char *root_setting = root_line(folder, common->overrides.root);
    g_autofree char *exclude = exclude_lines(folder, common);
    g_autofree char *text =
        g_strconcat(schema, starter_top, root_setting, starter_middle, exclude, starter_end, NULL);
    return git_prepare_for_goldens(folder, error) && output_write(path, text, strlen(text), error);
}

static exit_status run(const command *self, char **arguments) {
    peg_error error;
    g_auto(common_options) common = {0};
    if (!options_parse(self, arguments, NULL, &common, &error) ||
        !options_expect(self, &common, 1, &error))
        return print_failure(&error);
    const char *folder = common.operands[0];
    g_autofree char *path = g_build_filename(folder, MANIFEST_NAME, NULL);
    if (!write_starter(folder, &common, path, &error))
        return print_failure(&error);
    g_autoptr(run_plan) plan =
        plan_create((char *[]){path, NULL}, &common.overrides, common.simd, &error);
    if (!plan)
        return print_failure(&error);
    g_autofree char *word = text_shell_word(folder);
    say_line(stderr, STYLE_PLAIN, "Wrote %s, which covers %u model%s.", path, plan->models->len,
             plural(plan->models->len));
    say_line(stderr, STYLE_PLAIN, "The .gitattributes beside it puts the goldens in Git LFS.");
    say_line(stderr, STYLE_PLAIN, "Write the goldens with: pegbar run %s --update", word);
    return EXIT_OK;
}

const command init_command = {
    .usage = {"init", "FOLDER",
              "Write a starter manifest, and Git's attributes, into a folder of models",
              "pegbar init assets"},
    .groups = WITH_SIMD | WITH_ROOT,
    .run = run,
};
