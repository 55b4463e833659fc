#include "shared/transport/enet/slots.h"

static const HoistTime unowned_life = 4 * SECOND;

size_t slots_expire(EnetTransport *transport)
{
    size_t used = 1;
    for (size_t i = 0; i < transport->host->peerCount; i++) {
        const EnetLink *link = &transport->links[i];
        if (link->peer->state == ENET_PEER_STATE_DISCONNECTED) {
            continue;
        }
        if (!link->owner && transport->now - link->since > unowned_life) {
            enet_peer_reset(link->peer);
        } else {
            used = i + 1;
        }
    }
    return used;
}

static size_t count_vetted(const EnetTransport *transport, enet_uint32 host)
{
    size_t count = 0;
    for (size_t i = 0; i < transport->slots; i++) {
        const EnetLink *link = &transport->links[i];
        count += link->vetted && link->peer->address.host == host;
    }
    return count;
}

static void vet(EnetTransport *transport, EnetLink *link)
{
    const TransportHandlers *handlers = &transport->handlers;
    ENetAddress from = link->peer->address;
    size_t allowed = handlers->requested(handlers->user, address_of(from));
    link->vetted = allowed > 0 && count_vetted(transport, from.host) < allowed;
    link->since = transport->now;
    if (!link->vetted) {
        enet_peer_reset(link->peer);
    }
}

void slots_vet_requests(EnetTransport *transport)
{
    EnetLink *oldest = NULL;
    bool has_free_slot = false;
    for (EnetLink *link = transport->links; link < transport->links + transport->slots; link++) {
        if (link->owner) {
            continue;
        }
        link->vetted = link->vetted && is_half_open(link->peer);
        if (!link->vetted && is_half_open(link->peer)) {
            vet(transport, link);
        }
        has_free_slot |= link->peer->state == ENET_PEER_STATE_DISCONNECTED;
        oldest = link->vetted && (!oldest || link->since < oldest->since) ? link : oldest;
    }
    if (oldest && !has_free_slot) {
        oldest->vetted = false;
        enet_peer_reset(oldest->peer);
    }
}

void slots_drop_closing(EnetTransport *transport, ENetAddress address)
{
    for (size_t i = 0; i < transport->host->peerCount; i++) {
        const EnetLink *link = &transport->links[i];
        ENetPeer *peer = link->peer;
        bool closing = !link->owner && (peer->state == ENET_PEER_STATE_DISCONNECT_LATER ||
                                        peer->state == ENET_PEER_STATE_DISCONNECTING);
        if (closing && peer->address.host == address.host && peer->address.port == address.port) {
            enet_peer_reset(peer);
        }
    }
}
