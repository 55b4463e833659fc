#include "shared/transport/enet/link.h"

#include "shared/transport/enet/fast_path.h"
#include "shared/transport/enet/sizes.h"

enum { PACKET_COST = 160 /* what ENet allocates for a queued packet, beyond its bytes */ };

static void ENET_CALLBACK on_packet_freed(ENetPacket *packet)
{
    EnetLink *link = packet->userData;
    link->backlog -= (uint32_t)packet->dataLength + PACKET_COST;
}

/* Unsequenced packets, unlike ENet's plain unreliable ones, never wait for a reliable one. But ENet
 * would make reliable fragments of one that is too large. */
static bool queue(EnetLink *link, Channel channel, Bytes bytes)
{
    bool reliable = channel != CHANNEL_FAST;
    size_t fragment = link->peer->mtu - ENET_TRANSPORT_HEADERS;
    if (!reliable && bytes.size > fragment) {
        return false;
    }
    ENetPacket *packet =
        enet_packet_create(bytes.data, bytes.size,
                           reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet || enet_peer_send(link->peer, (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
        return false;
    }
    if (reliable) {
        packet->userData = link;
        packet->freeCallback = on_packet_freed;
        link->backlog += (uint32_t)bytes.size + PACKET_COST;
        link->acks_due += (uint32_t)(1 + bytes.size / fragment);
    }
    link->transport->unflushed = true;
    return true;
}

static bool send_packet(Link *base, Channel channel, Bytes packet)
{
    EnetLink *link = (EnetLink *)base;
    bool fast = channel == CHANNEL_FAST;
    if (link->peer->state != ENET_PEER_STATE_CONNECTED ||
        (fast && ENET_TRANSPORT_HEADERS + packet.size > ENET_TRANSPORT_DATAGRAM_MAX)) {
        return false;
    }
    return (fast && link->transport->fast_path && fast_path_send(link, packet)) ||
           queue(link, channel, packet);
}

static size_t backlog(const Link *link)
{
    return ((const EnetLink *)link)->backlog;
}

static HoistTime round_trip(const Link *link)
{
    return ((const EnetLink *)link)->peer->roundTripTime * MILLISECOND;
}

static void close_link(Link *base)
{
    EnetLink *link = (EnetLink *)base;
    link->owner = NULL;
    link->closed = true;
    link->since = link->transport->now;
    link->transport->unflushed = true;
    enet_peer_disconnect_later(link->peer, 0);
}

const LinkOps enet_link_ops = {send_packet, backlog, round_trip, close_link};
