// The constructed JMX files, and edits to copies of them. Every failure fails the test.
#ifndef SUPPORT_JMX_FILES_H
#define SUPPORT_JMX_FILES_H

#include "support/testing.h"

// The constructed game of tests/data, with loose files or with archives.
const char *jmx_loose_root(void);
const char *jmx_packed_root(void);

// A copy of the loose one, to edit.
const char *jmx_copy_root(void);

// The path of a constructed resource, such as "walker", or of a compound, such as "knight.cpd".
const char *jmx_path(const char *root, const char *name);

// Editing files in place. jmx_find gives the offset of the first of some bytes.
size_t jmx_find(const char *path, const void *bytes, size_t size);
void jmx_patch(const char *path, size_t offset, const void *bytes, size_t size);
void jmx_patch_u32(const char *path, size_t offset, uint32_t value);

// The offset of the nth mod with this tag in a constructed resource.
size_t jmx_find_mod(const char *path, uint32_t tag, size_t nth);

#endif
