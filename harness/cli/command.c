#include "cli/command.h"

#include "cli/inputs.h"
#include "common/families.h"
#include "common/terminal.h"
#include "plan/outfits.h"
#include "platform/threads.h"
#include "result/folder.h"

#include <string.h>

enum { MAX_JOBS = 4096 };

typedef struct shared_arguments {
    posing_options posing; // first, so that its table's offsets hold here too
    bool json;
    int jobs, simd, renderer, fail_on;
    const char *size, *background, *fit, *root, *password;
    char **focus, **patches, **wear;
} shared_arguments;

static const option picture_options[] = {
    {OPTION("size", OPTION_TEXT, shared_arguments, size, "N|WxH", "Size of a frame (512)")},
    {OPTION("background", OPTION_TEXT, shared_arguments, background, "transparent|#RRGGBB",
            "What to draw on")},
    {OPTION("fit", OPTION_TEXT, shared_arguments, fit, FIT_WORDS, "What the frame holds (canvas)")},
    {OPTION("focus", OPTION_TEXTS, shared_arguments, focus, "GLOB",
            "Frame these parts, drawables or bones; may be repeated"),
     .excludes = "fit"},
    {0},
};

static const option renderer_options[] = {
    {OPTION("renderer", OPTION_CHOICE, shared_arguments, renderer, "native|osmesa",
            "What draws the pixels (native)")},
    {0},
};

static const option verdict_options[] = {
    {OPTION("fail-on", OPTION_CHOICE, shared_arguments, fail_on, "data|subpixel|visible",
            "Fail only on changes that show at least so plainly (data: on any)")},
    {0},
};

static const option jobs_options[] = {
    {OPTION("jobs", OPTION_INTEGER, shared_arguments, jobs, "N", "Threads to use (all cores)"),
     .letter = 'j', .least = 1, .most = MAX_JOBS},
    {0},
};

static const option simd_options[] = {
    {OPTION("simd", OPTION_CHOICE, shared_arguments, simd, "auto|scalar|avx2|sse4|avx512|neon",
            "Instruction set; all give the same bits")},
    {0},
};

static const option json_options[] = {
    {OPTION("json", OPTION_FLAG, shared_arguments, json, NULL, "Print JSON")},
    {0},
};

static void append_table(GArray *all, const option *table, bool is_shared) {
    for (; table && table->name; table++) {
        option row = *table;
        row.is_shared = is_shared;
        g_array_append_val(all, row);
    }
}

// Help about games names their family and its files. It lives as long as the program.
static const char *game_help(const char *before, const char *word, const char *after) {
    g_autofree char *help =
        g_strconcat(families_with_games()->name, ": ", before, word, after, NULL);
    return g_intern_string(help);
}

GArray *command_options(const command *self) {
    const peg_family_info *family = families_with_games();
    const option root_options[] = {
        {OPTION("root", OPTION_TEXT, shared_arguments, root, "DIR",
                game_help("the folder that holds ", family->root_contents, ""))},
        {OPTION("patch", OPTION_TEXTS, shared_arguments, patches, "PATH",
                game_help("a folder or ", family->archive_suffix,
                          " to lay over the root; may be repeated")),
         .file = FILE_READ},
        {OPTION("password", OPTION_TEXT, shared_arguments, password, "TEXT",
                game_help("the password of ", family->archive_suffix, " archives"))},
        {0},
    };
    const option wear_options[] = {
        {OPTION("wear", OPTION_TEXTS, shared_arguments, wear, "FILE",
                game_help("an item to put on; may be repeated, and on a sheet be a glob", "", ""))},
        {0},
    };
    const struct {
        option_group group;
        const option *table;
    } groups[] = {{WITH_FAIL_ON, verdict_options}, {WITH_POSING, posing_table()},
                  {WITH_PICTURE, picture_options}, {WITH_RENDERER, renderer_options},
                  {WITH_JOBS, jobs_options},       {WITH_SIMD, simd_options},
                  {WITH_ROOT, root_options},       {WITH_WEAR, wear_options},
                  {WITH_JSON, json_options}};
    GArray *all = g_array_new(FALSE, FALSE, sizeof(option));
    append_table(all, self->options, false);
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        if (self->groups & groups[i].group)
            append_table(all, groups[i].table, true);
    }
    return all;
}

static bool can_run(peg_simd simd) {
    size_t index = 0;
    while (peg_simd_available(index) != simd && peg_simd_available(index) != PEG_SIMD_AUTO)
        index++;
    return peg_simd_available(index) == simd;
}

