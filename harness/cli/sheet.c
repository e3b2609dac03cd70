#include "sheet/sheet.h"
#include "cli/command.h"
#include "common/output.h"
#include "sheet/summary.h"

#define USUAL_BACKDROP 0x50555FFF

enum { USUAL_PER_PAGE = 96, MOST_CELLS = 10000, MOST_STEPS = 300 };

typedef struct sheet_arguments {
    const char *output, *title, *font, *size, *background, *fit;
    char **sweeps, **grids, **cases;
    bool library, thumbnails, expressions, motions, turntable;
    int columns, per_page, steps;
} sheet_arguments;

static const option option_table[] = {
    {OPTION("output", OPTION_TEXT, sheet_arguments, output, "FILE",
            "A .png; with --thumbnails, a folder"),
     .letter = 'o', .file = FILE_WRITTEN},
    {OPTION("library", OPTION_FLAG, sheet_arguments, library, NULL,
            "A cell for each model, even if there is one")},
    {OPTION("thumbnails", OPTION_FLAG, sheet_arguments, thumbnails, NULL,
            "A bare picture for each model")},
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
    {OPTION("fit", OPTION_TEXT, sheet_arguments, fit, "content|changes|canvas",
            "What a cell holds (content)")},
    {OPTION("title", OPTION_TEXT, sheet_arguments, title, "TEXT", "The title of each page"),
     .excludes = "thumbnails"},
    {OPTION("font", OPTION_TEXT, sheet_arguments, font, "FAMILY", "The typeface of all text"),
     .excludes = "thumbnails"},
    {0},
};

static bool read_fit(const char *text, sheet_fit *fit, peg_error *error) {
    static const char *const words[] = {
        [FIT_VISIBLE] = "content", [FIT_CHANGES] = "changes", [FIT_CANVAS] = "canvas"};
    for (size_t i = 0; text && i < G_N_ELEMENTS(words); i++) {
        *fit = (sheet_fit)i;
        if (g_str_equal(text, words[i]))
            return true;
    }
    return !text || FAIL(error, "--fit takes content, changes or canvas, not \"%s\"", text);
}

static bool check_request(const sheet_arguments *given, const sheet_topics *topics,
                          peg_error *error) {
    if (!given->output)
        return FAIL(error, "say where to write with -o FILE; see `pegbar sheet --help`");
    const char *extension = strrchr(given->output, '.');
    bool is_png = extension && g_ascii_strcasecmp(extension, ".png") == 0;
    if (given->thumbnails && output_looks_like_file(given->output))
        return FAIL(error, "%s: --thumbnails writes a file for each model; name a folder",
                    given->output);
    if (!given->thumbnails && !is_png)
        return FAIL(error,
                    "%s: a sheet is a PNG; name a .png, or add --thumbnails to fill a folder",
                    given->output);
    if (given->library + given->thumbnails + sheet_topics_given(topics) > 1)
        return FAIL(error, "--library, --thumbnails and the options that choose what a model sheet "
                           "shows exclude each other; use separate commands");
    for (size_t i = 0; given->grids && given->grids[i]; i++) {
        g_auto(GStrv) ids = g_strsplit(given->grids[i], ",", -1);
        if (g_strv_length(ids) != 2 || g_str_equal(ids[0], ids[1]))
            return FAIL(error,
                        "--grid takes two parameters, such as ParamAngleX,ParamAngleY, not \"%s\"",
                        given->grids[i]);
    }
    return true;
}

static bool interpret(const sheet_arguments *given, const common_options *common,
                      sheet_options *options, peg_error *error) {
    settings cell = {.background = given->thumbnails ? BACKGROUND_TRANSPARENT : USUAL_BACKDROP};
    if ((given->size && !settings_parse_size(given->size, &cell, error)) ||
        (given->background && !settings_parse_background(given->background, &cell, error)))
        return false;
    *options =
        (sheet_options){.output = given->output,
                        .title = given->title,
                        .font = given->font,
                        .width = cell.width,
                        .height = cell.height,
                        .columns = (size_t)given->columns,
                        .per_page = (size_t)given->per_page,
                        .backdrop = cell.background,
                        .topics = {given->expressions, given->motions, given->turntable,
                                   given->sweeps, given->grids, given->cases, (size_t)given->steps},
                        .renderer = common->renderer,
                        .simd = common->simd,
                        .jobs = common->jobs,
                        .json = common->json};
    return read_fit(given->fit, &options->fit, error) &&
           check_request(given, &options->topics, error);
}

static exit_status run(const command *self, char **arguments) {
    sheet_arguments given = {.per_page = USUAL_PER_PAGE};
    g_auto(common_options) common = {0};
    sheet_options options;
    peg_error error;
    if (!options_parse(self, arguments, &given, &common, &error) ||
        !interpret(&given, &common, &options, &error))
        return trouble(&error);
    g_autoptr(plan) whole = options_plan(&common, &error);
    // A renderer that cannot start is no model's fault.
    g_autoptr(peg_renderer) trial =
        whole ? peg_renderer_create(options.renderer, options.simd, &error) : NULL;
    if (!trial)
        return trouble(&error);
    bool by_model =
        sheet_topics_given(&options.topics) || (whole->models->len == 1 && !given.library);
    sheet_tally tally = {0};
    bool finished = given.thumbnails ? sheet_write_thumbnails(whole, &options, &tally, &error)
                    : by_model       ? sheet_write_models(whole, &options, &tally, &error)
                                     : sheet_write_library(whole, &options, &tally, &error);
    summary_print_end(&options, &tally);
    if (!finished)
        return trouble(&error);
    return tally.problems > 0 ? EXIT_DIFFERS : EXIT_WELL;
}

const command sheet_command = {
    .usage = {"sheet", "[TARGET...] -o FILE", "Draw a thumbnail sheet of a library or of a model",
              "pegbar sheet Haru.model3.json --expressions --fit changes -o haru.png"},
    .options = option_table,
    .groups = WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_RENDERER | WITH_ROOT | WITH_WEAR,
    .run = run,
};
