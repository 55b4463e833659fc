/* Sends something large to one peer, in paced chunks on the bulk channel. */
#ifndef SERVER_CORE_TRANSFER_H
#define SERVER_CORE_TRANSFER_H

#include "server/core/lobby.h"

/* All zeros is no transfer. */
typedef struct Transfer {
    Cargo cargo;
    Bytes bytes;
    size_t sent;
    Buffer owned;
} Transfer;

static inline bool transfer_is_busy(const Transfer *transfer)
{
    return transfer->sent < transfer->bytes.size;
}

/* Starts on bytes that outlast the transfer, in place of any that is under way. */
void transfer_lend(Peer *peer, Cargo cargo, Bytes bytes);

/* The same, and takes the buffer over. */
void transfer_give(Peer *peer, Cargo cargo, Buffer *bytes);

/* Sends a tick's share of the chunks, if the link has room. */
void transfer_pump(Peer *peer);

void transfer_cancel(Transfer *transfer);

#endif
