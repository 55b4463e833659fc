/* A host's life, and its event loop. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/error.h"
#include "shared/net/inside.h"

enum {
    READS_PER_SERVICE = 256, /* where enet_host_service stops, whatever is left */
    SERVICES_MAX = 128,      /* in one net_service, so that a flood cannot hold a tick for ever */
    WAITING_MAX = 128 << 10, /* received bytes that may wait for an earlier packet */
    LOOPBACK = 0x7f000001,
    FIRST_RETRY_MS = 250,
    PING_MS = 20000,   /* sessions notice silence themselves, so pings only measure */
    TIMEOUT_MS = 30000 /* ENet's default gives up within a blackout of 6 s */
};

static const HoistTime unowned_life = 4 * SECOND;

/* ENet's intercept callback has no user pointer, so the host in service is noted here. */
static _Thread_local NetHost *in_service;

static int intercept(ENetHost *enet, ENetEvent *event)
{
    (void)event;
    NetDatagram datagram = {endpoint_of(enet->receivedAddress), enet->receivedData,
                            enet->receivedDataLength};
    NetHost *host = in_service;
    bool passes = screen_datagram(host, &datagram);
    source_peek(host);
    return !passes;
}

static NetHost *create_host(const ENetAddress *address, size_t slots, const NetHandlers *handlers)
{
    NetHost *host = calloc(1, sizeof *host + slots * sizeof host->links[0]);
    if (!host || enet_initialize() != 0 ||
        !(host->enet = enet_host_create(address, slots, CHANNEL_COUNT, 0, 0))) {
        int cause = errno;
        free(host);
        errno = cause;
        return NULL;
    }
    host->handlers = *handlers;
    host->slots = slots;
    host->enet->mtu = NET_DATAGRAM_MAX;
    for (size_t i = 0; i < slots; i++) {
        host->links[i].peer = &host->enet->peers[i];
        host->links[i].peer->mtu = NET_DATAGRAM_MAX;
    }
    host->enet->intercept = intercept;
    host->enet->maximumPacketSize = PACKET_MAX;
    host->enet->maximumWaitingData = WAITING_MAX;
    /* ENet scans this many slots several times a service. The screen raises it as peers come. */
    host->enet->peerCount = 1;
    return host;
}

NetHost *net_listen(Endpoint at, size_t slots, const NetHandlers *handlers, HoistError *error)
{
    ENetAddress address = {ENET_HOST_TO_NET_32(at.address), at.port};
    NetHost *host = create_host(&address, slots, handlers);
    if (!host) {
        char text[ADDRESS_TEXT_SIZE];
        const char *cause = errno == EADDRINUSE ? "the port is in use" : strerror(errno);
        error_store(error, HOIST_ERROR_IO, "cannot listen on %s:%u: %s",
                    address_format(at.address, text), at.port, cause);
        return NULL;
    }
    enet_socket_set_option(host->enet->socket, ENET_SOCKOPT_RCVBUF, NET_SOCKET_BUFFER);
    enet_socket_set_option(host->enet->socket, ENET_SOCKOPT_SNDBUF, NET_SOCKET_BUFFER);
    if (at.address == ENET_HOST_ANY && handlers->peek) {
        source_watch(host);
    }
    return host;
}

NetHost *net_dial(Endpoint to, const NetHandlers *handlers, HoistError *error)
{
    ENetAddress address = {ENET_HOST_TO_NET_32(to.address), to.port};
    /* A socket for a server on this machine need not be open to any other. */
    ENetAddress loopback = {ENET_HOST_TO_NET_32(LOOPBACK), 0};
    NetHost *host = create_host(to.address >> 24 == LOOPBACK >> 24 ? &loopback : NULL, 1, handlers);
    ENetPeer *peer = host ? enet_host_connect(host->enet, &address, CHANNEL_COUNT, 0) : NULL;
    if (!peer) {
        error_store(error, HOIST_ERROR_IO, "Cannot open a socket: %s.", strerror(errno));
        net_destroy(host);
        return NULL;
    }
    peer->roundTripTime = FIRST_RETRY_MS;
    host->unflushed = true;
    return host;
}

void net_destroy(NetHost *host)
{
    if (host) {
        host->enet->peerCount = host->slots;
        enet_host_destroy(host->enet);
        free(host);
    }
}

/* What is still being resent to an old socket would now reach the new one on the same port. */
static void forget_closed_at(NetHost *host, ENetAddress address)
{
    for (const NetLink *link = host->links; link < host->links + host->enet->peerCount; link++) {
        const ENetPeer *peer = link->peer;
        bool closing = !link->owner && (peer->state == ENET_PEER_STATE_DISCONNECT_LATER ||
                                        peer->state == ENET_PEER_STATE_DISCONNECTING);
        if (closing && peer->address.host == address.host && peer->address.port == address.port) {
            enet_peer_reset(link->peer);
        }
    }
}

