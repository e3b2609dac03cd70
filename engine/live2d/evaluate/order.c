#include "live2d/evaluate/order.h"

#include <string.h>

// An entry is an item's sort key above its number, so that ties fall in file order.
enum { KEY_SHIFT = 32 };

bool render_sorter_init(render_sorter *sorter, const live2d_rig *rig, arena *memory) {
    *sorter = (render_sorter){.draw_orders = ARENA_NEW(memory, int32_t, rig->object_count),
                              .entries = ARENA_NEW(memory, uint64_t, rig->item_count),
                              .spare = ARENA_NEW(memory, uint64_t, rig->item_count),
                              .group_starts = ARENA_NEW(memory, uint32_t, rig->group_count)};
    if (!sorter->draw_orders || !sorter->entries || !sorter->spare || !sorter->group_starts)
        return false;
    for (uint32_t i = 0; i < rig->item_count; i++)
        sorter->entries[i] = i;
    return true;
}

static uint32_t end_of_ascent(const uint64_t *entries, uint32_t start, uint32_t count) {
    uint32_t end = MIN(start + 1, count);
    while (end < count && entries[end - 1] < entries[end])
        end++;
    return end;
}

static void merge(uint64_t *entries, uint32_t start, uint32_t middle, uint32_t end,
                  uint64_t *spare) {
    uint32_t waiting = middle - start;
    memcpy(spare, entries + start, waiting * sizeof *spare);
    for (uint32_t left = 0, right = middle, out = start; left < waiting;)
        entries[out++] =
            right < end && entries[right] < spare[left] ? entries[right++] : spare[left++];
}

// A natural merge sort: unlike qsort it never allocates, and it is linear on sorted input.
static void sort_entries(uint64_t *entries, uint32_t count, uint64_t *spare) {
    for (uint32_t start = 0;;) {
        uint32_t middle = end_of_ascent(entries, start, count);
        uint32_t end = end_of_ascent(entries, middle, count);
        if (middle < end)
            merge(entries, start, middle, end, spare);
        if (start == 0 && end == count)
            return;
        start = end == count ? 0 : end;
    }
}

static void order_group(render_sorter *sorter, const live2d_rig *rig, uint32_t index,
                        peg_state *states) {
    const rig_group *group = &rig->groups[index];
    uint64_t *entries = sorter->entries + group->first_item;
    for (uint32_t i = 0; i < group->item_count; i++) {
        uint32_t item = (uint32_t)entries[i];
        int64_t order = CLAMP(sorter->draw_orders[rig->items[item]], group->lowest, group->highest);
        entries[i] = (uint64_t)(order - group->lowest) << KEY_SHIFT | item;
    }
    sort_entries(entries, group->item_count, sorter->spare);

    uint32_t position = sorter->group_starts[index];
    for (uint32_t i = 0; i < group->item_count; i++) {
        uint32_t object = rig->items[(uint32_t)entries[i]];
        if (object >= rig->meshes.first) {
            states[object - rig->meshes.first].render_order = (int32_t)position++;
            continue;
        }
        const rig_object *part = &rig->objects[object];
        if (part->folder.offscreen != RIG_NONE)
            states[rig->objects[part->folder.offscreen].drawable].render_order =
                (int32_t)position++;
        sorter->group_starts[part->folder.group] = position;
        position += rig->groups[part->folder.group].span;
    }
}

void render_sorter_run(render_sorter *sorter, const live2d_rig *rig, peg_state *states) {
    for (uint32_t i = 0; i < rig->group_count; i++)
        order_group(sorter, rig, i, states);
}
