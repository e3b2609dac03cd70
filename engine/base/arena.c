#include "base/arena.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64, TEXT_BLOCK = 4096 };

void *arena_alloc(arena *memory, size_t count, size_t size) {
    size_t bytes = 0;
    void *block = NULL;
    if (!g_size_checked_mul(&bytes, count, size) ||
        posix_memalign(&block, ALIGNMENT, MAX(bytes, 1)) != 0)
        return NULL;
    if (!memory->blocks)
        memory->blocks = g_ptr_array_new_with_free_func(free);
    g_ptr_array_add(memory->blocks, block);
    memory->bytes += bytes;
    return memset(block, 0, bytes);
}

const char *arena_text(arena *memory, const char *text) {
    if (!text)
        return NULL;
    if (!memory->texts)
        memory->texts = g_string_chunk_new(TEXT_BLOCK);
    memory->bytes += strlen(text) + 1;
    return g_string_chunk_insert(memory->texts, text);
}

const char *arena_printf(arena *memory, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_text(memory, text);
}

void arena_clear(arena *memory) {
    if (memory->blocks)
        g_ptr_array_unref(memory->blocks);
    if (memory->texts)
        g_string_chunk_free(memory->texts);
    *memory = (arena){0};
}
