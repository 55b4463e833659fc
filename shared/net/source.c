/* Has a host that listens on every address answer each client from the one that it dialled. Left to
 * itself, the system picks the address by its routes, and the client ignores the answer.
 *
 * ENet neither learns where a datagram was sent, nor says where one is from. So the owner of the
 * socket looks at each datagram just before ENet reads it, and addresses each one just before ENet
 * sends it. */
#include "shared/net/inside.h"

/* ENet does not tell the compressor whose datagram it has. But it has just started that peer's
 * count of lost packets, if that was stopped, and Hoist has no other use for the count. ENet sends
 * in the order of the slots, so the search goes on from the last one. */
static NetLink *find_recipient(NetHost *host)
{
    size_t count = host->enet->peerCount;
    for (size_t i = 0, slot = host->last_recipient; i < count; i++, slot++) {
        slot = slot < count ? slot : 0;
        ENetPeer *peer = &host->enet->peers[slot];
        if (peer->packetLossEpoch != 0) {
            peer->packetLossEpoch = 0;
            host->last_recipient = slot;
            return &host->links[slot];
        }
    }
    return NULL;
}

/* A compressor that never compresses. ENet calls it once for each datagram, and then sends that. */
static size_t ENET_CALLBACK before_send(void *context, const ENetBuffer *buffers, size_t count,
                                        size_t size,
                                        enet_uint8 *out, /* NOLINT(*-non-const-parameter) */
                                        size_t limit)
{
    (void)buffers, (void)count, (void)size, (void)out, (void)limit;
    NetHost *host = context;
    const NetLink *link = find_recipient(host);
    if (link) {
        host->handlers.address_next(host->handlers.user, path_of(link));
    }
    return 0;
}

void source_watch(NetHost *host)
{
    host->picks_source = true;
    enet_host_compress(host->enet, &(ENetCompressor){.context = host, .compress = before_send});
}

void source_peek(NetHost *host)
{
    if (host->picks_source) {
        host->next = host->handlers.peek(host->handlers.user);
    }
}

bool source_of(const NetHost *host, Endpoint from, Address *local)
{
    const NetPath *next = &host->next;
    *local = next->local;
    return !host->picks_source ||
           (next->local && next->remote.address == from.address && next->remote.port == from.port);
}
