#include "base/sort.h"

#include <string.h>

// Through a GArray, since no call that sorts a bare array is in every supported GLib undeprecated.
void sort_stably(void *items, size_t count, size_t item_size, GCompareDataFunc compare,
                 void *context) {
    if (count < 2)
        return;
    g_autoptr(GArray) array = g_array_new(FALSE, FALSE, (guint)item_size);
    g_array_append_vals(array, items, (guint)count);
    g_array_sort_with_data(array, compare, context);
    memcpy(items, array->data, count * item_size);
}
