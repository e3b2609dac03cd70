#include "catalogue/catalogue.h"
#include "cli/command.h"
#include "common/output.h"
#include "export/film.h"
#include "sheet/summary.h"

#define USUAL_BACKDROP 0x50555FFF

enum { USUAL_PER_PAGE = 96, MOST_CELLS = 10000, MOST_STEPS = 300, MOST_FPS = 60 };
enum { FORMAT_UNSET = -1, FORMAT_PNG, FORMAT_WEBP };

typedef enum sheet_form { FORM_SHEET, FORM_THUMBNAILS, FORM_CATALOGUE } sheet_form;

typedef struct sheet_arguments {
    const char *output, *title, *font, *size, *background, *fit, *quality;
    char **sweeps, **grids, **cases, **focus, **set;
    bool library, thumbnails, expressions, motions, turntable, loop, idle;
    int columns, per_page, steps, format, seed;
    double fps;
} sheet_arguments;

static const option option_table[] = {
    {OPTION("output", OPTION_TEXT, sheet_arguments, output, "FILE",
            "A .png, or a .html for a catalogue; with --thumbnails, a folder"),
     .letter = 'o', .file = FILE_WRITTEN},
    {OPTION("library", OPTION_FLAG, sheet_arguments, library, NULL,
            "A cell for each model, even if there is one")},
    {OPTION("thumbnails", OPTION_FLAG, sheet_arguments, thumbnails, NULL,
            "Bare pictures of each model, in a file each"),
     .excludes = "library turntable sweep grid case"},
    {OPTION("expressions", OPTION_FLAG, sheet_arguments, expressions, NULL,
            "Show the expressions")},
    {OPTION("motions", OPTION_FLAG, sheet_arguments, motions, NULL,
            "Show motions or clips as film strips")},
    {OPTION("turntable", OPTION_FLAG, sheet_arguments, turntable, NULL,
            "Show a 3D model from all sides")},
    {OPTION("sweep", OPTION_TEXTS, sheet_arguments, sweeps, "GLOB",
            "Show a parameter's range; may be repeated")},
    {OPTION("grid", OPTION_TEXTS, sheet_arguments, grids, "ACROSS,UP",
            "Show one parameter against another")},
    {OPTION("case", OPTION_TEXTS, sheet_arguments, cases, "GLOB",
            "Show the cases that match; may be repeated")},
    {OPTION("steps", OPTION_INTEGER, sheet_arguments, steps, "N",
            "Cells in a strip, or along a grid's axis"),
     .least = 1, .most = MOST_STEPS, .excludes = "library thumbnails"},
    {OPTION("size", OPTION_TEXT, sheet_arguments, size, "N|WxH", "Size of a cell (about 240)")},
    {OPTION("columns", OPTION_INTEGER, sheet_arguments, columns, "N", "Cells in a row"), .least = 1,
     .most = MOST_CELLS, .excludes = "thumbnails"},
    {OPTION("per-page", OPTION_INTEGER, sheet_arguments, per_page, "N",
            "Most cells on a page (96)"),
     .least = 1, .most = MOST_CELLS, .excludes = "thumbnails"},
    {OPTION("background", OPTION_TEXT, sheet_arguments, background, "transparent|#RRGGBB",
            "The cells' backdrop")},
    {OPTION("fit", OPTION_TEXT, sheet_arguments, fit, FIT_WORDS, "What a cell holds (content)")},
    {OPTION("focus", OPTION_TEXTS, sheet_arguments, focus, "GLOB",
            "Frame these parts, drawables or bones; may be repeated"),
     .excludes = "fit"},
    {OPTION("set", OPTION_TEXTS, sheet_arguments, set, "ID=VALUE",
            "Set a parameter in every picture; may be repeated"),
     .excludes = "case"},
    {OPTION("format", OPTION_CHOICE, sheet_arguments, format, "png|webp",
            "Of thumbnails; a WebP plays its motion (png)"),
     .needs = "thumbnails"},
    {OPTION("idle", OPTION_FLAG, sheet_arguments, idle, NULL,
            "Thumbnails that loop, blink and breathe"),
     .needs = "thumbnails"},
    {OPTION("loop", OPTION_FLAG, sheet_arguments, loop, NULL,
            "Thumbnails whose last frame leads into the first"),
     .needs = "thumbnails"},
    {OPTION("quality", OPTION_TEXT, sheet_arguments, quality, "N|lossless",
            "Of WebP files, from 0 to 100 (80)")},
    {OPTION("fps", OPTION_NUMBER, sheet_arguments, fps, "N",
            "Frames a second in WebP files (30; in a catalogue, 20)"),
     .least = 1, .most = MOST_FPS},
    {OPTION("seed", OPTION_INTEGER, sheet_arguments, seed, "N", "Chooses when the eyes blink (0)"),
     .most = G_MAXINT},
    {OPTION("title", OPTION_TEXT, sheet_arguments, title, "TEXT", "The title of each page"),
     .excludes = "thumbnails"},
    {OPTION("font", OPTION_TEXT, sheet_arguments, font, "FAMILY", "The typeface of all text"),
     .excludes = "thumbnails"},
    {0},
};

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

