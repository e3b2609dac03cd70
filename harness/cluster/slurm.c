#include "cluster/slurm.h"

#include "cluster/jobs.h"
#include "cluster/merge.h"
#include "common/files.h"
#include "common/terminal.h"
#include "platform/process.h"
#include "platform/stop.h"
#include "report/progress.h"
#include "result/reader.h"
#include "select/since.h"

#include <string.h>

const char *const slurm_own_options[] = {"slurm",        "resume",        "out",   "previous",
                                         "changed-from", "changed-since", "trace", NULL};

typedef struct job_array {
    const run_plan *plan;
    const run_options *options;
    const slurm_request *request;
    char *folder; // absolute; holds each task's output folder and log
    slurm_job slurm;
    off_t *journal_offsets;
} job_array;

static void append_word(GString *script, const char *word) {
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(script, " %s", quoted);
}

// Every task resumes, which for a first attempt is a plain
// run, and for one that Slurm requeued goes on from where it stopped. Login nodes often limit
// OpenMP to one thread, which sbatch would pass on.
static char *make_script(const job_array *job) {
    const run_options *options = job->options;
    g_autofree char *program = process_program_path();
    g_autofree char *folder = g_shell_quote(job->folder);
    GString *script = g_string_new("#!/bin/sh\nunset OMP_NUM_THREADS OMP_THREAD_LIMIT\nexec");
    append_word(script, program);
    append_word(script, "run");
    for (size_t i = 0; job->request->options[i]; i++)
        append_word(script, job->request->options[i]);
    g_string_append_printf(script,
                           " --resume --shard \"$SLURM_ARRAY_TASK_ID/%zu\""
                           " --out %s/\"$SLURM_ARRAY_TASK_ID\" --previous %s/..",
                           job->request->tasks, folder, folder);
    if (options->select.changed_from || options->select.changed_since)
        g_string_append_printf(script, " --changed-from %s/changes", folder);
    if (options->team.timeline)
        g_string_append_printf(script, " --trace %s/\"$SLURM_ARRAY_TASK_ID.trace.json\"", folder);
    append_word(script, "--");
    for (size_t i = 0; job->request->targets[i]; i++)
        append_word(script, job->request->targets[i]);
    return g_string_free(g_string_append_c(script, '\n'), FALSE);
}

// Git is asked once, for all tasks. A resumed array keeps the answer that it began with.
static bool save_changes_since(const job_array *job, peg_error *error) {
    g_autofree char *path = g_build_filename(job->folder, "changes", NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_auto(git_changes) changed = {0};
    if (!git_changes_find(job->plan, job->options->select.changed_since, &changed, error))
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < changed.paths.lines->len; i++)
        g_string_append_printf(text, "%s\n", (char *)changed.paths.lines->pdata[i]);
    return write_file(path, text->str, text->len, error);
}

// Standard input does not reach the tasks, and the file may change while they wait.
static bool save_changes(const job_array *job, peg_error *error) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_autofree char *path = g_build_filename(job->folder, "changes", NULL);
    return path_list_read_bytes(job->options->select.changed_from, &bytes, &size, error) &&
           write_file(path, bytes, size, error);
}

static char *task_folder(const job_array *job, size_t number) {
    return g_build_filename(job->folder, format_count(number).text, NULL);
}

// An NFS client remembers for up to a minute that a name was absent, unless it sees the folder
// change. So the tasks' folders are made here before anything looks for them, and each is opened,
// which makes the client ask the server, before a file in it is looked for.
static bool make_task_folders(const job_array *job, peg_error *error) {
    for (size_t i = 0; i < job->request->tasks; i++) {
        g_autofree char *folder = task_folder(job, i);
        if (!make_folder(folder, error))
            return false;
    }
    return true;
}

static char *refreshed_task_folder(const job_array *job, size_t number) {
    char *folder = task_folder(job, number);
    g_ptr_array_unref(folder_names(folder));
    return folder;
}

static bool submit(job_array *job, peg_error *error) {
    g_autofree char *script = make_script(job);
    g_autofree char *path = g_build_filename(job->folder, "task.sh", NULL);
    bool ok = make_task_folders(job, error) &&
              (!job->options->select.changed_from || save_changes(job, error)) &&
              (!job->options->select.changed_since || save_changes_since(job, error)) &&
              write_file(path, script, strlen(script), error) &&
              slurm_job_submit(&job->slurm, job->request->tasks, path, job->folder,
                               job->request->sbatch_options, error);
    // Slurm keeps a copy, and this one may hold a password.
    remove(path);
    return ok;
}

