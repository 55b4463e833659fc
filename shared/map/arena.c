#include "shared/map/arena.h"

#include <stdint.h>
#include <stdlib.h>

#include "shared/base/macros.h"

enum { BLOCK_WORDS = 1024 };

/* The newest of a list of blocks. */
struct Arena {
    Arena *older;
    size_t used, capacity; /* in words */
    uint64_t words[];
};

void *arena_take(Arena **arena, size_t size)
{
    size_t count = size / sizeof(uint64_t) + 1;
    Arena *block = *arena;
    if (!block || block->capacity - block->used < count) {
        size_t capacity = MAX(count, BLOCK_WORDS);
        block = malloc(sizeof *block + capacity * sizeof(uint64_t));
        if (!block) {
            return NULL;
        }
        *block = (Arena){.older = *arena, .capacity = capacity};
        *arena = block;
    }
    block->used += count;
    return block->words + block->used - count;
}

void arena_free(Arena *arena)
{
    while (arena) {
        Arena *older = arena->older;
        free(arena);
        arena = older;
    }
}