static bool choose_form(const sheet_arguments *given, sheet_form *form, peg_error *error) {
    if (!given->output)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "say where to write with -o FILE; see `pegbar sheet --help`");
    *form = given->thumbnails                       ? FORM_THUMBNAILS
            : has_extension(given->output, ".html") ? FORM_CATALOGUE
                                                    : FORM_SHEET;
    if (*form == FORM_THUMBNAILS && output_looks_like_file(given->output))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: --thumbnails writes a file for each model; name a folder", given->output);
    return *form != FORM_SHEET || has_extension(given->output, ".png") ||
           FAIL(error, PEG_ERROR_ARGUMENT,
                "%s: a sheet is a PNG; name a .png, or a .html for a catalogue, or add "
                "--thumbnails to fill a folder",
                given->output);
}

// `names` has spaces between them.
static bool refuse_options(const command_line *line, const char *names, const char *why,
                           peg_error *error) {
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (size_t i = 0; each[i]; i++) {
        if (command_line_has(line, each[i]))
            return FAIL(error, PEG_ERROR_ARGUMENT, "--%s has no effect %s; leave it out", each[i],
                        why);
    }
    return true;
}

static bool check_request(const sheet_arguments *given, const command_line *line, sheet_form form,
                          const sheet_options *options, peg_error *error) {
    bool idles = form == FORM_CATALOGUE || given->idle || (given->loop && !given->motions);
    bool plays = idles || (given->motions && options->as_webp);
    if ((form == FORM_CATALOGUE &&
         !refuse_options(line,
                         "library expressions motions turntable sweep grid case steps columns "
                         "per-page font",
                         "on a catalogue, which shows every expression and motion", error)) ||
        (!options->as_webp && !refuse_options(line, "quality idle loop",
                                              "on a PNG, which is one lossless frame", error)) ||
        (!plays && !refuse_options(line, "fps", "unless a WebP plays something", error)) ||
        (!idles && !refuse_options(line, "seed", "without --idle", error)))
        return false;
    if (given->library && sheet_topics_given(&options->topics))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "--library and the options that choose what a model sheet shows exclude "
                    "each other; use separate commands");
    for (size_t i = 0; given->grids && given->grids[i]; i++) {
        g_auto(GStrv) ids = g_strsplit(given->grids[i], ",", -1);
        if (g_strv_length(ids) != 2 || g_str_equal(ids[0], ids[1]))
            return FAIL(error, PEG_ERROR_ARGUMENT,
                        "--grid takes two parameters, such as ParamAngleX,ParamAngleY, not \"%s\"",
                        given->grids[i]);
    }
    return true;
}

