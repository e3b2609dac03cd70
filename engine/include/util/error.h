#ifndef UTIL_ERROR_H
#define UTIL_ERROR_H

#include <glib.h>
#include <pegbar/base.h>

// Fills `error`, which may be NULL or supply an argument. Word the message as
// "file: place: cause; what to do".
void error_set(peg_error *error, peg_error_code code, const char *format, ...) G_GNUC_PRINTF(3, 4);

// For `return FAIL(...)`. A macro, so that compilers and analysers see the false.
#define FAIL(...) (error_set(__VA_ARGS__), false)

#endif
