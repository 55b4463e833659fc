/* The transport: ENet, with its traps guarded. A host and its links belong to one thread. */
#ifndef SHARED_NET_NET_H
#define SHARED_NET_NET_H

#include <hoist/protocol.h>

#include "shared/net/address.h"
#include "shared/wire/channel.h"

enum {
    NET_SLOTS_MAX = 4095,
    NET_SOCKET_BUFFER = 4 << 20, /* what a listening socket asks for */
    NET_DATAGRAM_MAX = 1200      /* bytes of UDP payload in any datagram, either way */
};

/* A lone datagram holds one packet of the fast channel, and nothing else. Its first four bytes,
 * under the mask, are the start. Its headers end with the size of that packet, in two bytes. */
#define NET_LONE_MASK 0xc000ffffU
#define NET_LONE_START 0x00004901U
#define NET_LONE_HEADERS 10U

typedef struct NetDatagram {
    Endpoint from;
    uint8_t *data;
    size_t size;
} NetDatagram;

/* The two ends of a link. */
typedef struct NetPath {
    Address local; /* the one that was dialled, or 0 where the socket has only one */
    Endpoint remote;
} NetPath;

typedef struct NetHost NetHost;
typedef struct NetLink NetLink;

/* They may send and close, but not destroy the host. */
typedef struct NetHandlers {
    void *user;
    /* A request to connect has come. Returns how many half-open links its address may have, so 0
     * leaves it unanswered. A host without this answers none. */
    size_t (*knock)(void *user, Address address);
    /* Returns the link's owner, for the next two, or NULL to drop the link. */
    void *(*opened)(void *user, NetLink *link, Address address);
    /* The handler may change the bytes. */
    void (*received)(void *owner, Channel channel, uint8_t *data, size_t size);
    /* The link is gone if `offence` is HOIST_REASON_NONE. Otherwise the other side has passed a
     * limit, and the owner should say so and close it. */
    void (*broke)(void *owner, HoistReason offence);
    /* Optional. Gives room for a whole datagram, which the caller will send on net_socket, so that
     * it can send many with one system call. */
    uint8_t *(*reserve)(void *user, NetPath path, size_t size);
    /* Optional. A packet for this owner is about to be received, so it may prefetch. */
    void (*expect)(const void *owner);
    /* Optional. A request to connect was turned away for how its ENet is set up. The `cause` is a
     * clause about that client. */
    void (*mismatched)(void *user, Address address, const char *cause);
    /* A host on 0.0.0.0 needs these two to answer from the address that was dialled. The first
     * gives the path of the next datagram in net_socket, which stays there, or else zeros. The
     * second has the next datagram that is sent on net_socket take this path. */
    NetPath (*peek)(void *user);
    void (*address_next)(void *user, NetPath path);
} NetHandlers;

/* UDP payload, ENet's headers included. */
typedef struct NetTraffic {
    uint64_t bytes_in, bytes_out, packets_in, packets_out;
} NetTraffic;

/* Port 0 picks a free one. */
NetHost *net_listen(Endpoint at, size_t slots, const NetHandlers *handlers, HoistError *error);

/* A host with a socket of its own and one link, which starts to connect. */
NetHost *net_dial(Endpoint to, const NetHandlers *handlers, HoistError *error);

/* Forgets the links without a word to anyone. NULL is allowed. */
void net_destroy(NetHost *host);

/* Reads what has arrived and calls the handlers. It never waits. */
void net_service(NetHost *host, HoistTime now);

/* Handles lone datagrams that the caller has read itself, and ignores any others. */
void net_take(NetHost *host, const NetDatagram *datagrams, size_t count, HoistTime now);

/* Sends what is queued. */
void net_flush(NetHost *host);

uint16_t net_port(const NetHost *host);
int net_socket(const NetHost *host);
NetTraffic net_traffic(const NetHost *host);

/* Whether it has no link at all, not even a half-open or closing one. */
bool net_is_idle(const NetHost *host);

/* Returns false if the packet could not be queued. */
bool net_send(NetLink *link, Channel channel, const uint8_t *data, size_t size);

/* The memory held by reliable packets that the other side has not acknowledged, in bytes. */
size_t net_backlog(const NetLink *link);
HoistTime net_round_trip(const NetLink *link);

/* Delivers what is queued, for a few seconds at most, and disconnects. The owner hears no more of
 * the link, and must not use it again. */
void net_close(NetLink *link);

#endif
