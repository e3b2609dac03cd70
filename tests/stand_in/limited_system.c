// Preloaded, it makes the system refuse what some systems do: locks with STAND_IN_NO_LOCKS set,
// and threads with STAND_IN_NO_THREADS.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pegbar/base.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/file.h>

#define NEXT(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static bool refuses_locks(void) {
    if (!getenv("STAND_IN_NO_LOCKS"))
        return false;
    errno = ENOSYS;
    return true;
}

PEG_API int flock(int descriptor, int operation) {
    return refuses_locks() ? -1 : NEXT(flock)(descriptor, operation);
}

PEG_API int fcntl(int descriptor, int command, ...) {
    va_list rest;
    va_start(rest, command);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    return command == F_OFD_SETLKW && refuses_locks() ? -1
                                                      : NEXT(fcntl)(descriptor, command, argument);
}

PEG_API int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                           void *(*start)(void *), void *argument) {
    return getenv("STAND_IN_NO_THREADS")
               ? EAGAIN
               : NEXT(pthread_create)(thread, attributes, start, argument);
}
