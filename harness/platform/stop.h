// Stopping early. Work in hand is dropped, nothing new starts, and the reports are still written.
#ifndef PLATFORM_STOP_H
#define PLATFORM_STOP_H

#include <stdbool.h>

// On SIGINT and SIGTERM. A second signal ends the process at once.
void stop_on_signals(void);
void stop_now(void);
bool run_is_stopping(void);

#endif
