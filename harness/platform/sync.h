#ifndef PLATFORM_SYNC_H
#define PLATFORM_SYNC_H

#include "common/failure.h"

// Waits until a file's bytes, or a folder's names, would survive a loss of power.
bool sync_to_disk(const char *path, peg_error *error);

#endif
