#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/pose_notes.h"
#include "common/families.h"
#include "common/output.h"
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

// A texture is written texel for texel, so nothing about poses or frames applies.
static bool write_picture(const common_options *common, const char *output, peg_error *error) {
    const char *path = common->operands[0];
    g_auto(GStrv) others =
        command_line_options(&common->line, (const char *[]){"output", "root", "patch", "password",
                                                             "jobs", "simd", NULL});
    if (others[0])
        return FAIL(error, "%s: is a texture, which is written as it is; leave out %s", path,
                    others[0]);
    g_autofree char *lower = g_ascii_strdown(output, -1);
    if (!g_str_has_suffix(lower, ".png"))
        return FAIL(error, "%s: a texture is written as a PNG; name a .png", output);
    g_auto(lone_model) loaded = {0};
    g_auto(peg_image) image = {0};
    lone_model_open_game(common, &loaded);
    if (!peg_loader_read_picture(loaded.game, path, &image, NULL, error) ||
        !inputs_protect_model(&common->line, loaded.game, path, error) ||
        !output_write_png(output, &image, error))
        return false;
    say_line(stderr, STYLE_PLAIN, "Wrote %dx%d texels to %s", image.width, image.height, output);
    return true;
}

static bool render(const command *self, char **arguments, peg_error *error) {
    render_arguments given = {0};
    g_auto(common_options) common = {0};
    g_auto(lone_model) loaded = {0};
    if (!options_parse(self, arguments, &given, &common, error))
        return false;
    const char *output = given.output;
    if (!output)
        return FAIL(error, "say where to write with -o PATH; see `pegbar render --help`");
    if (g_strv_length(common.operands) == 1 && path_is_picture(common.operands[0]))
        return write_picture(&common, output, error);
    g_autoptr(case_spec) spec = posing_spec(&common.posing, error);
    if (!spec || !lone_model_load(self, &common, &loaded, error))
        return false;
    g_auto(case_frames) frames = {0};
    settings chosen = settings_default;
    // A transparent PNG cannot hold additive light.
    if (model_has_lifetime(loaded.model))
        chosen.background = BACKGROUND_GREY;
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
    .groups =
        WITH_POSING | WITH_JOBS | WITH_SIMD | WITH_RENDERER | WITH_PICTURE | WITH_ROOT | WITH_WEAR,
    .run = run,
};
