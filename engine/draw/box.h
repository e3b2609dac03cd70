// Rectangles of whole pixels.
#ifndef DRAW_BOX_H
#define DRAW_BOX_H

#include <glib.h>
#include <stdbool.h>

// `right` and `bottom` lie just outside. These functions make every empty box all zero.
typedef struct box {
    int left, top, right, bottom;
} box;

static inline bool box_is_empty(box a) {
    return a.left >= a.right || a.top >= a.bottom;
}

static inline bool box_equals(box a, box b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static inline box box_meet(box a, box b) {
    box both = {MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                MIN(a.bottom, b.bottom)};
    return box_is_empty(both) ? (box){0} : both;
}

static inline box box_join(box a, box b) {
    if (box_is_empty(a) || box_is_empty(b))
        return box_is_empty(a) ? b : a;
    return (box){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                 MAX(a.bottom, b.bottom)};
}

static inline bool box_holds(box outer, box inner) {
    return box_equals(box_meet(outer, inner), inner);
}

#endif
