#include "sheet/sheet.h"
#include "cli/command.h"
#include "sheet/receipt.h"

#define USUAL_BACKDROP 0x50555FFF

enum { USUAL_PER_PAGE = 96, MOST_CELLS = 10000, MOST_STEPS = 300, NOT_GIVEN = G_MININT };

typedef struct sheet_arguments {
    char *output, *title, *font, *size, *background, *fit;
    char **sweeps, **grids, **cases;
    gboolean library, thumbnails, expressions, motions, turntable;
    int columns, per_page, steps;
} sheet_arguments;

static void sheet_arguments_clear(sheet_arguments *given) {
    char *texts[] = {given->output, given->title,      given->font,
                     given->size,   given->background, given->fit};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(given->sweeps);
    g_strfreev(given->grids);
    g_strfreev(given->cases);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sheet_arguments, sheet_arguments_clear)

static bool parse(const command *self, char **arguments, sheet_arguments *given,
                  common_options *common, peg_error *error) {
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionArg texts = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionArg flag = G_OPTION_ARG_NONE;
    const GOptionArg number = G_OPTION_ARG_INT;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, text, &given->output, "A .png; with --thumbnails, a folder", "FILE"},
        {"library", 0, 0, flag, &given->library, "A cell for each model, even if there is one",
         NULL},
        {"thumbnails", 0, 0, flag, &given->thumbnails, "A bare picture for each model", NULL},
        {"expressions", 0, 0, flag, &given->expressions, "Show the expressions", NULL},
        {"motions", 0, 0, flag, &given->motions, "Show motions or clips as film strips", NULL},
        {"turntable", 0, 0, flag, &given->turntable, "Show a 3D model from all sides", NULL},
        {"sweep", 0, 0, texts, &given->sweeps, "Show a parameter's range; may be repeated", "GLOB"},
        {"grid", 0, 0, texts, &given->grids, "Show one parameter against another", "ACROSS,UP"},
        {"case", 0, 0, texts, &given->cases, "Show the cases that match; may be repeated", "GLOB"},
        {"steps", 0, 0, number, &given->steps, "Cells in a strip, or along a grid's axis", "N"},
        {"size", 0, 0, text, &given->size, "Size of a cell (about 240)", "N|WxH"},
        {"columns", 0, 0, number, &given->columns, "Cells in a row", "N"},
        {"per-page", 0, 0, number, &given->per_page, "Most cells on a page (96)", "N"},
        {"background", 0, 0, text, &given->background, "The cells' backdrop",
         "transparent|#RRGGBB"},
        {"fit", 0, 0, text, &given->fit, "What a cell holds (content)", "content|changes|canvas"},
        {"title", 0, 0, text, &given->title, "The title of each page", "TEXT"},
        {"font", 0, 0, text, &given->font, "The typeface of all text", "FAMILY"},
        {0}};
    return options_parse(self, arguments,
                         WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_RENDERER | WITH_ROOT, entries,
                         common, error);
}

static bool read_count(const char *option, int given, int most, size_t *count, peg_error *error) {
    if (given == NOT_GIVEN)
        return true;
    *count = (size_t)given;
    return (given >= 1 && given <= most) ||
           FAIL(error, "%s takes a number from 1 to %d, not %d", option, most, given);
}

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
    if (!given->output || !*given->output)
        return FAIL(error, "say where to write with -o FILE; see `pegbar sheet --help`");
    const char *extension = strrchr(given->output, '.');
    bool is_png = extension && g_ascii_strcasecmp(extension, ".png") == 0;
    if (given->thumbnails && is_png)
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
    *options = (sheet_options){.output = given->output,
                               .title = given->title,
                               .font = given->font,
                               .width = cell.width,
                               .height = cell.height,
                               .per_page = USUAL_PER_PAGE,
                               .backdrop = cell.background,
                               .topics = {given->expressions, given->motions, given->turntable,
                                          given->sweeps, given->grids, given->cases, 0},
                               .renderer = common->renderer,
                               .simd = common->simd,
                               .jobs = common->jobs,
                               .json = common->json};
    return read_count("--columns", given->columns, MOST_CELLS, &options->columns, error) &&
           read_count("--per-page", given->per_page, MOST_CELLS, &options->per_page, error) &&
           read_count("--steps", given->steps, MOST_STEPS, &options->topics.steps, error) &&
           read_fit(given->fit, &options->fit, error) &&
           check_request(given, &options->topics, error);
}

static exit_status run(const command *self, char **arguments) {
    g_auto(sheet_arguments)
        given = {.columns = NOT_GIVEN, .per_page = NOT_GIVEN, .steps = NOT_GIVEN};
    g_auto(common_options) common = {0};
    sheet_options options;
    peg_error error;
    if (!parse(self, arguments, &given, &common, &error) ||
        !interpret(&given, &common, &options, &error))
        return trouble(&error);
    g_autoptr(plan) whole = options_plan(&common, &error);
    // A renderer that cannot start is no model's fault.
    g_autoptr(peg_renderer) trial =
        whole ? peg_renderer_create(options.renderer, options.simd, &error) : NULL;
    if (!trial)
        return trouble(&error);
    for (guint i = 0; !given.thumbnails && i < whole->models->len; i++) {
        const planned_model *model = whole->models->pdata[i];
        if (!check_is_no_input(options.output, model->loader, model->path, &error))
            return trouble(&error);
    }
    bool by_model =
        sheet_topics_given(&options.topics) || (whole->models->len == 1 && !given.library);
    sheet_tally tally = {0};
    bool finished = given.thumbnails ? sheet_write_thumbnails(whole, &options, &tally, &error)
                    : by_model       ? sheet_write_models(whole, &options, &tally, &error)
                                     : sheet_write_library(whole, &options, &tally, &error);
    receipts_end(&options, &tally);
    if (!finished)
        return trouble(&error);
    return tally.problems > 0 ? EXIT_DIFFERS : EXIT_WELL;
}

const command sheet_command = {
    "sheet", "[TARGET...] -o FILE", "Draw a thumbnail sheet of a library or of a model",
    "pegbar sheet Haru.model3.json --expressions --fit changes -o haru.png", run};
