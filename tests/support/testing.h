// What every test needs: cmocka, scratch folders, and the way to the data.
#ifndef SUPPORT_TESTING_H
#define SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>
#include <glib.h>
#include <pegbar/pegbar.h>

// A copy that lives until the program ends, as all paths returned here do.
const char *kept_text(const char *text);

// A path in the repository.
const char *source_path(const char *format, ...) G_GNUC_PRINTF(1, 2);

// A path in ../shared, or in $PEGBAR_SHARED. Without that folder the test is skipped; in CI, where
// $CI is set, it fails.
const char *shared_path(const char *format, ...) G_GNUC_PRINTF(1, 2);

// A new, empty folder, removed when the program ends.
const char *scratch_folder(void);

const char *path_in(const char *folder, const char *format, ...) G_GNUC_PRINTF(2, 3);

// These make the folders on the way.
void write_bytes(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *text);
void copy_tree(const char *from, const char *to);
void remove_tree(const char *path);

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        const char *whole_ = (text);                                                               \
        if (!whole_ || !strstr(whole_, part))                                                      \
            fail_msg("expected \"%s\" in:\n%s", part, whole_ ? whole_ : "(null)");                 \
    } while (0)

// For calls that report through a peg_error: shows the message when they fail.
#define assert_ok(call, error)                                                                     \
    do {                                                                                           \
        if (!(call)) {                                                                             \
            fail_msg("%s", (error).message);                                                       \
            abort(); /* never reached, which analysers cannot tell */                              \
        }                                                                                          \
    } while (0)

#endif
