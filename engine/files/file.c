#include "files/file.h"

#include "util/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(const file_span *file, peg_error *error) {
    if (errno == ENOENT || errno == ENOTDIR)
        return FAIL(error, PEG_ERROR_MISSING, "%s: no such file", file->path);
    return FAIL(error, PEG_ERROR_IO, "%s: cannot be read: %s", file->path, g_strerror(errno));
}

static bool read_run(int descriptor, const file_span *file, uint64_t offset, peg_bytes *bytes,
                     peg_error *error) {
    for (size_t done = 0; done < bytes->size;) {
        ssize_t got =
            pread(descriptor, bytes->data + done, bytes->size - done, (off_t)(offset + done));
        if (got == 0)
            return FAIL(error, PEG_ERROR_IO, "%s: offset %zu: the file shrank while it was read",
                        file->path, done);
        if (got < 0 && errno != EINTR)
            return fail_with_errno(file, error);
        done += (size_t)MAX(got, 0);
    }
    bytes->data[bytes->size] = '\0';
    return true;
}

static bool read_open_file(int descriptor, const file_span *file, size_t limit, bool head_only,
                           peg_bytes *bytes, peg_error *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return fail_with_errno(file, error);
    if (!S_ISREG(status.st_mode))
        return FAIL(error, PEG_ERROR_IO, "%s: is %s, not a file", file->path,
                    S_ISDIR(status.st_mode) ? "a folder" : "a device or a pipe");

    uint64_t on_disk = (uint64_t)status.st_size;
    uint64_t offset = file->archive ? file->offset : 0;
    uint64_t size = file->archive ? file->size : on_disk;
    if (offset > on_disk || size > on_disk - offset)
        return FAIL(error, PEG_ERROR_FORMAT,
                    "%s: offset %" G_GUINT64_FORMAT
                    ": lies past the end of its archive, which is cut off; copy it again",
                    file->path, offset);
    if (size > limit && !head_only)
        return FAIL(error, PEG_ERROR_LIMIT,
                    "%s: %" G_GUINT64_FORMAT " bytes is over the limit of %zu MiB for such a file",
                    file->path, size, limit >> 20);

    bytes->size = (size_t)MIN(size, limit);
    bytes->data = g_try_malloc(bytes->size + 1);
    if (!bytes->data)
        return FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory to read it", file->path);
    if (!read_run(descriptor, file, offset, bytes, error))
        return false;
    if (g_str_has_prefix((const char *)bytes->data, "version https://git-lfs"))
        return FAIL(error, PEG_ERROR_FORMAT,
                    "%s: is a Git LFS pointer, not the file itself; run `git lfs pull`",
                    file->path);
    return true;
}

static bool read_span(const file_span *file, size_t limit, bool head_only, peg_bytes *bytes,
                      peg_error *error) {
    *bytes = (peg_bytes){0};
    // O_NONBLOCK, or opening a named pipe would wait for ever.
    int descriptor =
        open(file->archive ? file->archive : file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return fail_with_errno(file, error);
    bool ok = read_open_file(descriptor, file, limit, head_only, bytes, error);
    close(descriptor);
    if (!ok)
        peg_bytes_free(bytes);
    return ok;
}

bool file_read(const file_span *file, size_t limit, peg_bytes *bytes, peg_error *error) {
    return read_span(file, limit, false, bytes, error);
}

bool file_read_head(const file_span *file, size_t count, peg_bytes *bytes, peg_error *error) {
    return read_span(file, count, true, bytes, error);
}

bool peg_read_file(const char *path, size_t limit, peg_bytes *bytes, peg_error *error) {
    return file_read(&(file_span){.path = path}, limit, bytes, error);
}

void peg_bytes_free(peg_bytes *bytes) {
    g_free(bytes->data);
    *bytes = (peg_bytes){0};
}
