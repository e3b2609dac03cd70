#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/pose_notes.h"
#include "common/families.h"
#include "common/output.h"
#include "common/terminal.h"
#include "export/film.h"
#include "picture/focus.h"
#include "picture/framing.h"

typedef struct render_arguments {
    const char *output, *quality;
} render_arguments;

static const option option_table[] = {
    {OPTION("output", OPTION_TEXT, render_arguments, output, "PATH",
            "A .png, an animated .webp, or a folder for 0000.png, 0001.png..."),
     .letter = 'o', .file = FILE_WRITTEN},
    {OPTION("quality", OPTION_TEXT, render_arguments, quality, "N|lossless",
            "Of a WebP, from 0 to 100 (80)")},
    {0},
};

// A texture is written texel for texel, so nothing about poses or frames applies.
static bool write_picture(const common_options *common, const char *output, peg_error *error) {
    const char *path = common->operands[0];
    g_auto(GStrv) others =
        command_line_options(&common->line, (const char *[]){"output", "root", "patch", "password",
                                                             "jobs", "simd", NULL});
    if (others[0])
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: is a texture, which is written as it is; leave out %s", path, others[0]);
    g_autofree char *lower = g_ascii_strdown(output, -1);
    if (!g_str_has_suffix(lower, ".png"))
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s: a texture is written as a PNG; name a .png",
                    output);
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

static bool aim(const common_options *common, const case_spec *spec, film *reel, peg_error *error) {
    const peg_model *model = reel->model;
    const char *path = peg_model_get_info(model)->rig_path;
    settings chosen = settings_default;
    // A transparent PNG cannot hold additive light, and without meshes there is little else.
    if (model_has_lifetime(model) || peg_model_get_info(model)->vertex_count == 0)
        chosen.background = BACKGROUND_GREY;
    settings_override(&chosen, &common->overrides);
    // A flat model's picture stays what its goldens hold, and what its official player draws.
    reel->keeps_light = peg_model_get_info(model)->dimensions == 3 &&
                        common->overrides.background == settings_unset.background;
    g_autofree char *unmatched = chosen.focus ? focus_unmatched(model, chosen.focus) : NULL;
    if (unmatched)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: --focus \"%s\" matches no part, drawable or bone that has anything to "
                    "show; `pegbar inspect` lists them",
                    path, unmatched);
    bool fell_back = false;
    drawer_decode_textures(model, common->jobs);
    if (!case_aim(spec, &chosen, model, reel->poses, &reel->shot, &fell_back, error))
        return false;
    if (fell_back)
        say_line(stderr, STYLE_WARNING, "%s: %s", common->operands[0],
                 framing_notice((frame_fit)chosen.fit));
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
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "say where to write with -o PATH; see `pegbar render --help`");
    if (g_strv_length(common.operands) == 1 && path_is_picture(common.operands[0]))
        return write_picture(&common, output, error);
    g_autoptr(case_spec) spec = posing_spec(&common.posing, error);
    if (!spec || !lone_model_load(self, &common, &loaded, error))
        return false;
    g_auto(case_frames) frames = {0};
    g_auto(model_drawer) drawer = {.kind = common.renderer, .simd = common.simd};
    film reel = {.model = loaded.model,
                 .poses = &frames.poses,
                 .seconds_per_frame = 1 / (common.posing.fps > 0 ? common.posing.fps : POSING_FPS),
                 .follows_clock = common.posing.fps == 0,
                 .is_loop = common.posing.loop,
                 .drawer = &drawer,
                 .jobs = common.jobs};
    if (given.quality && !film_is_movie(output))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "--quality has no effect on a PNG, which is lossless; name a .webp");
    if (!film_parse_quality(given.quality, &reel.quality, error) ||
        !posing_check_fps(&common.posing, spec, film_is_movie(output), error) ||
        !posing_frames(&common.posing, spec, loaded.model, false, &frames, error) ||
        !aim(&common, spec, &reel, error) || !film_write(&reel, output, error))
        return false;
    pose_notes_print_not_finite(loaded.model, &frames.poses, common.simd);
    if (common.overrides.background == settings_unset.background && !reel.keeps_light)
        pose_notes_print_lost_light(loaded.model, &frames.poses, reel.shot, &drawer);
    say_line(stderr, STYLE_PLAIN, "Wrote %zu frame%s to %s", frames.poses.count,
             plural(frames.poses.count), output);
    return true;
}

static exit_status run(const command *self, char **arguments) {
    peg_error error;
    return render(self, arguments, &error) ? EXIT_OK : print_failure(&error);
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
