#ifndef BASE_SORT_H
#define BASE_SORT_H

#include <glib.h>

// Items that compare equal keep their order, which qsort does not promise.
void sort_stably(void *items, size_t count, size_t item_size, GCompareDataFunc compare,
                 void *context);

#endif
