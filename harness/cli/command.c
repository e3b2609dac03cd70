#include "cli/command.h"

#include "platform/threads.h"

#include <string.h>

typedef struct option_texts {
    gboolean json;
    int jobs;
    char *simd, *renderer, *size, *background, *fit, *root, *password;
} option_texts;

static void add_groups(GOptionContext *context, unsigned groups, option_texts *texts) {
    const struct {
        option_group group;
        GOptionEntry entry;
    } all[] = {
        {WITH_PICTURE,
         {"size", 0, 0, G_OPTION_ARG_FILENAME, &texts->size, "Size of a frame (512)", "N|WxH"}},
        {WITH_PICTURE,
         {"background", 0, 0, G_OPTION_ARG_FILENAME, &texts->background, "What to draw on",
          "transparent|#RRGGBB"}},
        {WITH_PICTURE,
         {"fit", 0, 0, G_OPTION_ARG_FILENAME, &texts->fit, "What the frame holds",
          "canvas|content"}},
        {WITH_RENDERER,
         {"renderer", 0, 0, G_OPTION_ARG_FILENAME, &texts->renderer,
          "What draws the pixels (native)", "native|osmesa"}},
        {WITH_JOBS,
         {"jobs", 'j', 0, G_OPTION_ARG_INT, &texts->jobs, "Threads to use (all cores)", "N"}},
        {WITH_SIMD,
         {"simd", 0, 0, G_OPTION_ARG_FILENAME, &texts->simd,
          "Instruction set; all give the same bits", "scalar|avx2|auto"}},
        {WITH_ROOT,
         {"root", 0, 0, G_OPTION_ARG_FILENAME, &texts->root,
          "JMX: the folder that holds Data, Particles and Media", "DIR"}},
        {WITH_ROOT,
         {"password", 0, 0, G_OPTION_ARG_FILENAME, &texts->password,
          "JMX: the password of .pk2 archives", "TEXT"}},
        {WITH_JSON, {"json", 0, 0, G_OPTION_ARG_NONE, &texts->json, "Print JSON", NULL}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        if (groups & all[i].group)
            g_option_context_add_main_entries(context, (GOptionEntry[]){all[i].entry, {0}}, NULL);
    }
}

static bool choose(const char *option, const char *text, const char *const *choices, int *index,
                   peg_error *error) {
    for (*index = 0; text && choices[*index]; ++*index) {
        if (g_str_equal(text, choices[*index]))
            return true;
    }
    g_autofree char *all = g_strjoinv(" or ", (char **)choices);
    return !text || FAIL(error, "%s takes %s, not \"%s\"", option, all, text);
}

static bool interpret(const option_texts *texts, common_options *options, peg_error *error) {
    enum { MAX_JOBS = 4096 };
    settings *chosen = &options->overrides;
    int simd = 0;
    int renderer = 0;
    if (!choose("--simd", texts->simd, (const char *[]){"auto", "scalar", "avx2", NULL}, &simd,
                error) ||
        !choose("--renderer", texts->renderer, (const char *[]){"native", "osmesa", NULL},
                &renderer, error) ||
        (texts->size && !settings_parse_size(texts->size, chosen, error)) ||
        (texts->background && !settings_parse_background(texts->background, chosen, error)) ||
        (texts->fit && !settings_parse_fit(texts->fit, chosen, error)))
        return false;
    if (texts->jobs != INT_MIN && (texts->jobs < 1 || texts->jobs > MAX_JOBS))
        return FAIL(error, "--jobs takes a number from 1 to %d", MAX_JOBS);
    if (simd == PEG_SIMD_AVX2 && peg_simd_best() != PEG_SIMD_AVX2)
        return FAIL(error, "--simd avx2: this CPU has no AVX2; leave the option out");
    if (texts->root && !g_file_test(texts->root, G_FILE_TEST_IS_DIR))
        return FAIL(error, "--root %s: no such folder", texts->root);
    options->json = texts->json;
    options->jobs = threads_choose(MAX(texts->jobs, 0));
    options->simd = (peg_simd)simd;
    options->renderer = (peg_renderer_kind)renderer;
    chosen->root = texts->root;
    chosen->password = texts->password;
    return true;
}

// GOption knows "-j 8", but not make's "-j8".
static char **with_jobs_spelled_out(char **arguments) {
    char **copy = g_strdupv(arguments);
    for (size_t i = 0; copy[i]; i++) {
        if (g_str_has_prefix(copy[i], "-j") && g_ascii_isdigit(copy[i][2])) {
            g_free(copy[i]);
            copy[i] = g_strconcat("--jobs=", arguments[i] + 2, NULL);
        }
    }
    return copy;
}

bool options_parse(const command *self, char **arguments, unsigned groups,
                   const GOptionEntry *entries, common_options *options, peg_error *error) {
    *options = (common_options){.overrides = settings_unset,
                                .kept = g_ptr_array_new_with_free_func(g_free)};
    option_texts texts = {.jobs = INT_MIN};
    g_autofree char *example = g_strconcat("Example:\n  ", self->example, "\n", NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(self->operands);
    g_option_context_set_summary(context, self->summary);
    g_option_context_set_description(context, example);
    if (entries)
        g_option_context_add_main_entries(context, entries, NULL);
    add_groups(context, groups, &texts);

    g_auto(GStrv) left = with_jobs_spelled_out(arguments);
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse_strv(context, &left, &failure))
        return FAIL(error, "%s; see `pegbar %s --help`", failure->message, self->name);
    char *owned[] = {texts.simd, texts.renderer, texts.size,    texts.background,
                     texts.fit,  texts.root,     texts.password};
    for (size_t i = 0; i < G_N_ELEMENTS(owned); i++)
        g_ptr_array_add(options->kept, owned[i]);
    options->operands = g_strdupv(left + (g_strcmp0(left[1], "--") == 0 ? 2 : 1));
    return interpret(&texts, options, error);
}

void common_options_clear(common_options *options) {
    g_strfreev(options->operands);
    g_clear_pointer(&options->kept, g_ptr_array_unref);
}

bool options_expect(const command *self, const common_options *options, size_t count,
                    peg_error *error) {
    return g_strv_length(options->operands) == count ||
           FAIL(error, "usage: pegbar %s %s; see `pegbar %s --help`", self->name, self->operands,
                self->name);
}

plan *options_plan(const common_options *options, peg_error *error) {
    g_autoptr(plan) whole =
        plan_create(options->operands, &options->overrides, options->simd, error);
    return whole && plan_check_has_models(whole, error) ? g_steal_pointer(&whole) : NULL;
}

bool lone_model_load(const command *self, const common_options *options, lone_model *loaded,
                     peg_error *error) {
    if (!options_expect(self, options, 1, error))
        return false;
    const char *path = options->operands[0];
    loaded->loader = peg_loader_create(
        &(peg_loader_options){options->overrides.root, options->overrides.password, options->simd});
    g_auto(GStrv) found = g_file_test(path, G_FILE_TEST_IS_DIR)
                              ? peg_loader_find_models(loaded->loader, path, NULL)
                              : NULL;
    if (found && g_strv_length(found) != 1)
        return FAIL(error, "%s: holds %u models; name one, as `pegbar list` shows them", path,
                    g_strv_length(found));
    loaded->path = g_strdup(found ? found[0] : path);
    loaded->model = peg_model_load(loaded->loader, loaded->path, error);
    return loaded->model != NULL;
}

void lone_model_clear(lone_model *loaded) {
    g_clear_pointer(&loaded->model, peg_model_free);
    g_clear_pointer(&loaded->loader, peg_loader_free);
    g_clear_pointer(&loaded->path, g_free);
}

bool check_is_no_input(const char *output, peg_loader *loader, const char *model_path,
                       peg_error *error) {
    g_autofree char *target = realpath(output, NULL);
    g_auto(GStrv) inputs = target ? peg_loader_list_files(loader, model_path) : NULL;
    for (size_t i = 0; inputs && inputs[i]; i++) {
        g_autofree char *input = realpath(inputs[i], NULL);
        if (g_strcmp0(input, target) == 0)
            return FAIL(error, "%s: is one of the model's own files; name another with -o", output);
    }
    return true;
}
