#include "server/core/transfer.h"

#include "server/core/peer.h"

enum { CHUNKS_PER_TICK = 8, IN_FLIGHT_MAX = 48 << 10 };

void transfer_cancel(Transfer *transfer)
{
    buffer_free(&transfer->owned);
    *transfer = (Transfer){0};
}

void transfer_lend(Peer *peer, Cargo cargo, Bytes bytes)
{
    transfer_cancel(&peer->transfer);
    peer->transfer = (Transfer){.cargo = cargo, .bytes = bytes};
}

void transfer_give(Peer *peer, Cargo cargo, Buffer *bytes)
{
    transfer_lend(peer, cargo, bytes_of(bytes));
    peer->transfer.owned = *bytes;
    if (bytes->failed) {
        peer_refuse(peer, HOIST_REASON_SERVER_FULL, NULL);
    }
}

void transfer_pump(Peer *peer)
{
    Transfer *transfer = &peer->transfer;
    for (int i = 0; i < CHUNKS_PER_TICK && transfer_is_busy(transfer); i++) {
        if (!peer->link || peer->lobby->io.backlog(peer->link) > IN_FLIGHT_MAX) {
            return;
        }
        size_t size = MIN(transfer->bytes.size - transfer->sent, CHUNK_SIZE);
        Chunk chunk = {.cargo = transfer->cargo,
                       .epoch = peer->feed.epoch,
                       .offset = (uint32_t)transfer->sent,
                       .size = (uint32_t)transfer->bytes.size,
                       .data = {transfer->bytes.data + transfer->sent, size}};
        peer_send(peer, &(Message){MESSAGE_CHUNK, .chunk = chunk});
        transfer->sent += size;
    }
    if (!transfer_is_busy(transfer)) {
        transfer_cancel(transfer);
    }
}
