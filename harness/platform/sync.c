#include "platform/sync.h"

#include "common/files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool sync_to_disk(const char *path, peg_error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_to_write(path, error);
    // EINVAL: the file system has nothing to sync, as some have for folders.
    bool ok = fsync(descriptor) == 0 || errno == EINVAL || fail_to_write(path, error);
    close(descriptor);
    return ok;
}
