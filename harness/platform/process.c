#include "platform/process.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static bool has_returned;

char *process_program_path(void) {
    return g_file_read_link(PROCESS_IMAGE, NULL);
}

size_t process_peak_bytes(void) {
    struct rusage own = {0};
    struct rusage children = {0};
    getrusage(RUSAGE_SELF, &own);
    getrusage(RUSAGE_CHILDREN, &children);
    return (size_t)MAX(own.ru_maxrss, children.ru_maxrss) * 1024;
}

size_t process_resident_bytes(void) {
    g_autofree char *text = NULL;
    const char *second =
        g_file_get_contents("/proc/self/statm", &text, NULL, NULL) ? strchr(text, ' ') : NULL;
    return second ? g_ascii_strtoull(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

static void check_exit(int status, G_GNUC_UNUSED void *context) {
    if (has_returned || status == 0)
        return;
    fputs("pegbar: stopped for want of threads or memory; give a lower --jobs, or raise the "
          "limits that `ulimit -a` shows\n",
          stderr);
    _exit(EXIT_ERROR);
}

exit_status process_run(exit_status (*program)(char **arguments), char **arguments) {
    // A file-size limit is then a failure to write, like a full disk.
    signal(SIGXFSZ, SIG_IGN);
    // Inherited as ignored, it would hide how children ended.
    signal(SIGCHLD, SIG_DFL);
    on_exit(check_exit, NULL);
    exit_status status = program(arguments);
    has_returned = true;
    return status;
}
