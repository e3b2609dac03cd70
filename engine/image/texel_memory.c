#include "image/texel_memory.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 << 20, CACHE_LINE_BYTES = 64, MAX_SPARE_PAGES = 64 };

// Huge pages of freed textures. They are moved into the next ones before any fresh page is taken,
// so keeping them never raises the peak.
static GMutex lock;
static void *spares[MAX_SPARE_PAGES];
static size_t spare_count;

static void *take_spare(void) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    return spare_count > 0 ? spares[--spare_count] : NULL;
}

static bool keep_spare(void *page) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&lock);
    if (spare_count == MAX_SPARE_PAGES)
        return false;
    spares[spare_count++] = page;
    return true;
}

static size_t round_to_pages(size_t bytes) {
    return bytes + -bytes % HUGE_PAGE_BYTES;
}

// A last page that is only partly used is hundreds of small ones, unless that would save little.
static size_t huge_part_of(size_t bytes) {
    return round_to_pages(bytes) - bytes <= bytes / 16 ? round_to_pages(bytes)
                                                       : bytes - bytes % HUGE_PAGE_BYTES;
}

static char *map_aligned(size_t bytes) {
    char *start = mmap(NULL, bytes + HUGE_PAGE_BYTES, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    size_t before = -(uintptr_t)start % HUGE_PAGE_BYTES;
    if (before > 0)
        munmap(start, before);
    munmap(start + before + bytes, HUGE_PAGE_BYTES - before);
    return start + before;
}

void *texel_memory_take(size_t bytes) {
    if (bytes < HUGE_PAGE_BYTES)
        return aligned_alloc(CACHE_LINE_BYTES, bytes + -bytes % CACHE_LINE_BYTES);
    char *block = map_aligned(round_to_pages(bytes));
    if (!block)
        return NULL;
    // Huge pages spare thousands of page faults now, and TLB misses when sampling.
    size_t huge = huge_part_of(bytes);
    madvise(block, huge, MADV_HUGEPAGE);
    void *spare = NULL;
    for (size_t at = 0; at < huge && (spare = take_spare()); at += HUGE_PAGE_BYTES) {
        if (mremap(spare, HUGE_PAGE_BYTES, HUGE_PAGE_BYTES, MREMAP_MAYMOVE | MREMAP_FIXED,
                   block + at) == MAP_FAILED) {
            munmap(spare, HUGE_PAGE_BYTES);
            munmap(block, round_to_pages(bytes));
            return NULL;
        }
    }
    return block;
}

void texel_memory_give_back(void *block, size_t bytes) {
    if (bytes < HUGE_PAGE_BYTES) {
        free(block);
        return;
    }
    size_t kept = 0;
    while (kept < huge_part_of(bytes) && keep_spare((char *)block + kept))
        kept += HUGE_PAGE_BYTES;
    if (kept < round_to_pages(bytes))
        munmap((char *)block + kept, round_to_pages(bytes) - kept);
}

void texel_memory_trim(void) {
    for (void *spare; (spare = take_spare());)
        munmap(spare, HUGE_PAGE_BYTES);
}
