// Names as Silkroad spells them: in CP949, in any letter case, with either slash.
#ifndef FILES_NAMES_H
#define FILES_NAMES_H

#include <glib.h>
#include <stdbool.h>

// Valid UTF-8 for a NUL-terminated CP949 text. One that is not CP949 has its high bytes escaped.
char *name_from_cp949(const char *bytes);

// The form in which names are compared: UTF-8, composed, with ASCII in lower case. A name that is
// not UTF-8 is taken to be CP949.
char *name_fold(const char *name);

// A reference with "/" between its components, and without empty and "." ones. NULL if it could
// leave its root, through ".." or a drive letter.
char *name_tidy_reference(const char *reference);

// Whether `name` ends in `suffix`, in any letter case.
bool name_ends_with(const char *name, const char *suffix);

// For g_ptr_array_sort: texts in byte order.
int name_compare_items(const void *first, const void *second);

#endif