static bool interpret(const shared_arguments *given, common_options *options, peg_error *error) {
    settings *chosen = &options->overrides;
    if ((given->size && !settings_parse_size(given->size, chosen, error)) ||
        (given->background && !settings_parse_background(given->background, chosen, error)) ||
        (given->fit && !settings_parse_fit(given->fit, chosen, error)))
        return false;
    if (given->focus)
        settings_set_focus(chosen, given->focus);
    if (!can_run((peg_simd)given->simd))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "--simd %s: this CPU cannot run it; leave the option out to get %s",
                    peg_simd_name((peg_simd)given->simd), peg_simd_name(peg_simd_best()));
    if (given->root && !g_file_test(given->root, G_FILE_TEST_IS_DIR))
        return FAIL(error, PEG_ERROR_ARGUMENT, "--root %s: no such folder", given->root);
    for (size_t i = 0; given->patches && given->patches[i]; i++) {
        if (!g_file_test(given->patches[i], G_FILE_TEST_EXISTS))
            return FAIL(error, PEG_ERROR_ARGUMENT, "--patch %s: no such folder or archive",
                        given->patches[i]);
    }
    options->operands = options->line.operands;
    options->json = given->json;
    options->simd = (peg_simd)given->simd;
    options->renderer = (peg_renderer_kind)given->renderer;
    options->posing = given->posing;
    chosen->fail_on = given->fail_on;
    chosen->root = given->root;
    chosen->password = given->password;
    chosen->patches = given->patches;
    chosen->wear = given->wear;
    return true;
}

bool options_parse(const command *self, char **arguments, void *own, common_options *options,
                   peg_error *error) {
    *options = (common_options){.overrides = settings_unset};
    shared_arguments given = {.fail_on = settings_unset.fail_on};
    if (!command_line_parse(&options->line, command_options(self), &self->usage, arguments,
                            error) ||
        !command_line_store(&options->line, own, &given, error) ||
        !interpret(&given, options, error) || !inputs_protect_options(&options->line, error))
        return false;
    options->jobs = self->groups & WITH_JOBS ? threads_choose(given.jobs) : 1;
    return true;
}

void common_options_clear(common_options *options) {
    command_line_clear(&options->line);
}

const char *options_guess_out(char **arguments) {
    for (size_t i = 0; arguments[i]; i++) {
        if (g_str_has_prefix(arguments[i], "--out="))
            return strchr(arguments[i], '=') + 1;
        if (g_str_equal(arguments[i], "--out") && arguments[i + 1])
            return arguments[i + 1];
    }
    return RESULTS_DEFAULT_FOLDER;
}

bool options_expect(const command *self, const common_options *options, size_t count,
                    peg_error *error) {
    return g_strv_length(options->operands) == count ||
           FAIL(error, PEG_ERROR_ARGUMENT, "usage: pegbar %s %s; see `pegbar %s --help`",
                self->usage.name, self->usage.operands, self->usage.name);
}

run_plan *options_plan(const common_options *options, peg_error *error) {
    g_autoptr(run_plan) plan =
        plan_create(options->operands, &options->overrides, options->simd, error);
    return plan && plan_check_has_models(plan, error) &&
                   inputs_protect_plan(&options->line, plan, error)
               ? g_steal_pointer(&plan)
               : NULL;
}

void options_print_notices(const run_plan *plan) {
    for (guint i = 0; i < plan->notices->len; i++)
        say_line(stderr, STYLE_WARNING, "note: %s", (char *)plan->notices->pdata[i]);
}

void lone_model_open_game(const common_options *options, lone_model *loaded) {
    const settings *given = &options->overrides;
    loaded->game = peg_loader_create(&(peg_loader_options){
        given->root, given->password, options->simd, (const char *const *)given->patches});
}

static bool dress(char *const *items, lone_model *loaded, peg_error *error) {
    g_autofree char *here = peg_path_absolute(".");
    g_autoptr(GPtrArray) outfits =
        outfits_list(loaded->game, loaded->path, here, items ? items : (char *[]){NULL}, error);
    if (!outfits)
        return FAIL(error, error->code, "--wear: %s", error->message);
    if (outfits->len > 1)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "--wear matches %u outfits; name one, or see them all with `pegbar sheet`",
                    outfits->len);
    loaded->loader = peg_loader_dress(loaded->game, outfits->pdata[0]);
    return true;
}

bool lone_model_load(const command *self, const common_options *options, lone_model *loaded,
                     peg_error *error) {
    if (!options_expect(self, options, 1, error))
        return false;
    const char *path = options->operands[0];
    lone_model_open_game(options, loaded);
    g_auto(GStrv) found = g_file_test(path, G_FILE_TEST_IS_DIR)
                              ? peg_loader_find_models(loaded->game, path, NULL)
                              : NULL;
    if (found && g_strv_length(found) != 1)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: holds %u models; name one, as `pegbar list` shows them", path,
                    g_strv_length(found));
    loaded->path = g_strdup(found ? found[0] : path);
    if ((model_path_has_game(loaded->path) &&
         !peg_loader_check_patches(loaded->game, loaded->path, error)) ||
        !dress(options->overrides.wear, loaded, error))
        return false;
    loaded->model = peg_model_load(loaded->loader, loaded->path, error);
    return loaded->model &&
           inputs_protect_model(&options->line, loaded->loader, loaded->path, error);
}

void lone_model_clear(lone_model *loaded) {
    g_clear_pointer(&loaded->model, peg_model_free);
    g_clear_pointer(&loaded->loader, peg_loader_free);
    g_clear_pointer(&loaded->game, peg_loader_free);
    g_clear_pointer(&loaded->path, g_free);
}
