/* Something large that is being sent to one client, in chunks. */
#ifndef SERVER_SESSION_TRANSFER_H
#define SERVER_SESSION_TRANSFER_H

#include "shared/wire/message.h"

/* All zeros is no transfer. */
typedef struct Transfer {
    ChunkKind kind;
    Bytes bytes;
    size_t sent;
    Buffer owned;
} Transfer;

static inline bool transfer_is_busy(const Transfer *transfer)
{
    return transfer->sent < transfer->bytes.size;
}

/* Starts on bytes that outlast the transfer, in place of any that is under way. */
void transfer_lend(Transfer *transfer, ChunkKind kind, Bytes bytes);

/* The same, and takes the buffer over. */
void transfer_give(Transfer *transfer, ChunkKind kind, const Buffer *bytes);

/* The next chunk of a busy transfer. */
Chunk transfer_next(Transfer *transfer, uint32_t epoch);

void transfer_cancel(Transfer *transfer);

#endif
