// Generated libraries of small models, for the tests and benchmarks of long runs.
#ifndef SUPPORT_LIBRARY_H
#define SUPPORT_LIBRARY_H

#include <stddef.h>

// Writes NAME.model3.json with its rig and texture: a square that "Slide" moves by up to `reach`.
// Its mesh is called `mesh_id`.
void write_small_model(const char *folder, const char *name, const char *mesh_id, float reach);

// Writes models m0, m1... in folders of their own below `folder`, no two with the same ids.
void write_library(const char *folder, size_t count, float reach);

#endif
