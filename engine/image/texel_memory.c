#include "image/texel_memory.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 << 20, CACHE_LINE_BYTES = 64, MAX_SPARE_BYTES = 128 << 20 };

// Written over the start of a block that is being kept.
typedef struct spare {
    struct spare *next;
    size_t bytes;
} spare;

static GMutex lock;
static spare *spares;

// Without a spare of that size, frees as much as is about to be allocated. Keeping blocks therefore
// never raises the peak.
static void *take_spare(size_t bytes) {
    g_mutex_lock(&lock);
    spare **link = &spares;
    while (*link && (*link)->bytes != bytes)
        link = &(*link)->next;
    spare *found = *link;
    if (found)
        *link = found->next;
    for (size_t freed = 0; !found && spares && freed < bytes;) {
        spare *unwanted = spares;
        spares = unwanted->next;
        freed += unwanted->bytes;
        free(unwanted);
    }
    g_mutex_unlock(&lock);
    return found;
}

// A last huge page that is only partly taken would be hundreds of small ones.
static size_t fill_last_page(size_t bytes) {
    size_t padding = -bytes % HUGE_PAGE_BYTES;
    return padding <= bytes / 16 ? bytes + padding : bytes;
}

void *texel_memory_take(size_t bytes) {
    bool is_large = bytes >= HUGE_PAGE_BYTES;
    void *block = is_large ? take_spare(bytes) : NULL;
    bytes = is_large ? fill_last_page(bytes) : bytes;
    if (block || posix_memalign(&block, is_large ? HUGE_PAGE_BYTES : CACHE_LINE_BYTES, bytes) != 0)
        return block;
    // Huge pages spare thousands of page faults now, and TLB misses when sampling.
    if (is_large)
        madvise(block, bytes, MADV_HUGEPAGE);
    return block;
}

void texel_memory_give_back(void *block, size_t bytes) {
    g_mutex_lock(&lock);
    size_t kept = bytes;
    for (const spare *one = spares; one; one = one->next)
        kept += one->bytes;
    if (bytes >= HUGE_PAGE_BYTES && kept <= MAX_SPARE_BYTES) {
        *(spare *)block = (spare){spares, bytes};
        spares = g_steal_pointer(&block);
    }
    g_mutex_unlock(&lock);
    free(block);
}

void texel_memory_trim(void) {
    take_spare(G_MAXSIZE);
}
