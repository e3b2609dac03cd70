#include "support/measure.h"

#include "support/program.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

static double in_seconds(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / G_USEC_PER_SEC;
}

measurement measure_pegbar(const char *folder, const char *arguments, double kill_after) {
    g_autofree char *line = g_strconcat("'" PEGBAR_PROGRAM "' ", arguments, NULL);
    g_auto(GStrv) words = NULL;
    GPid child = 0;
    gint64 start = g_get_monotonic_time();
    assert_true(g_shell_parse_argv(line, NULL, &words, NULL) &&
                g_spawn_async(folder, words, NULL,
                              G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
                                  G_SPAWN_STDERR_TO_DEV_NULL,
                              NULL, NULL, &child, NULL));
    if (kill_after > 0) {
        g_usleep((gulong)(kill_after * G_USEC_PER_SEC));
        kill(child, SIGKILL);
    }
    int status = 0;
    struct rusage usage;
    assert_int_equal(wait4(child, &status, 0, &usage), child);
    return (measurement){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
                         in_seconds(usage.ru_utime) + in_seconds(usage.ru_stime),
                         (double)usage.ru_maxrss / 1024};
}
