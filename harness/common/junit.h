// Text in JUnit files.
#ifndef COMMON_JUNIT_H
#define COMMON_JUNIT_H

#include <glib.h>

// Escapes `raw`, and appends `before` and `after` as they are.
void junit_append(GString *xml, const char *before, const char *raw, const char *after);

char *junit_class_name(const char *key);

#endif
