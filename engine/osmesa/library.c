// All contexts of one copy of OSMesa share one llvmpipe screen, which rasterises under a lock. So
// each renderer at work gets a copy of its own, loaded from memory. LLVM is still loaded only once.
#include "osmesa/library.h"

#include "util/error.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#define LIBRARY_NAME "libOSMesa.so.8"

static GMutex lock;
static GSList *idle;   // gl_library
static void *original; // the handle of the installed file
static GMutex original_at_work;

// Two threads at work in one copy can crash it.
static void wait_for_turn(const gl_library *gl) {
    if (gl->is_original)
        g_mutex_lock(&original_at_work);
}

static void end_turn(const gl_library *gl) {
    if (gl->is_original)
        g_mutex_unlock(&original_at_work);
}

// The descriptor stays open: its number is the copy's name, which must not come up again.
static void *load_copy(void) {
    struct link_map *map = NULL;
    if (dlinfo(original, RTLD_DI_LINKMAP, &map) != 0)
        return NULL;
    int from = open(map->l_name, O_RDONLY | O_CLOEXEC);
    if (from < 0)
        return NULL;
    int copy = memfd_create(LIBRARY_NAME, MFD_CLOEXEC);
    ssize_t sent = -1;
    while (copy >= 0 && (sent = sendfile(copy, from, NULL, INT_MAX)) > 0)
        continue;
    close(from);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", copy);
    void *handle = sent == 0 ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    if (!handle && copy >= 0)
        close(copy);
    return handle;
}

static void *load(peg_error *error) {
    if (original) {
        // Where the system forbids running code from memory, renderers take turns on the original.
        void *copy = load_copy();
        return copy ? copy : original;
    }
    // Callers run a renderer for each core, so llvmpipe is to start no threads of its own.
    g_setenv("LP_NUM_THREADS", "0", FALSE);
    original = dlopen(LIBRARY_NAME, RTLD_NOW | RTLD_LOCAL);
    if (!original)
        error_set(error, PEG_ERROR_RENDERER,
                  "cannot load OSMesa: %s; install the package libosmesa6, or use the native "
                  "renderer",
                  dlerror());
    return original;
}

// ISO C has no cast from an object pointer to a function pointer.
static bool find_symbol(void *handle, const char *name, void *function) {
    void *address = dlsym(handle, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

static bool start(gl_library *gl, void *handle, peg_error *error) {
    __typeof__(OSMesaGetProcAddress) *find = NULL;
    __typeof__(OSMesaCreateContextAttribs) *create = NULL;
    bool ok = find_symbol(handle, "OSMesaGetProcAddress", &find) &&
              find_symbol(handle, "OSMesaCreateContextAttribs", &create) &&
              find_symbol(handle, "OSMesaMakeCurrent", &gl->make_current);
#define FIND(name)                                                                                 \
    gl->name = ok ? (__typeof__(gl->name))(void (*)(void))find("gl" #name) : NULL;                 \
    ok = gl->name != NULL;
    GL_FUNCTIONS(FIND)
#undef FIND
    // The compatibility profile reads vertices where they lie, without a copy into a buffer.
    static const int attributes[][2] = {{OSMESA_FORMAT, OSMESA_RGBA},
                                        {OSMESA_PROFILE, OSMESA_COMPAT_PROFILE},
                                        {OSMESA_CONTEXT_MAJOR_VERSION, 3},
                                        {OSMESA_CONTEXT_MINOR_VERSION, 3},
                                        {0, 0}};
    gl->context = ok ? create(attributes[0], NULL) : NULL;
    return gl->context || FAIL(error, PEG_ERROR_RENDERER,
                               "this OSMesa offers no OpenGL 3.3; install a libosmesa6 built with "
                               "llvmpipe, or use the native renderer");
}

gl_library *library_borrow(peg_error *error) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    (void)locker;
    if (idle) {
        gl_library *gl = idle->data;
        idle = g_slist_delete_link(idle, idle);
        return gl;
    }
    gl_library gl = {0};
    void *handle = load(error);
    gl.is_original = handle == original;
    wait_for_turn(&gl);
    bool ok = handle && start(&gl, handle, error);
    end_turn(&gl);
    return ok ? g_memdup2(&gl, sizeof gl) : NULL;
}

void library_return(gl_library *gl) {
    g_mutex_lock(&lock);
    idle = g_slist_prepend(idle, gl);
    g_mutex_unlock(&lock);
}

bool library_enter(gl_library *gl, peg_error *error) {
    wait_for_turn(gl);
    if (gl->make_current(gl->context, &gl->window, GL_UNSIGNED_BYTE, 1, 1))
        return true;
    end_turn(gl);
    return FAIL(error, PEG_ERROR_RENDERER, "OSMesa cannot make its context current");
}

void library_leave(gl_library *gl) {
    gl->make_current(NULL, NULL, 0, 0, 0);
    end_turn(gl);
}
