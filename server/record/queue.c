#include "server/record/queue.h"

#include <stdlib.h>
#include <string.h>

bool chunk_queue_is_full(const ChunkQueue *queue)
{
    return atomic_load(&queue->bytes) >= CHUNK_QUEUE_LIMIT;
}

bool chunk_queue_has_space(const ChunkQueue *queue)
{
    return atomic_load(&queue->bytes) < CHUNK_QUEUE_LIMIT / 2;
}

bool chunk_queue_copy(ChunkQueue *queue, const Chunk *original)
{
    Chunk *chunk = malloc(sizeof *chunk + original->size);
    if (!chunk) {
        return false;
    }
    *chunk = *original;
    chunk->data = memcpy(chunk + 1, original->data, original->size);
    atomic_fetch_add(&queue->bytes, sizeof *chunk + chunk->size);
    chunk_queue_push(queue, chunk);
    return true;
}

void chunk_queue_push(ChunkQueue *queue, Chunk *chunk)
{
    Chunk *newest = atomic_load(&queue->newest);
    do {
        chunk->next = newest;
    } while (!atomic_compare_exchange_weak(&queue->newest, &newest, chunk));
}

Chunk *chunk_queue_take(ChunkQueue *queue)
{
    Chunk *oldest = NULL;
    for (Chunk *chunk = atomic_exchange(&queue->newest, NULL), *older; chunk; chunk = older) {
        older = chunk->next;
        chunk->next = oldest;
        oldest = chunk;
    }
    return oldest;
}

void chunk_queue_release(ChunkQueue *queue, Chunk *chunk)
{
    atomic_fetch_sub(&queue->bytes, sizeof *chunk + chunk->size);
    free(chunk);
}
