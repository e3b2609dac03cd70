#include "platform/children.h"

#include <errno.h>
#include <fcntl.h>
#include <omp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct child {
    pid_t id;
    size_t index;
    int answer; // a file in memory, which unlike a pipe never makes the child wait
} child;

static G_NORETURN void be_child(const child_jobs *jobs, const child *self) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    GVariant *answer = g_variant_new_variant(jobs->work(jobs->context, self->index));
    size_t size = g_variant_get_size(answer);
    _exit(write(self->answer, g_variant_get_data(answer), size) == (ssize_t)size ? 0 : 1);
}

static bool start(const child_jobs *jobs, size_t index, GArray *running, peg_error *error) {
    child next = {.id = -1, .index = index, .answer = memfd_create("answer", MFD_CLOEXEC)};
    fflush(NULL);
    if (next.answer >= 0 && (next.id = fork()) == 0)
        be_child(jobs, &next);
    if (next.id > 0) {
        g_array_append_val(running, next);
        return true;
    }
    error_set(error, PEG_ERROR_MEMORY, "cannot start a process: %s; give a lower --jobs",
              g_strerror(errno));
    if (next.answer >= 0)
        close(next.answer);
    return false;
}

static GVariant *read_answer(int descriptor) {
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(descriptor, FALSE, NULL);
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    if (!bytes || g_bytes_get_size(bytes) == 0)
        return NULL;
    g_autoptr(GVariant) boxed = g_variant_new_from_bytes(G_VARIANT_TYPE_VARIANT, bytes, FALSE);
    return g_variant_get_variant(boxed);
}

static void finish_one(const child_jobs *jobs, GArray *running) {
    int status = 0;
    pid_t id = wait(&status);
    g_assert(id > 0 || errno == EINTR);
    for (guint i = 0; i < running->len; i++) {
        child ended = g_array_index(running, child, i);
        if (ended.id != id)
            continue;
        g_autoptr(GVariant) answer = status == 0 ? read_answer(ended.answer) : NULL;
        g_autofree char *cause = WIFSIGNALED(status)
                                     ? g_strdup(g_strsignal(WTERMSIG(status)))
                                     : g_strdup_printf("exit status %d", WEXITSTATUS(status));
        close(ended.answer);
        g_array_remove_index_fast(running, i);
        jobs->done(jobs->context, ended.index, answer, cause);
        return;
    }
}

bool children_run(const child_jobs *jobs, peg_error *error) {
    // A child has none of OpenMP's idle threads, and would wait for them for ever.
    omp_pause_resource_all(omp_pause_soft);
    g_autoptr(GArray) running = g_array_new(FALSE, FALSE, sizeof(child));
    bool ok = true;
    for (size_t next = 0; (ok && next < jobs->count) || running->len > 0;) {
        if (ok && next < jobs->count && running->len < (guint)jobs->at_once)
            ok = start(jobs, next++, running, error);
        else
            finish_one(jobs, running);
    }
    return ok;
}
