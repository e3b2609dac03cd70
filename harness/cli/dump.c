#include "cli/posing.h"
#include "common/terminal.h"
#include "export/arrays.h"

static bool dump(const command *self, char **arguments, peg_error *error) {
    g_autofree char *out = NULL;
    gboolean hide_parts = FALSE;
    g_auto(posing_options) posing = {0};
    g_autofree GOptionEntry *entries = posing_entries(
        &posing,
        (GOptionEntry[]){
            {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out,
             "The folder for vertices.npy and the others", "FOLDER"},
            {"pose-file", 0, 0, G_OPTION_ARG_NONE, &hide_parts,
             "Live2D: hide the parts that pose3.json hides in still poses too, as `render` does",
             NULL},
            {0}});
    g_auto(common_options) common = {0};
    g_auto(lone_model) loaded = {0};
    if (!options_parse(self, arguments, WITH_JOBS | WITH_SIMD | WITH_ROOT, entries, &common, error))
        return false;
    if (!out)
        return FAIL(error, "say where to write with --out FOLDER; see `pegbar dump --help`");
    g_autoptr(case_spec) spec = posing_spec(&posing, error);
    if (!spec || !lone_model_load(self, &common, &loaded, error))
        return false;
    g_auto(case_frames) frames = {0};
    if (!posing_frames(&posing, spec, loaded.model, !hide_parts, &frames, error) ||
        !arrays_write(loaded.model, &frames.poses, frames.trace, common.simd, out, error))
        return false;
    say_line(stderr, STYLE_PLAIN, "Wrote %zu frame%s to %s", frames.poses.count,
             plural(frames.poses.count), out);
    return true;
}

static exit_status run(const command *self, char **arguments) {
    peg_error error;
    return dump(self, arguments, &error) ? EXIT_WELL : trouble(&error);
}

const command dump_command = {"dump", "MODEL --out FOLDER",
                              "Write per-vertex output as NumPy files",
                              "pegbar dump Haru.model3.json --motion Idle/0 --out haru-idle", run};
