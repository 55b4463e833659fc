/* What the files of the transport share. */
#ifndef SHARED_NET_INSIDE_H
#define SHARED_NET_INSIDE_H

#include <enet/enet.h>

#include "shared/base/bucket.h"
#include "shared/net/net.h"

struct NetLink {
    ENetPeer *peer;
    void *owner;     /* NULL while it is half-open or closing */
    HoistTime since; /* when it became so */
    Address local;   /* as in NetPath */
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
    bool picks_source;     /* it has many addresses, and the next two are in use */
    NetPath next;          /* of the datagram that ENet is about to read, or has just read */
    size_t last_recipient; /* a slot */
    size_t slots;
    NetLink links[]; /* one for each of ENet's peers */
};

static inline Endpoint endpoint_of(ENetAddress address)
{
    return (Endpoint){ENET_NET_TO_HOST_32(address.host), address.port};
}

static inline NetPath path_of(const NetLink *link)
{
    return (NetPath){link->local, endpoint_of(link->peer->address)};
}

static inline bool is_half_open(const ENetPeer *peer)
{
    return peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
}

/* Looks at a datagram, and delivers it if it is lone. Returns whether ENet should handle it. */
bool screen_datagram(NetHost *host, const NetDatagram *datagram);

/* Makes the host answer from the address that each client dialled. */
void source_watch(NetHost *host);

/* Notes where the next datagram was sent. Call it before each of ENet's reads. */
void source_peek(NetHost *host);

/* Gives the address to answer the datagram in hand from. Returns false in the rare case that the
 * datagram came between the peek and the read. */
bool source_of(const NetHost *host, Endpoint from, Address *local);

#endif
