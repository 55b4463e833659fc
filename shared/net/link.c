/* Sends on a link, and closes it. */
#include <string.h>

#include "shared/net/inside.h"

enum { PACKET_COST = 160 /* what ENet allocates for a queued packet, beyond its bytes */ };

static NetHost *host_of(NetLink *link)
{
    NetLink *first = link - link->peer->incomingPeerID;
    return (NetHost *)(void *)((char *)first - offsetof(NetHost, links));
}

/* Writes the datagram that ENet would for one unsequenced packet, straight into the caller's
 * batch. That saves three allocations and a system call. */
static void send_in_batch(NetHost *host, NetLink *link, const uint8_t *data, size_t size)
{
    const ENetPeer *peer = link->peer;
    int session = peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    uint16_t header = ENET_HOST_TO_NET_16((uint16_t)(peer->outgoingPeerID | session));
    link->group++;
    ENetProtocolSendUnsequenced command = {
        .header = {ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
                   CHANNEL_FAST},
        .unsequencedGroup = ENET_HOST_TO_NET_16(link->group),
        .dataLength = ENET_HOST_TO_NET_16((uint16_t)size),
    };
    size_t total = sizeof header + sizeof command + size;
    uint8_t *out = host->handlers.reserve(host->handlers.user, path_of(link), total);
    memcpy(out, &header, sizeof header);
    memcpy(out + sizeof header, &command, sizeof command);
    memcpy(out + sizeof header + sizeof command, data, size);
    host->traffic.bytes_out += total;
    host->traffic.packets_out++;
}

static void on_packet_freed(ENetPacket *packet)
{
    NetLink *link = packet->userData;
    link->backlog -= packet->dataLength + PACKET_COST;
}

/* Unsequenced packets, unlike ENet's plain unreliable ones, never wait for a reliable one. But ENet
 * would make reliable fragments of one that is too large. */
static bool send_queued(NetLink *link, Channel channel, const uint8_t *data, size_t size)
{
    bool reliable = channel != CHANNEL_FAST;
    size_t fragment =
        link->peer->mtu - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment);
    if (!reliable && size > fragment) {
        return false;
    }
    ENetPacket *packet = enet_packet_create(
        data, size, reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet || enet_peer_send(link->peer, (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
        return false;
    }
    if (reliable) {
        packet->userData = link;
        packet->freeCallback = on_packet_freed;
        link->backlog += size + PACKET_COST;
        link->acks_due += 1 + size / fragment;
    }
    return true;
}

bool net_send(NetLink *link, Channel channel, const uint8_t *data, size_t size)
{
    NetHost *host = host_of(link);
    size_t headers = sizeof(ENetProtocolHeader) + sizeof(ENetProtocolSendUnsequenced);
    if (link->peer->state != ENET_PEER_STATE_CONNECTED ||
        (channel == CHANNEL_FAST && size + headers > NET_DATAGRAM_MAX)) {
        return false;
    }
    if (channel == CHANNEL_FAST && host->handlers.reserve) {
        send_in_batch(host, link, data, size);
        return true;
    }
    host->unflushed = true;
    return send_queued(link, channel, data, size);
}

size_t net_backlog(const NetLink *link)
{
    return link->backlog;
}

HoistTime net_round_trip(const NetLink *link)
{
    return link->peer->roundTripTime * MILLISECOND;
}

void net_close(NetLink *link)
{
    NetHost *host = host_of(link);
    link->owner = NULL;
    link->closed = true;
    link->since = host->now;
    host->unflushed = true;
    enet_peer_disconnect_later(link->peer, 0);
}
