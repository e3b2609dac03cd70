#include "platform/threads.h"

#include "common/terminal.h"
#include "common/text.h"
#include "platform/machine.h"

#include <omp.h>

int thread_number(void) {
    return omp_get_thread_num();
}

static void say_lowered(const char *variable, int threads, int possible, const char *advice) {
    say_line(stderr, STYLE_WARNING, "pegbar: using %d thread%s, not %d, because %s is set; %s",
             threads, plural((size_t)threads), possible, variable, advice);
}

int threads_choose(int wanted) {
    omp_set_dynamic(0);
    int possible = wanted ? wanted : machine_cores();
    int threads = !wanted && g_getenv("OMP_NUM_THREADS") ? omp_get_max_threads() : possible;
    if (threads > omp_get_thread_limit()) {
        threads = omp_get_thread_limit();
        say_lowered("OMP_THREAD_LIMIT", threads, possible, "unset it to use more");
    } else if (threads < possible) {
        say_lowered("OMP_NUM_THREADS", threads, possible, "unset it, or give --jobs");
    }
    return threads;
}
