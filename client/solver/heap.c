#include "client/solver/heap.h"

#include <stdlib.h>

#include "shared/base/buffer.h"

static bool goes_before(HeapItem a, HeapItem b)
{
    return a.cost != b.cost ? a.cost < b.cost : a.index > b.index;
}

bool heap_push(Heap *heap, HeapItem item)
{
    if (!array_reserve(&heap->items, &heap->capacity, heap->count + 1, sizeof item)) {
        return false;
    }
    size_t at = heap->count++;
    for (; at > 0 && goes_before(item, heap->items[(at - 1) / 2]); at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = item;
    return true;
}

bool heap_pop(Heap *heap, HeapItem *item)
{
    if (heap->count == 0) {
        return false;
    }
    *item = heap->items[0];
    HeapItem last = heap->items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; child = 2 * at + 1) {
        child += child + 1 < heap->count && goes_before(heap->items[child + 1], heap->items[child]);
        if (!goes_before(heap->items[child], last)) {
            break;
        }
        heap->items[at] = heap->items[child];
        at = child;
    }
    heap->items[at] = last;
    return true;
}

void heap_free(Heap *heap)
{
    free(heap->items);
    *heap = (Heap){0};
}
