// Memory that is freed all at once. Not thread-safe.
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <glib.h>
#include <pegbar/base.h>

// Zeroed means empty.
typedef struct arena {
    GPtrArray *blocks;
    GStringChunk *texts;
    size_t bytes;
} arena;

// Zeroed and aligned to 64 bytes. NULL only when the size overflows or memory runs out, so sizes
// read from a file are safe here.
void *arena_alloc(arena *memory, size_t count, size_t size) G_GNUC_WARN_UNUSED_RESULT;
#define ARENA_NEW(memory, type, count) ((type *)arena_alloc(memory, count, sizeof(type)))

// A copy of `text` byte for byte; NULL stays NULL.
const char *arena_text(arena *memory, const char *text);
const char *arena_printf(arena *memory, const char *format, ...) G_GNUC_PRINTF(2, 3);

void arena_clear(arena *memory);

#endif
