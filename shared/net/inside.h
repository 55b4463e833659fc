/* What the files of the transport share. */
#ifndef NET_INSIDE_H
#define NET_INSIDE_H

#include <enet/enet.h>

#include "base/bucket.h"
#include "net/net.h"

struct NetLink {
    ENetPeer *peer;
    void *owner;     /* NULL while it is half-open or closing */
    HoistTime since; /* when it became so */
    bool closed;     /* by net_close, which a handler may call before the link has an owner */
    size_t backlog;
    size_t acks_due; /* for the reliable packets sent */
    uint16_t cookie; /* what a half-open peer must acknowledge */
    uint16_t group;  /* numbers the unsequenced packets that are sent in batches */
    Bucket commands;
};

struct NetHost {
    ENetHost *enet;
    NetHandlers handlers;
    HoistTime now, swept_at;
    NetTraffic traffic;
    bool unflushed;
    size_t slots;
    NetLink links[]; /* one for each of ENet's peers */
};

static inline Endpoint endpoint_of(ENetAddress address)
{
    return (Endpoint){ENET_NET_TO_HOST_32(address.host), address.port};
}

static inline bool is_half_open(const ENetPeer *peer)
{
    return peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
}

/* Looks at a datagram, and delivers it if it is lone. Returns whether ENet should handle it. */
bool screen_datagram(NetHost *host, const NetDatagram *datagram);

#endif
