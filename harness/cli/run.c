#include "run/run.h"
#include "cli/command.h"

#include "cluster/slurm.h"

enum { MAX_TIMEOUT = 1000000000 };

typedef struct run_arguments {
    const char *goldens, *out, *changed_from, *changed_since, *shard, *memory, *timeline, *previous;
    char **filters;
    bool update, upgrade, failed, resume, skip_unchanged;
    double timeout;
    int slurm;
} run_arguments;

static const option option_table[] = {
    {OPTION("goldens", OPTION_TEXT, run_arguments, goldens, "DIR",
            "Where the goldens are (goldens, beside the manifest)")},
    {OPTION("out", OPTION_TEXT, run_arguments, out, "DIR",
            "Where the results go (" RESULTS_DEFAULT_FOLDER ")")},
    {OPTION("update", OPTION_FLAG, run_arguments, update, NULL,
            "Write the goldens that are missing or differ")},
    {OPTION("upgrade", OPTION_FLAG, run_arguments, upgrade, NULL,
            "Bring the goldens of each model that passes to the newest format"),
     .excludes = "update"},
    {OPTION("filter", OPTION_TEXTS, run_arguments, filters, "GLOB",
            "Only the cases whose key:case matches; may be repeated")},
    {OPTION("changed-from", OPTION_TEXT, run_arguments, changed_from, "FILE",
            "Only the models that use the files listed there; - is standard input"),
     .file = FILE_READ},
    {OPTION("changed-since", OPTION_TEXT, run_arguments, changed_since, "REV",
            "Only the models whose files changed since this Git revision"),
     .excludes = "changed-from"},
    {OPTION("failed", OPTION_FLAG, run_arguments, failed, NULL,
            "Only what failed in the last run")},
    {OPTION("resume", OPTION_FLAG, run_arguments, resume, NULL, "Finish an interrupted run")},
    {OPTION("skip-unchanged", OPTION_FLAG, run_arguments, skip_unchanged, NULL,
            "Skip the models that are as when they last passed")},
    {OPTION("shard", OPTION_TEXT, run_arguments, shard, "I/N",
            "Only part I, counting from 0, of N")},
    {OPTION("slurm", OPTION_INTEGER, run_arguments, slurm, "N",
            "Run as a Slurm job array of N tasks; sbatch's options follow --"),
     .least = 1, .most = MAX_SHARDS, .excludes = "shard"},
    {OPTION("previous", OPTION_TEXT, run_arguments, previous, "DIR", NULL)},
    {OPTION("memory", OPTION_TEXT, run_arguments, memory, "SIZE",
            "Memory for the models in hand (half of all)")},
    {OPTION("timeout", OPTION_NUMBER, run_arguments, timeout, "SECONDS",
            "Time allowed for each model"),
     .above_least = true, .most = MAX_TIMEOUT},
    {OPTION("trace", OPTION_TEXT, run_arguments, timeline, "FILE",
            "Write each thread's timeline, for Perfetto"),
     .file = FILE_WRITTEN},
    {0},
};

static bool interpret(const run_arguments *given, const common_options *common,
                      run_options *options, peg_error *error) {
    *options = (run_options){.goldens = given->goldens,
                             .out = given->out,
                             .update = given->update,
                             .upgrade = given->upgrade,
                             .select = {.filters = given->filters,
                                        .changed_from = given->changed_from,
                                        .changed_since = given->changed_since,
                                        .previous = given->previous,
                                        .failed = given->failed,
                                        .resume = given->resume,
                                        .skip_unchanged = given->skip_unchanged},
                             .team = {.jobs = common->jobs,
                                      .simd = common->simd,
                                      .renderer = common->renderer,
                                      .timeout = given->timeout,
                                      .timeline = given->timeline},
                             .style = common->json ? REPORT_AS_JSON : REPORT_FOR_PEOPLE};
    if (given->failed && given->resume && !given->previous && given->slurm == 0)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "--failed and --resume exclude each other; --failed also takes what an "
                    "interrupted run did not reach");
    if (given->memory && !parse_memory(given->memory, &options->team.memory))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "--memory takes a size such as 512M or 8G, not \"%s\"", given->memory);
    return !given->shard || shard_parse(given->shard, &options->select, error);
}

// This command again, as a plain check, for the report to suggest. It leaves out a password, and a
// list on standard input, which would be waited for.
static char *spell_command(char **arguments) {
    static const char *const dropped[] = {"--update", "--upgrade",        "--failed",
                                          "--resume", "--skip-unchanged", "--changed-from=-",
                                          NULL};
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
    run_arguments given = {.out = RESULTS_DEFAULT_FOLDER};
    peg_error error;
    g_auto(common_options) common = {0};
    run_options options;
    bool is_parsed = options_parse(self, own, &given, &common, &error);
    results_supersede_folder(is_parsed ? given.out : options_guess_out(own));
    if (!is_parsed || !interpret(&given, &common, &options, &error))
        return print_failure(&error);
    g_autoptr(run_plan) plan = options_plan(&common, &error);
    if (!plan)
        return print_failure(&error);
    g_autofree char *again = spell_command(own);
    options.command = again;
    if (given.slurm == 0)
        return run_execute(plan, &options);
    g_auto(GStrv) repeated = command_line_options(&common.line, slurm_own_options);
    return slurm_run(
        plan, &options,
        &(slurm_request){(size_t)given.slurm, repeated, common.operands, sbatch_options});
}

const command run_command = {
    .usage = {"run", "[TARGET...]", "Check every case against its goldens, and write the reports",
              "pegbar run assets --filter '*Haru*:motion/*'"},
    .options = option_table,
    .groups =
        WITH_JSON | WITH_JOBS | WITH_SIMD | WITH_RENDERER | WITH_PICTURE | WITH_ROOT | WITH_FAIL_ON,
    .run = run,
};
