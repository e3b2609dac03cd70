#include "run/run.h"
#include "cli/command.h"

#include "cluster/slurm.h"

typedef struct run_texts {
    char *goldens, *out, *changed_from, *shard, *memory, *timeline, *previous;
    char **filters;
    gboolean update, failed, resume, skip_unchanged;
    double timeout;
    int slurm;
} run_texts;

static void run_texts_clear(run_texts *texts) {
    char *owned[] = {texts->goldens, texts->out,      texts->changed_from, texts->shard,
                     texts->memory,  texts->timeline, texts->previous};
    for (size_t i = 0; i < G_N_ELEMENTS(owned); i++)
        g_free(owned[i]);
    g_strfreev(texts->filters);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(run_texts, run_texts_clear)

static bool parse_shard(const char *text, run_options *options, peg_error *error) {
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    guint64 shard = 0;
    guint64 shards = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, 1000000, &shards, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 0, shards - 1, &shard, NULL))
        return FAIL(error, "--shard takes I/N with I from 0 to N-1, such as 0/4, not \"%s\"", text);
    options->shard = shard;
    options->shards = shards;
    return true;
}

static bool interpret(const run_texts *texts, const common_options *common, run_options *options,
                      peg_error *error) {
    *options = (run_options){.goldens = texts->goldens,
                             .out = texts->out ? texts->out : RESULTS_DEFAULT_FOLDER,
                             .previous = texts->previous,
                             .filters = texts->filters,
                             .changed_from = texts->changed_from,
                             .timeline = texts->timeline,
                             .update = texts->update,
                             .failed = texts->failed,
                             .resume = texts->resume,
                             .skip_unchanged = texts->skip_unchanged,
                             .timeout = texts->timeout,
                             .jobs = common->jobs,
                             .simd = common->simd,
                             .renderer = common->renderer,
                             .style = common->json ? REPORT_AS_JSON : REPORT_FOR_PEOPLE};
    if (texts->slurm < 0 || (texts->slurm > 0 && texts->shard))
        return FAIL(error, "--slurm takes a number of tasks, and makes the shards itself");
    if (texts->failed && texts->resume && !texts->previous && texts->slurm == 0)
        return FAIL(error, "--failed and --resume exclude each other; --failed also takes what an "
                           "interrupted run did not reach");
    if (!(texts->timeout >= 0))
        return FAIL(error, "--timeout takes a number of seconds");
    if (texts->memory && !parse_memory(texts->memory, &options->memory))
        return FAIL(error, "--memory takes a size such as 512M or 8G, not \"%s\"", texts->memory);
    return !texts->shard || parse_shard(texts->shard, options, error);
}

// This command again, as a plain check, for the report to suggest. It leaves out a password, and a
// list on standard input, which would be waited for.
static char *spell_command(char **arguments) {
    static const char *const dropped[] = {"--update",         "--failed",         "--resume",
                                          "--skip-unchanged", "--changed-from=-", NULL};
    GString *text = g_string_new("pegbar");
    for (size_t i = 0; arguments[i]; i++) {
        if (g_str_equal(arguments[i], "--changed-from") && g_strcmp0(arguments[i + 1], "-") == 0) {
            i++;
            continue;
        }
        bool is_secret = g_str_has_prefix(arguments[i], "--password=") ||
                         (i > 0 && g_str_equal(arguments[i - 1], "--password"));
        g_autofree char *word = text_shell_word(arguments[i]);
        if (is_secret)
            g_string_append(text, " --password=...");
        else if (!g_strv_contains(dropped, arguments[i]) && !g_str_equal(word, "--password"))
            g_string_append_printf(text, " %s", word);
    }
    return g_string_free(text, FALSE);
}

// With --slurm, what follows "--" is sbatch's. Returns the arguments before that.
static char **split_off_sbatch_options(char **arguments, char ***sbatch_options) {
    g_autoptr(GStrvBuilder) own = g_strv_builder_new();
    bool has_slurm = false;
    for (; *arguments && !(has_slurm && g_str_equal(*arguments, "--")); arguments++) {
        has_slurm |= g_str_has_prefix(*arguments, "--slurm");
        g_strv_builder_add(own, *arguments);
    }
    *sbatch_options = arguments + (*arguments != NULL);
    return g_strv_builder_end(own);
}

static exit_status run(const command *self, char **arguments) {
    char **sbatch_options = NULL;
    g_auto(GStrv) own = split_off_sbatch_options(arguments, &sbatch_options);
    g_auto(run_texts) texts = {0};
    const GOptionEntry entries[] = {
        {"goldens", 0, 0, G_OPTION_ARG_FILENAME, &texts.goldens,
         "Where the goldens are (goldens, beside the manifest)", "DIR"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &texts.out,
         "Where the results go (" RESULTS_DEFAULT_FOLDER ")", "DIR"},
        {"update", 0, 0, G_OPTION_ARG_NONE, &texts.update,
         "Write the goldens that are missing or differ", NULL},
        {"filter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &texts.filters,
         "Only the cases whose key:case matches; may be repeated", "GLOB"},
        {"changed-from", 0, 0, G_OPTION_ARG_FILENAME, &texts.changed_from,
         "Only the models that use the files listed there; - is standard input", "FILE"},
        {"failed", 0, 0, G_OPTION_ARG_NONE, &texts.failed, "Only what failed in the last run",
         NULL},
        {"resume", 0, 0, G_OPTION_ARG_NONE, &texts.resume, "Finish an interrupted run", NULL},
        {"skip-unchanged", 0, 0, G_OPTION_ARG_NONE, &texts.skip_unchanged,
         "Skip the models that are as when they last passed", NULL},
        {"shard", 0, 0, G_OPTION_ARG_FILENAME, &texts.shard, "Only part I, counting from 0, of N",
         "I/N"},
        {"slurm", 0, 0, G_OPTION_ARG_INT, &texts.slurm,
         "Run as a Slurm job array of N tasks; sbatch's options follow --", "N"},
        {"previous", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &texts.previous,
         "For Slurm tasks: where the merged last run is", "DIR"},
        {"memory", 0, 0, G_OPTION_ARG_FILENAME, &texts.memory,
         "Memory for the models in hand (half of all)", "SIZE"},
        {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &texts.timeout, "Time allowed for each model",
         "SECONDS"},
        {"trace", 0, 0, G_OPTION_ARG_FILENAME, &texts.timeline,
         "Write each thread's timeline, for Perfetto", "FILE"},
        {0}};
    peg_error error;
    g_auto(common_options) common = {0};
    run_options options;
    unsigned groups = WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_RENDERER | WITH_PICTURE | WITH_ROOT;
    if (!options_parse(self, own, groups, entries, &common, &error) ||
        !interpret(&texts, &common, &options, &error))
        return trouble(&error);
    g_autoptr(plan) whole = options_plan(&common, &error);
    if (!whole)
        return trouble(&error);
    g_autofree char *again = spell_command(own);
    g_autoptr(json_object) heading = json_object_new_object();
    js_set_text(heading, "command", again);
    options.heading = heading;
    if (texts.slurm > 0)
        return slurm_run(whole, &options,
                         &(slurm_request){(size_t)texts.slurm, own, sbatch_options});
    return run_execute(whole, &options);
}

const command run_command = {"run", "[TARGET...]",
                             "Check every case against its goldens, and write the reports",
                             "pegbar run assets --filter '*Haru*:motion/*'", run};