static bool interpret(const sheet_arguments *given, const common_options *common, sheet_form form,
                      const case_spec *set, sheet_options *options, peg_error *error) {
    settings cell = {.background = given->thumbnails ? BACKGROUND_TRANSPARENT : USUAL_BACKDROP,
                     .fit = FIT_CONTENT};
    if ((given->size && !settings_parse_size(given->size, &cell, error)) ||
        (given->background && !settings_parse_background(given->background, &cell, error)) ||
        (given->fit && !settings_parse_fit(given->fit, &cell, error)))
        return false;
    if (given->focus)
        settings_set_focus(&cell, given->focus);
    bool needs_webp = form == FORM_CATALOGUE || given->idle || given->loop;
    double usual_fps = form == FORM_CATALOGUE ? CATALOGUE_FPS : POSING_FPS;
    *options = (sheet_options){
        .output = given->output,
        .title = given->title,
        .font = given->font,
        .width = cell.width,
        .height = cell.height,
        .columns = (size_t)given->columns,
        .per_page = (size_t)given->per_page,
        .backdrop = cell.background,
        .fit = (frame_fit)cell.fit,
        .focus = cell.focus,
        .has_fit = given->fit || given->focus,
        .as_webp = given->format == FORMAT_UNSET ? needs_webp : given->format == FORMAT_WEBP,
        .loop = given->loop,
        .idle = given->idle,
        .fps = given->fps > 0 ? given->fps : usual_fps,
        .seed = (uint32_t)given->seed,
        .topics = {given->expressions, given->motions, given->turntable, given->sweeps,
                   given->grids, given->cases, (size_t)given->steps, set->assignments},
        .renderer = common->renderer,
        .simd = common->simd,
        .jobs = common->jobs,
        .json = common->json};
    return film_parse_quality(given->quality, &options->quality, error) &&
           check_request(given, &common->line, form, options, error);
}

static exit_status run(const command *self, char **arguments) {
    sheet_arguments given = {.per_page = USUAL_PER_PAGE, .format = FORMAT_UNSET};
    g_auto(common_options) common = {0};
    g_autoptr(case_spec) set = NULL;
    sheet_form form = FORM_SHEET;
    sheet_options options;
    peg_error error;
    if (!options_parse(self, arguments, &given, &common, &error) ||
        !choose_form(&given, &form, &error) ||
        !(set = posing_spec(&(posing_options){.set = given.set}, &error)) ||
        !interpret(&given, &common, form, set, &options, &error))
        return print_failure(&error);
    g_autoptr(run_plan) plan = options_plan(&common, &error);
    // A renderer that cannot start is no model's fault.
    g_autoptr(peg_renderer) trial =
        plan ? peg_renderer_create(options.renderer, options.simd, &error) : NULL;
    if (!trial)
        return print_failure(&error);
    bool by_model =
        sheet_topics_given(&options.topics) || (plan->models->len == 1 && !given.library);
    sheet_tally tally = {0};
    bool finished = form == FORM_CATALOGUE ? catalogue_write(plan, &options, &tally, &error)
                    : form == FORM_THUMBNAILS
                        ? sheet_write_thumbnails(plan, &options, &tally, &error)
                    : by_model ? sheet_write_models(plan, &options, &tally, &error)
                               : sheet_write_library(plan, &options, &tally, &error);
    summary_print_end(&options, &tally);
    if (!finished)
        return print_failure(&error);
    return tally.problems > 0 ? EXIT_DIFFERS : EXIT_OK;
}

const command sheet_command = {
    .usage = {"sheet", "[TARGET...] -o FILE", "Draw a thumbnail sheet, thumbnails or a catalogue",
              "pegbar sheet Haru.model3.json --expressions -o haru.png"},
    .options = option_table,
    .groups = WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_RENDERER | WITH_ROOT | WITH_WEAR,
    .run = run,
};
