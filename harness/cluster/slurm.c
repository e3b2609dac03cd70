#include "cluster/slurm.h"

#include "cluster/merge.h"
#include "common/files.h"
#include "common/terminal.h"
#include "platform/process.h"
#include "platform/stop.h"
#include "report/progress.h"
#include "select/changes.h"

#include <string.h>

const char *const slurm_own_options[] = {"slurm",        "resume", "out", "previous",
                                         "changed-from", "trace",  NULL};

typedef struct job_array {
    const run_options *options;
    const slurm_request *request;
    char *folder; // absolute; holds each task's output folder and log
    char *id;
    off_t *journal_offsets;
} job_array;

// Returns the program's output. On failure the error has what it said.
static char *call(char **arguments, peg_error *error) {
    g_autofree char *out = NULL;
    g_autofree char *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &complaint,
                      &status, NULL))
        failure_set(
            error, PEG_ERROR_MISSING,
            "%s could not be started; --slurm needs Slurm's commands (package slurm-client)",
            arguments[0]);
    else if (status != 0)
        failure_set(error, PEG_ERROR_IO, "%s failed: %s", arguments[0],
                    g_strdelimit(g_strchomp(complaint), "\n", ' '));
    else
        return g_steal_pointer(&out);
    return NULL;
}

static void append_word(GString *script, const char *word) {
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(script, " %s", quoted);
}

// Every task resumes, which for a first attempt is a plain
// run, and for one that Slurm requeued goes on from where it stopped.
static char *make_script(const job_array *job) {
    const run_options *options = job->options;
    g_autofree char *program = process_program_path();
    g_autofree char *folder = g_shell_quote(job->folder);
    GString *script = g_string_new("#!/bin/sh\nexec");
    append_word(script, program);
    append_word(script, "run");
    for (size_t i = 0; job->request->options[i]; i++)
        append_word(script, job->request->options[i]);
    g_string_append_printf(script,
                           " --resume --shard \"$SLURM_ARRAY_TASK_ID/%zu\""
                           " --out %s/\"$SLURM_ARRAY_TASK_ID\" --previous %s/..",
                           job->request->tasks, folder, folder);
    if (options->changed_from)
        g_string_append_printf(script, " --changed-from %s/changes", folder);
    if (options->timeline)
        g_string_append_printf(script, " --trace %s/\"$SLURM_ARRAY_TASK_ID.trace.json\"", folder);
    append_word(script, "--");
    for (size_t i = 0; job->request->targets[i]; i++)
        append_word(script, job->request->targets[i]);
    return g_string_free(g_string_append_c(script, '\n'), FALSE);
}

// Standard input does not reach the tasks, and the file may change while they wait.
static bool save_changes(const job_array *job, peg_error *error) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_autofree char *path = g_build_filename(job->folder, "changes", NULL);
    return changes_read_bytes(job->options->changed_from, &bytes, &size, error) &&
           write_file(path, bytes, size, error);
}

static bool submit(job_array *job, peg_error *error) {
    g_autofree char *script = make_script(job);
    g_autofree char *script_path = g_build_filename(job->folder, "task.sh", NULL);
    if ((job->options->changed_from && !save_changes(job, error)) ||
        !write_file(script_path, script, strlen(script), error))
        return false;
    g_autofree char *array = g_strdup_printf("--array=0-%zu", job->request->tasks - 1);
    g_autoptr(GString) log = g_string_new(job->folder);
    g_string_replace(log, "%", "%%", 0);
    g_string_append(g_string_prepend(log, "--output="), "/%a.log");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "sbatch", "--parsable", "--job-name=pegbar", "--requeue",
                            "--open-mode=append", array, log->str, NULL);
    g_strv_builder_addv(builder, (const char **)job->request->sbatch_options);
    g_strv_builder_add(builder, script_path);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autofree char *answer = call(arguments, error);
    // Slurm keeps a copy, and this one may hold a password.
    remove(script_path);
    if (!answer)
        return false;
    job->id = g_strndup(answer, strspn(answer, G_CSET_DIGITS));
    return *job->id || FAIL(error, "sbatch gave no job id, but \"%s\"; check its options", answer);
}

// A controller that does not answer may be restarting, so that counts as still queued.
static bool is_queued(const job_array *job) {
    peg_error error;
    g_autofree char *tasks = call(
        (char **)(const char *[]){"squeue", "--noheader", "--format=%i", "--jobs", job->id, NULL},
        &error);
    if (tasks)
        return *g_strstrip(tasks);
    return error.code != PEG_ERROR_MISSING && !strstr(error.message, "Invalid job id") &&
           !run_is_stopping();
}

