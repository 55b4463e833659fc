/* A priority queue of indexes, as a binary heap. All zeros is an empty one. */
#ifndef CLIENT_SOLVER_HEAP_H
#define CLIENT_SOLVER_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct HeapItem {
    uint32_t cost, index;
} HeapItem;

typedef struct Heap {
    HeapItem *items;
    size_t count, capacity;
} Heap;

/* False if memory ran out. */
bool heap_push(Heap *heap, HeapItem item);

/* Takes out the cheapest item, and of those the one with the highest index. False if it is empty.
 */
bool heap_pop(Heap *heap, HeapItem *item);

void heap_free(Heap *heap);

#endif
