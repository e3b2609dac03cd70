#include "cli/command.h"
#include "cli/pose_notes.h"
#include "common/terminal.h"
#include "export/film.h"

typedef struct render_arguments {
    const char *output;
} render_arguments;

static const option option_table[] = {
    {OPTION("output", OPTION_TEXT, render_arguments, output, "PATH",
            "A .png, an animated .webp, or a folder for 0000.png, 0001.png..."),
     .letter = 'o', .file = FILE_WRITTEN},
    {0},
};

static bool render(const command *self, char **arguments, peg_error *error) {
    render_arguments given = {0};
    g_auto(common_options) common = {0};
    g_auto(lone_model) loaded = {0};
    if (!options_parse(self, arguments, &given, &common, error))
        return false;
    const char *output = given.output;
    if (!output)
        return FAIL(error, "say where to write with -o PATH; see `pegbar render --help`");
    g_autoptr(case_spec) spec = posing_spec(&common.posing, error);
    if (!spec || !lone_model_load(self, &common, &loaded, error))
        return false;
    g_auto(case_frames) frames = {0};
    settings chosen = settings_default;
    settings_override(&chosen, &common.overrides);
    film reel = {.model = loaded.model,
                 .poses = &frames.poses,
                 .seconds_per_frame = 1 / (common.posing.fps > 0 ? common.posing.fps : POSING_FPS),
                 .renderer = common.renderer,
                 .simd = common.simd,
                 .jobs = common.jobs};
    if (!posing_check_fps(&common.posing, spec, film_is_movie(output), error) ||
        !posing_frames(&common.posing, spec, loaded.model, false, &frames, error) ||
        !case_shot(spec, &chosen, loaded.model, &frames.poses, &reel.shot, error) ||
        !film_write(&reel, output, error))
        return false;
    pose_notes_print_not_finite(loaded.model, &frames.poses, common.simd);
    say_line(stderr, STYLE_PLAIN, "Wrote %zu frame%s to %s", frames.poses.count,
             plural(frames.poses.count), output);
    return true;
}

static exit_status run(const command *self, char **arguments) {
    peg_error error;
    return render(self, arguments, &error) ? EXIT_WELL : trouble(&error);
}

const command render_command = {
    .usage = {"render", "MODEL -o PATH",
              "Draw a model to a PNG, a folder of them or an animated WebP",
              "pegbar render Haru.model3.json --set ParamAngleX=30 -o haru.png"},
    .options = option_table,
    .groups = WITH_POSING | WITH_JOBS | WITH_SIMD | WITH_RENDERER | WITH_PICTURE | WITH_ROOT,
    .run = run,
};
