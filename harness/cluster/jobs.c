#include "cluster/jobs.h"

#include <string.h>

// Users set these to narrow what squeue shows and what scancel takes, which would hide our job.
static char **environment_without_filters(void) {
    g_auto(GStrv) all = g_get_environ();
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **entry = all; *entry; entry++) {
        if (!g_str_has_prefix(*entry, "SQUEUE_") && !g_str_has_prefix(*entry, "SCANCEL_"))
            g_strv_builder_add(kept, *entry);
    }
    return g_strv_builder_end(kept);
}

// Returns the program's output. On failure the error has what it said.
static char *call(GStrvBuilder *command, peg_error *error) {
    g_auto(GStrv) arguments = g_strv_builder_end(command);
    g_auto(GStrv) environment = environment_without_filters();
    g_autofree char *out = NULL;
    g_autofree char *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &out,
                      &complaint, &status, NULL))
        error_set(error, PEG_ERROR_MISSING,
                  "%s could not be started; --slurm needs Slurm's commands (package slurm-client)",
                  arguments[0]);
    else if (status != 0)
        error_set(error, PEG_ERROR_IO, "%s failed: %s", arguments[0],
                  g_strdelimit(g_strchomp(complaint), "\n", ' '));
    else
        return g_steal_pointer(&out);
    return NULL;
}

// The answer is "ID" or "ID;CLUSTER", on a line among any that the site's wrapper prints.
static bool read_job(slurm_job *job, const char *answer, peg_error *error) {
    g_autoptr(GRegex) line =
        g_regex_new("^([0-9]+)(?:;(\\S+))?$", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(line, answer, 0, &match)) {
        error_set(error, PEG_ERROR_ARGUMENT, "sbatch gave no job id, but \"%s\"; check its options",
                  answer);
        return false;
    }
    job->id = g_match_info_fetch(match, 1);
    job->cluster = g_match_info_get_match_count(match) > 2 ? g_match_info_fetch(match, 2) : NULL;
    return true;
}

bool slurm_job_submit(slurm_job *job, size_t tasks, const char *script_path, const char *log_folder,
                      char *const *options, peg_error *error) {
    g_autofree char *array = g_strdup_printf("--array=0-%zu", tasks - 1);
    g_autoptr(GString) log = g_string_new(log_folder);
    g_string_replace(log, "%", "%%", 0);
    g_string_append(g_string_prepend(log, "--output="), "/%a.log");
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, "sbatch", "--parsable", "--job-name=pegbar", "--requeue",
                            "--open-mode=append", array, log->str, NULL);
    g_strv_builder_addv(command, (const char **)options);
    g_strv_builder_add(command, script_path);
    g_autofree char *answer = call(command, error);
    return answer && read_job(job, answer, error);
}

static GStrvBuilder *command_for(const slurm_job *job, const char *program) {
    GStrvBuilder *command = g_strv_builder_new();
    g_strv_builder_add(command, program);
    if (job->cluster)
        g_strv_builder_add_many(command, "--clusters", job->cluster, NULL);
    return command;
}

// Every state is asked for, because squeue's own choice leaves out some that a task passes through.
slurm_progress slurm_job_progress(const slurm_job *job, peg_error *error) {
    static const char *const final_states[] = {
        "BOOT_FAIL",     "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL",
        "OUT_OF_MEMORY", "PREEMPTED", "REVOKED",   "TIMEOUT",  NULL};
    g_autoptr(GStrvBuilder) command = command_for(job, "squeue");
    g_strv_builder_add_many(command, "--noheader", "--all", "--states=all", "--format=state %T",
                            "--jobs", job->id, NULL);
    g_autofree char *answer = call(command, error);
    // The controller forgets a job a few minutes after its end.
    if (!answer)
        return strstr(error->message, "Invalid job id") ? SLURM_ENDED : SLURM_SILENT;
    g_auto(GStrv) lines = g_strsplit(answer, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "state ") &&
            !g_strv_contains(final_states, *line + strlen("state ")))
            return SLURM_ACTIVE;
    }
    return SLURM_ENDED;
}

bool slurm_job_cancel(const slurm_job *job, peg_error *error) {
    g_autoptr(GStrvBuilder) command = command_for(job, "scancel");
    g_strv_builder_add(command, job->id);
    g_autofree char *answer = call(command, error);
    return answer != NULL;
}

void slurm_job_clear(slurm_job *job) {
    g_free(job->id);
    g_free(job->cluster);
}