static char *task_folder(const job_array *job, size_t task) {
    return g_build_filename(job->folder, format_count(task).text, NULL);
}

static size_t count_newly_finished(job_array *job) {
    size_t count = 0;
    for (size_t i = 0; i < job->request->tasks; i++) {
        g_autofree char *folder = task_folder(job, i);
        g_auto(line_reader) journal = line_reader_open(folder, RESULTS_JOURNAL, NULL);
        if (journal.failed || fseeko(journal.stream, job->journal_offsets[i], SEEK_SET) != 0)
            continue;
        for (const json_object *note; (note = line_reader_next(&journal));) {
            count += js_is(note, "state", "finished");
            job->journal_offsets[i] = ftello(journal.stream);
        }
    }
    return count;
}

static void wait_for(job_array *job, size_t model_count) {
    enum { TICKS_A_SECOND = 10, LONGEST_WAIT = 10 * TICKS_A_SECOND };
    progress bar;
    progress_begin(&bar, model_count, "model", false);
    bool cancelled = false;
    // It asks less and less often, to spare the controller.
    for (int ticks = 0, until_asking = 0; until_asking > 0 || is_queued(job); ticks++) {
        if (until_asking-- == 0) {
            until_asking = cancelled ? 2 : MIN(2 + ticks / 20, LONGEST_WAIT);
            progress_advance(&bar, (double)count_newly_finished(job), 0);
        }
        g_usleep(G_USEC_PER_SEC / TICKS_A_SECOND);
        if (run_is_stopping() && !cancelled) {
            cancelled = true;
            until_asking = 0;
            peg_error error;
            g_autofree char *answer =
                call((char **)(const char *[]){"scancel", job->id, NULL}, &error);
            if (!answer)
                trouble(&error);
        }
    }
    progress_advance(&bar, (double)count_newly_finished(job), 0);
    progress_end(&bar);
}

static exit_status collect(const job_array *job, results *out) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; i < job->request->tasks; i++) {
        g_autofree char *folder = task_folder(job, i);
        g_autofree char *shown = short_path(folder);
        g_autoptr(json_object) heading = results_read_heading(folder, NULL);
        if (heading)
            g_strv_builder_add(builder, shown);
        if (!js_flag(heading, "complete") && !run_is_stopping())
            say_line(stderr, STYLE_BAD,
                     "pegbar: Slurm task %s_%zu died before it finished; see %s.log", job->id, i,
                     shown);
    }
    g_auto(GStrv) folders = g_strv_builder_end(builder);
    if (folders[0])
        return merge_shards(folders, out, js_text(job->options->heading, "command"),
                            job->options->style);
    results_clear(out);
    peg_error error;
    failure_set(&error, PEG_ERROR_MISSING, "no task of Slurm job %s got as far as a result",
                job->id);
    return trouble(&error);
}

static bool is_finished(const job_array *job) {
    for (size_t i = 0; i < job->request->tasks; i++) {
        g_autofree char *folder = task_folder(job, i);
        g_autoptr(json_object) heading = results_read_heading(folder, NULL);
        if (!js_flag(heading, "complete"))
            return false;
    }
    return true;
}

exit_status slurm_run(const plan *whole, const run_options *options, const slurm_request *request) {
    peg_error error;
    g_autoptr(results) out = results_claim(options->out, &error);
    g_autoptr(json_object) previous =
        out && options->failed ? results_read_heading(options->out, &error) : NULL;
    if (!out || (options->failed && !previous))
        return trouble(&error);
    g_autofree char *relative = results_path(options->out, RESULTS_SHARDS);
    g_autofree char *folder = peg_path_absolute(relative);
    g_autofree off_t *offsets = g_new0(off_t, request->tasks);
    job_array job = {options, request, folder, NULL, offsets};
    if (!options->resume || is_finished(&job))
        remove_recursively(folder);
    stop_on_signals();
    bool submitted = submit(&job, &error);
    g_autofree char *id = job.id;
    if (!submitted)
        return trouble(&error);
    say_line(stderr, STYLE_PLAIN, "Submitted Slurm job %s, with %zu task%s", id, request->tasks,
             plural(request->tasks));
    wait_for(&job, whole->models->len);
    return collect(&job, out);
}
