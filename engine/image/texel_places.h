// Places on a texture, for those who walk the texels under a mesh.
#ifndef IMAGE_TEXEL_PLACES_H
#define IMAGE_TEXEL_PLACES_H

enum { LINE_TEXELS = 16 }; // in a line of the cache

static inline int floor_to_int(double value) {
    int whole = (int)value;
    return whole - (whole > value);
}

static inline int ceil_to_int(double value) {
    return -floor_to_int(-value);
}

// The row or column that a repeating texture has there.
static inline int wrap(int value, int size) {
    return value >= 0 && value < size ? value : (value % size + size) % size;
}

#endif
