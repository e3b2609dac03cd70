// XXH3 takes the widest vectors that it is compiled for. Its own dispatcher is not in every build
// of the library.
#include "simd/table_lanes.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t LANES_NAME(digest)(const void *data, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(data, size, seed);
}