// A controller that does not answer is waited for, and the first silence of a spell is told.
static bool is_queued(const job_array *job, slurm_progress *last) {
    peg_error error;
    slurm_progress now = slurm_job_progress(&job->slurm, &error);
    if (now == SLURM_SILENT && *last != SLURM_SILENT)
        print_failure(&error);
    *last = now;
    return now == SLURM_ACTIVE ||
           (now == SLURM_SILENT && error.code != PEG_ERROR_MISSING && !run_is_stopping());
}

static size_t count_newly_finished(job_array *job) {
    size_t count = 0;
    for (size_t i = 0; i < job->request->tasks; i++) {
        g_autofree char *folder = refreshed_task_folder(job, i);
        g_auto(result_reader) journal = result_reader_open(folder, RESULTS_JOURNAL, NULL);
        if (journal.failed || fseeko(journal.stream, job->journal_offsets[i], SEEK_SET) != 0)
            continue;
        for (const journal_entry *entry; (entry = result_reader_next_entry(&journal));) {
            count += entry->state == MODEL_FINISHED;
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
    slurm_progress last = SLURM_ACTIVE;
    // It asks less and less often, to spare the controller.
    for (int ticks = 0, until_asking = 0; until_asking > 0 || is_queued(job, &last); ticks++) {
        if (until_asking-- == 0) {
            until_asking = cancelled ? 2 : MIN(2 + ticks / 20, LONGEST_WAIT);
            progress_advance(&bar, (double)count_newly_finished(job), 0);
        }
        g_usleep(G_USEC_PER_SEC / TICKS_A_SECOND);
        if (run_is_stopping() && !cancelled) {
            cancelled = true;
            until_asking = 0;
            peg_error error;
            if (!slurm_job_cancel(&job->slurm, &error))
                print_failure(&error);
        }
    }
    progress_advance(&bar, (double)count_newly_finished(job), 0);
    progress_end(&bar);
}

static exit_status collect(const job_array *job, results *out) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; i < job->request->tasks; i++) {
        g_autofree char *folder = refreshed_task_folder(job, i);
        g_autofree char *shown = short_path(folder);
        g_autoptr(run_header) header = results_read_header(folder, NULL);
        if (header)
            g_strv_builder_add(builder, shown);
        if (!(header && header->complete) && !run_is_stopping())
            say_line(stderr, STYLE_BAD,
                     "pegbar: Slurm task %s_%zu died before it finished; see %s.log", job->slurm.id,
                     i, shown);
    }
    g_auto(GStrv) folders = g_strv_builder_end(builder);
    if (folders[0])
        return merge_shards(folders, out, job->options->command, job->options->style);
    results_clear(out);
    peg_error error;
    error_set(&error, PEG_ERROR_MISSING, "no task of Slurm job %s got as far as a result",
              job->slurm.id);
    return print_failure(&error);
}

static bool is_finished(const job_array *job) {
    for (size_t i = 0; i < job->request->tasks; i++) {
        g_autofree char *folder = task_folder(job, i);
        g_autoptr(run_header) header = results_read_header(folder, NULL);
        if (!(header && header->complete))
            return false;
    }
    return true;
}

exit_status slurm_run(const run_plan *plan, const run_options *options,
                      const slurm_request *request) {
    peg_error error;
    g_autoptr(results) out = results_claim(options->out, &error);
    g_autoptr(run_header) previous =
        out && options->select.failed ? results_read_header(options->out, &error) : NULL;
    if (!out || (options->select.failed && !previous))
        return print_failure(&error);
    g_autofree char *relative = results_path(options->out, RESULTS_SHARDS);
    g_autofree char *folder = peg_path_absolute(relative);
    g_autofree off_t *offsets = g_new0(off_t, request->tasks);
    job_array job = {plan, options, request, folder, {0}, offsets};
    if (!options->select.resume || is_finished(&job))
        remove_recursively(folder);
    stop_on_signals();
    bool submitted = submit(&job, &error);
    g_auto(slurm_job) slurm = job.slurm;
    if (!submitted)
        return print_failure(&error);
    say_line(stderr, STYLE_PLAIN, "Submitted Slurm job %s, with %zu task%s", slurm.id,
             request->tasks, plural(request->tasks));
    wait_for(&job, plan->models->len);
    return collect(&job, out);
}
