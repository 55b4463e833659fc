/* Carries bytes from the rooms' threads to the one that writes files, with no lock. */
#ifndef RECORD_QUEUE_H
#define RECORD_QUEUE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Bytes in the queue past which it takes no more. */
enum { CHUNK_QUEUE_LIMIT = 64 * 1024 * 1024 };

struct RecordFile;

/* The contents of a file's next block. One of size 0 is the file's own, and ends it. */
typedef struct Chunk {
    struct Chunk *next;
    struct RecordFile *file;
    const uint8_t *data;
    size_t size;
} Chunk;

/* All zeros is an empty queue. */
typedef struct ChunkQueue {
    _Atomic(Chunk *) newest;
    atomic_size_t bytes;
} ChunkQueue;

bool chunk_queue_is_full(const ChunkQueue *queue);

/* Queues a copy of the bytes, of which there is at least one. Fails if memory ran out. */
bool chunk_queue_copy(ChunkQueue *queue, struct RecordFile *file, const uint8_t *data, size_t size);

/* Queues the caller's own chunk. */
void chunk_queue_push(ChunkQueue *queue, Chunk *chunk);

/* Takes all that is queued, as a list with the oldest first. */
Chunk *chunk_queue_take(ChunkQueue *queue);

/* Frees a chunk that chunk_queue_copy made. Until then it counts toward the limit. */
void chunk_queue_release(ChunkQueue *queue, Chunk *chunk);

#endif