static void open_link(NetHost *host, NetLink *link)
{
    ENetPeer *peer = link->peer;
    forget_closed_at(host, peer->address);
    /* The throttle would discard unreliable packets whenever the round trip rises. This turns it
     * off at both ends. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    host->unflushed = true;
    enet_peer_timeout(peer, 0, TIMEOUT_MS, TIMEOUT_MS);
    enet_peer_ping_interval(peer, PING_MS);
    link->commands = (Bucket){0};
    link->acks_due = link->group = 0;
    link->closed = false;
    Address address = endpoint_of(peer->address).address;
    void *owner = NULL;
    if (peer->channelCount == CHANNEL_COUNT) {
        owner = host->handlers.opened(host->handlers.user, link, address);
    } else if (host->handlers.mismatched) {
        host->handlers.mismatched(host->handlers.user, address,
                                  "it asks for fewer than three channels");
    }
    link->owner = link->closed ? NULL : owner;
    if (!owner && !link->closed) {
        enet_peer_disconnect_now(peer, 0);
    }
}

static void handle_event(NetHost *host, const ENetEvent *event)
{
    NetLink *link = &host->links[event->peer->incomingPeerID];
    void *owner = link->owner;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        open_link(host, link);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (owner) {
            host->handlers.received(owner, event->channelID, event->packet->data,
                                    event->packet->dataLength);
        }
        enet_packet_destroy(event->packet);
    } else if (owner) {
        link->owner = NULL;
        host->handlers.broke(owner, HOIST_REASON_NONE);
    }
}

/* Moves ENet's 32-bit totals into ours. */
static void count_traffic(NetHost *host)
{
    ENetHost *enet = host->enet;
    host->traffic.bytes_in += enet->totalReceivedData;
    host->traffic.bytes_out += enet->totalSentData;
    host->traffic.packets_in += enet->totalReceivedPackets;
    host->traffic.packets_out += enet->totalSentPackets;
    enet->totalReceivedData = enet->totalReceivedPackets = 0;
    enet->totalSentData = enet->totalSentPackets = 0;
}

/* Returns whether the socket may hold more. An error is one bad datagram, and never fatal. */
static bool service_once(NetHost *host)
{
    ENetEvent event;
    in_service = host;
    source_peek(host);
    int result = enet_host_service(host->enet, &event, 0);
    bool cut_short = result < 0 || (result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE) ||
                     host->enet->totalReceivedPackets >= READS_PER_SERVICE;
    count_traffic(host);
    if (result > 0) {
        handle_event(host, &event);
    }
    while (enet_host_check_events(host->enet, &event) > 0) {
        handle_event(host, &event);
    }
    return cut_short;
}

/* Frees the slots of links that never finished opening or closing, which ENet would keep for
 * 30 s, and stops scanning the free slots at the end. */
static void sweep(NetHost *host)
{
    size_t used = 1;
    for (size_t i = 0; i < host->enet->peerCount; i++) {
        NetLink *link = &host->links[i];
        if (link->peer->state == ENET_PEER_STATE_DISCONNECTED) {
            continue;
        }
        if (!link->owner && host->now - link->since > unowned_life) {
            enet_peer_reset(link->peer);
        } else {
            used = i + 1;
        }
    }
    host->enet->peerCount = used;
    host->swept_at = host->now;
}

void net_service(NetHost *host, HoistTime now)
{
    host->now = now;
    host->unflushed = false;
    /* No bandwidth is limited, but after every join ENet's throttle would write to all peers. */
    host->enet->bandwidthThrottleEpoch = enet_time_get();
    for (int i = 0; i < SERVICES_MAX && service_once(host); i++) {
    }
    if (host->handlers.knock && now - host->swept_at >= SECOND / 2) {
        sweep(host);
    }
}

void net_flush(NetHost *host)
{
    if (host->unflushed) {
        host->unflushed = false;
        enet_host_flush(host->enet);
        count_traffic(host);
    }
}

uint16_t net_port(const NetHost *host)
{
    return host->enet->address.port;
}

int net_socket(const NetHost *host)
{
    return (int)host->enet->socket;
}

NetTraffic net_traffic(const NetHost *host)
{
    return host->traffic;
}

bool net_is_idle(const NetHost *host)
{
    return host->enet->peerCount == 1 && host->enet->peers->state == ENET_PEER_STATE_DISCONNECTED;
}
