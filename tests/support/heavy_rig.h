// A generated rig for the profiler: a chain of small warps, each with a mesh, and among them one
// with a far finer grid and more keyforms.
#ifndef SUPPORT_HEAVY_RIG_H
#define SUPPORT_HEAVY_RIG_H

#define HEAVY_RIG_WARP "Heavy"
enum { HEAVY_RIG_POINTS = 41 * 41, HEAVY_RIG_KEYFORMS = 8, HEAVY_RIG_DEPTH = 3 };

// Writes a bare .moc3.
void heavy_rig_write(const char *path);

#endif
