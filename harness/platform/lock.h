// Advisory locks, which keep two pegbars out of one folder and end with the process. With
// PEGBAR_LOCKS=off, for file systems that have none, the file is made but not locked.
#ifndef PLATFORM_LOCK_H
#define PLATFORM_LOCK_H

#include "common/failure.h"

// Locks the whole file, making it if need be. Returns a descriptor for `lock_release`, or -1:
// with `busy` set and no error if another process holds the lock.
int lock_file(const char *path, bool *busy, peg_error *error);

// Waits for one byte of the file, and returns as `lock_file` does. Unlike a classic POSIX lock,
// this one also holds between threads. It works on NFS.
int lock_byte(const char *path, uint32_t offset, peg_error *error);

// Takes -1 too.
void lock_release(int lock);

#endif
