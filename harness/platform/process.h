// This process, as Linux and glibc show it.
#ifndef PLATFORM_PROCESS_H
#define PLATFORM_PROCESS_H

#include "common/failure.h"

// Opens the running program's own bytes, even if its file has been replaced since it started.
#define PROCESS_IMAGE "/proc/self/exe"

// The absolute path of the program. The caller frees it.
char *process_program_path(void);

// The most memory that has been resident at once, in this process or in a child that has ended.
size_t process_peak_bytes(void);

// The memory that is resident now, or 0 if the system does not tell.
size_t process_resident_bytes(void);

// Runs the whole of the program. A library that exits from within it ends it with EXIT_ERROR:
// libgomp exits with 1, which means "differs" here, when it cannot start a thread.
exit_status process_run(exit_status (*program)(char **arguments), char **arguments);

#endif
