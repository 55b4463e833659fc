/* Many small allocations that are freed together. */
#ifndef SHARED_MAP_ARENA_H
#define SHARED_MAP_ARENA_H

#include <stddef.h>

/* NULL is an empty arena. */
typedef struct Arena Arena;

/* Memory for bytes, integers or pointers, or NULL if it ran out. */
void *arena_take(Arena **arena, size_t size);

void arena_free(Arena *arena);

#endif
