#include "platform/lock.h"

#include "common/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static bool locks_are_off(void) {
    return g_strcmp0(g_getenv("PEGBAR_LOCKS"), "off") == 0;
}

static int open_lock(const char *path, peg_error *error) {
    int lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        fail_to_write(path, error);
    return lock;
}

// Lustre mounted without `flock` answers ENOSYS, and NFS without its lock daemon ENOLCK.
static int fail_to_lock(int lock, const char *path, peg_error *error) {
    if (errno == ENOSYS || errno == ENOLCK || errno == EOPNOTSUPP)
        error_set(error, ERROR_OUTPUT,
                  "%s: its file system offers no locks (%s); set PEGBAR_LOCKS=off, and let only "
                  "one command at a time write there",
                  path, g_strerror(errno));
    else
        fail_to_write(path, error);
    close(lock);
    return -1;
}

int lock_file(const char *path, bool *busy, peg_error *error) {
    *busy = false;
    int lock = open_lock(path, error);
    if (lock < 0 || locks_are_off() || flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    *busy = errno == EWOULDBLOCK;
    return fail_to_lock(lock, path, *busy ? NULL : error);
}

int lock_byte(const char *path, uint32_t offset, peg_error *error) {
    int lock = open_lock(path, error);
    if (lock < 0 || locks_are_off())
        return lock;
    struct flock range = {.l_type = F_WRLCK, .l_start = (off_t)offset, .l_len = 1};
    while (fcntl(lock, F_OFD_SETLKW, &range) != 0) {
        if (errno != EINTR)
            return fail_to_lock(lock, path, error);
    }
    return lock;
}

void lock_release(int lock) {
    if (lock >= 0)
        close(lock);
}
