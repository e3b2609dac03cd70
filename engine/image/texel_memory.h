// Memory for texels. The kernel takes about as long to hand out fresh pages as a PNG takes to
// inflate, so some are kept for the next textures, whatever their size. Thread-safe.
#ifndef IMAGE_TEXEL_MEMORY_H
#define IMAGE_TEXEL_MEMORY_H

#include <stddef.h>

// Not zeroed. NULL if memory runs out.
void *texel_memory_take(size_t bytes);
void texel_memory_give_back(void *block, size_t bytes);

// Frees the pages that are being kept.
void texel_memory_trim(void);

#endif
