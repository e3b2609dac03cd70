// From a render target's premultiplied pixels to a PNG's: each colour becomes
// min(255, ⌊(255·C + ⌊A/2⌋)/A⌋), or 0 where A is 0. `from` may be `to`.
#ifndef DRAW_UNPREMULTIPLY_H
#define DRAW_UNPREMULTIPLY_H

#include <stdint.h>

void unpremultiply(const uint32_t *from, uint32_t *to, int count);

#endif
