#include "cli/command.h"
#include "cli/pose_notes.h"
#include "common/output.h"
#include "common/terminal.h"
#include "export/arrays.h"

typedef struct dump_arguments {
    const char *out;
    bool hide_parts;
} dump_arguments;

static const option option_table[] = {
    {OPTION("out", OPTION_TEXT, dump_arguments, out, "FOLDER",
            "The folder for vertices.npy and the others"),
     .letter = 'o'},
    {OPTION("pose-file", OPTION_FLAG, dump_arguments, hide_parts, NULL,
            "Live2D: hide the parts that pose3.json hides in still poses too, as `render` does")},
    {0},
};

static bool dump(const command *self, char **arguments, peg_error *error) {
    dump_arguments given = {0};
    g_auto(common_options) common = {0};
    g_auto(lone_model) loaded = {0};
    if (!options_parse(self, arguments, &given, &common, error))
        return false;
    const char *out = given.out;
    if (!out)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "say where to write with --out FOLDER; see `pegbar dump --help`");
    if (output_looks_like_file(out))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: `dump` fills a folder with .npy files; name one, ending it in / if its "
                    "name has a dot",
                    out);
    g_autoptr(case_spec) spec = posing_spec(&common.posing, error);
    if (!spec || !lone_model_load(self, &common, &loaded, error))
        return false;
    g_auto(case_frames) frames = {0};
    if (!posing_check_fps(&common.posing, spec, false, error) ||
        !posing_frames(&common.posing, spec, loaded.model, !given.hide_parts, &frames, error) ||
        !arrays_write(loaded.model, &frames.poses, frames.trace, common.simd, out, error))
        return false;
    pose_notes_print_not_finite(loaded.model, &frames.poses, common.simd);
    say_line(stderr, STYLE_PLAIN, "Wrote %zu frame%s to %s", frames.poses.count,
             plural(frames.poses.count), out);
    return true;
}

static exit_status run(const command *self, char **arguments) {
    peg_error error;
    return dump(self, arguments, &error) ? EXIT_OK : print_failure(&error);
}

const command dump_command = {
    .usage = {"dump", "MODEL --out FOLDER", "Write per-vertex output as NumPy files",
              "pegbar dump Haru.model3.json --motion Idle/0 --out haru-idle"},
    .options = option_table,
    .groups = WITH_POSING | WITH_JOBS | WITH_SIMD | WITH_ROOT | WITH_WEAR,
    .run = run,
};
