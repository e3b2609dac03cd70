// GLib's locks are bare futexes in a library that is not instrumented, so ThreadSanitizer cannot
// see them. Linked into a program, these take the place of GLib's functions and tell it.
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define WRAPPED(X)                                                                                 \
    X(g_mutex_lock)                                                                                \
    X(g_mutex_trylock)                                                                             \
    X(g_mutex_unlock) X(g_cond_wait) X(g_cond_wait_until) X(g_once_init_enter) X(g_once_init_leave)

#define DECLARE(name) static __typeof__(name) *real_##name;
WRAPPED(DECLARE)

__attribute__((constructor)) static void find_real_functions(void) {
#define FIND(name) real_##name = dlsym(RTLD_NEXT, #name);
    WRAPPED(FIND)
}

void g_mutex_lock(GMutex *mutex) {
    real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

gboolean g_mutex_trylock(GMutex *mutex) {
    gboolean taken = real_g_mutex_trylock(mutex);
    if (taken)
        __tsan_acquire(mutex);
    return taken;
}

void g_mutex_unlock(GMutex *mutex) {
    __tsan_release(mutex);
    real_g_mutex_unlock(mutex);
}

void g_cond_wait(GCond *condition, GMutex *mutex) {
    __tsan_release(mutex);
    real_g_cond_wait(condition, mutex);
    __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *condition, GMutex *mutex, gint64 end) {
    __tsan_release(mutex);
    gboolean signalled = real_g_cond_wait_until(condition, mutex, end);
    __tsan_acquire(mutex);
    return signalled;
}

gboolean(g_once_init_enter)(volatile void *location) {
    gboolean is_first = real_g_once_init_enter(location);
    __tsan_acquire((void *)location);
    return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result) {
    __tsan_release((void *)location);
    real_g_once_init_leave(location, result);
}
