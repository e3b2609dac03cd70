#include "platform/stop.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>

static atomic_bool stopping;

void stop_now(void) {
    stopping = true;
}

bool run_is_stopping(void) {
    return stopping;
}

static void on_signal(G_GNUC_UNUSED int number) {
    stop_now();
}

void stop_on_signals(void) {
    struct sigaction action = {.sa_handler = on_signal,
                               .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}
