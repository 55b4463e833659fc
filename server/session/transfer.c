#include "server/session/transfer.h"

void transfer_cancel(Transfer *transfer)
{
    buffer_free(&transfer->owned);
    *transfer = (Transfer){0};
}

void transfer_lend(Transfer *transfer, ChunkKind kind, Bytes bytes)
{
    transfer_cancel(transfer);
    *transfer = (Transfer){.kind = kind, .bytes = bytes};
}

void transfer_give(Transfer *transfer, ChunkKind kind, const Buffer *bytes)
{
    transfer_lend(transfer, kind, bytes_of(bytes));
    transfer->owned = *bytes;
}

Chunk transfer_next(Transfer *transfer, uint32_t epoch)
{
    size_t size = MIN(transfer->bytes.size - transfer->sent, CHUNK_SIZE);
    Chunk chunk = {.cargo = transfer->kind,
                   .epoch = epoch,
                   .offset = (uint32_t)transfer->sent,
                   .size = (uint32_t)transfer->bytes.size,
                   .data = {transfer->bytes.data + transfer->sent, size}};
    transfer->sent += size;
    return chunk;
}
