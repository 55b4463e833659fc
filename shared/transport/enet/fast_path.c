#include "shared/transport/enet/fast_path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/error.h"
#include "shared/base/prefetch.h"
#include "shared/transport/enet/packet_filter.h"

enum {
    BATCHES_MAX = 1024, /* in one service, so that a flood cannot hold a tick for ever */
    FIRST_RETRY_MS = 250,
    UNSEQUENCED = ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
    HEADERS = offsetof(ENetProtocolHeader, sentTime) + sizeof(ENetProtocolSendUnsequenced)
};

/* A datagram that holds one packet of the fast channel and nothing else, as nearly all do. ENet
 * would make a system call for each, and scan all of its peers for every 256. */
static const UdpSteering single_unsequenced = {
    .mask = (uint32_t)ENET_PROTOCOL_HEADER_FLAG_MASK << 16 | 0xffff,
    .start = UNSEQUENCED << 8 | CHANNEL_FAST,
    .header_size = HEADERS};

typedef struct FastPath {
    UdpReader *reader;     /* NULL for a client, and where the kernel cannot steer */
    UdpWriter *writer;     /* NULL for a client */
    bool picks_source;     /* it listens on every address, and the next two are in use */
    UdpPath next;          /* of the datagram that ENet is about to read, or has just read */
    size_t last_recipient; /* a slot */
} FastPath;

/* ENet's intercept callback has no user pointer, so the transport in service is noted here. */
static _Thread_local EnetTransport *in_service;

static UdpPath path_of(const EnetLink *link)
{
    ENetAddress remote = link->peer->address;
    return (UdpPath){link->local, ENET_NET_TO_HOST_32(remote.host), remote.port};
}

/* ENet does not learn which address a datagram was sent to. So each one is looked at just before
 * ENet reads it. */
static void peek(EnetTransport *transport)
{
    if (transport->fast_path->picks_source) {
        transport->fast_path->next = udp_peek(transport->host->socket);
    }
}

/* A datagram that came between the peek and the read has no known destination. */
static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event)
{
    EnetTransport *transport = in_service;
    UdpPath next = transport->fast_path->next;
    UdpPath path = {next.local, ENET_NET_TO_HOST_32(host->receivedAddress.host),
                    host->receivedAddress.port};
    bool has_source = !transport->fast_path->picks_source ||
                      (next.local && next.remote == path.remote && next.port == path.port);
    UdpDatagram datagram = {path, host->receivedData, host->receivedDataLength};
    bool accepted = packet_filter_accepts(transport, &datagram, has_source);
    (void)event;
    peek(transport);
    return !accepted;
}

/* ENet does not tell the compressor whose datagram it has. But it has just started that peer's
 * count of lost packets, if that was stopped, and Hoist has no other use for the count. ENet sends
 * in the order of the slots, so the search goes on from the last one. */
static const EnetLink *find_recipient(EnetTransport *transport)
{
    size_t count = transport->host->peerCount;
    for (size_t i = 0, slot = transport->fast_path->last_recipient; i < count; i++, slot++) {
        slot = slot < count ? slot : 0;
        ENetPeer *peer = &transport->host->peers[slot];
        if (peer->packetLossEpoch != 0) {
            peer->packetLossEpoch = 0;
            transport->fast_path->last_recipient = slot;
            return &transport->links[slot];
        }
    }
    return NULL;
}

/* A compressor that never compresses. ENet calls it just before it sends each datagram, which is
 * the moment to set that datagram's source address. */
static size_t ENET_CALLBACK before_send(void *context, const ENetBuffer *buffers, size_t count,
                                        size_t size,
                                        enet_uint8 *out, /* NOLINT(*-non-const-parameter) */
                                        size_t limit)
{
    (void)buffers, (void)count, (void)size, (void)out, (void)limit;
    EnetTransport *transport = context;
    const EnetLink *link = find_recipient(transport);
    if (link) {
        udp_address_next(transport->host->socket, path_of(link));
    }
    return 0;
}

/* Left to itself, the system picks a source address by its routes, and a client that dialled
 * another ignores the answer. */
static int answer_from_dialled_address(EnetTransport *transport, HoistError *error)
{
    if (!udp_note_destinations(transport->host->socket)) {
        return failure(error, HOIST_ERROR_IO,
                       "this system does not say which address was dialled, so give --bind one");
    }
    transport->fast_path->picks_source = true;
    enet_host_compress(transport->host,
                       &(ENetCompressor){.context = transport, .compress = before_send});
    return HOIST_OK;
}

/* Only a system that lacks a feature is a reason to go on without it. */
static int open_batches(EnetTransport *transport, HoistError *error)
{
    FastPath *fast = transport->fast_path;
    fast->writer = udp_writer_create(transport->host->socket);
    if (!fast->writer) {
        return out_of_memory(error);
    }
    fast->reader = udp_reader_open(transport->host->socket, single_unsequenced, SOCKET_BUFFER);
    if (fast->reader) {
        transport->base.sockets[transport->base.socket_count++] = udp_reader_socket(fast->reader);
    } else if (errno == EMFILE || errno == ENFILE || errno == ENOMEM) {
        return failure(error, HOIST_ERROR_IO, "%s", strerror(errno));
    } else {
        transport->limitation =
            "this system cannot steer datagrams, so inputs are read one at a time";
    }
    return HOIST_OK;
}

/* The build has checked the headers' version. The library may have been replaced since. */
int fast_path_start(EnetTransport *transport, HoistError *error)
{
    ENetHost *host = transport->host;
    if (enet_linked_version() != ENET_VERSION) {
        transport->limitation = "ENet is not the version that Hoist was built with, so it uses "
                                "ENet's public API alone";
        return HOIST_OK;
    }
    transport->fast_path = calloc(1, sizeof *transport->fast_path);
    if (!transport->fast_path) {
        return out_of_memory(error);
    }
    host->intercept = intercept;
    host->maximumPacketSize = PACKET_MAX;
    fast_path_trim(transport, 1);
    if (!transport->listens) {
        host->peers->roundTripTime = FIRST_RETRY_MS;
        return HOIST_OK;
    }
    int status = open_batches(transport, error);
    bool on_every_address = host->address.host == ENET_HOST_ANY;
    return status || !on_every_address ? status : answer_from_dialled_address(transport, error);
}

void fast_path_stop(EnetTransport *transport)
{
    transport->host->peerCount = transport->slots;
    udp_reader_close(transport->fast_path->reader);
    udp_writer_destroy(transport->fast_path->writer);
    free(transport->fast_path);
}

void fast_path_prepare(EnetTransport *transport)
{
    in_service = transport;
    /* No bandwidth is limited, but after every join ENet's throttle would write to all peers. */
    transport->host->bandwidthThrottleEpoch = enet_time_get();
    peek(transport);
}

/* Each pass asks for the memory that the next needs, for all of the datagrams at once. */
static void deliver_batch(EnetTransport *transport, const UdpDatagram *datagrams, size_t count)
{
    const EnetLink *links[UDP_READ_BATCH];
    for (size_t i = 0; i < count; i++) {
        links[i] = packet_filter_link(transport, &datagrams[i]);
        if (links[i]) {
            prefetch(links[i], offsetof(EnetLink, local));
            prefetch(&transport->host->peers[links[i] - transport->links],
                     offsetof(ENetPeer, channels));
        }
    }
    for (size_t i = 0; i < count && transport->handlers.prefetch; i++) {
        if (links[i] && links[i]->owner) {
            transport->handlers.prefetch(links[i]->owner);
        }
    }
    for (size_t i = 0; i < count; i++) {
        transport->base.traffic.bytes_in += datagrams[i].size;
        transport->base.traffic.packets_in++;
        packet_filter_accepts(transport, &datagrams[i], false);
    }
}

void fast_path_receive(EnetTransport *transport)
{
    UdpReader *reader = transport->fast_path->reader;
    UdpDatagram datagrams[UDP_READ_BATCH];
    size_t count = UDP_READ_BATCH;
    for (int batch = 0; reader && count == UDP_READ_BATCH && batch < BATCHES_MAX; batch++) {
        count = udp_reader_read(reader, datagrams);
        deliver_batch(transport, datagrams, count);
    }
}

/* Writes the datagram that ENet would, which saves three allocations and a system call. */
bool fast_path_send(EnetLink *link, Bytes packet)
{
    EnetTransport *transport = link->transport;
    if (!transport->fast_path->writer) {
        return false;
    }
    const ENetPeer *peer = link->peer;
    int session = peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    uint16_t header = ENET_HOST_TO_NET_16((uint16_t)(peer->outgoingPeerID | session));
    link->group++;
    ENetProtocolSendUnsequenced command = {
        .header = {UNSEQUENCED, CHANNEL_FAST},
        .unsequencedGroup = ENET_HOST_TO_NET_16(link->group),
        .dataLength = ENET_HOST_TO_NET_16((uint16_t)packet.size),
    };
    size_t size = HEADERS + packet.size;
    uint8_t *out = udp_writer_reserve(transport->fast_path->writer, path_of(link), size);
    memcpy(out, &header, sizeof header);
    memcpy(out + sizeof header, &command, sizeof command);
    memcpy(out + HEADERS, packet.data, packet.size);
    transport->base.traffic.bytes_out += size;
    transport->base.traffic.packets_out++;
    return true;
}

void fast_path_flush(EnetTransport *transport)
{
    if (transport->fast_path->writer) {
        udp_writer_flush(transport->fast_path->writer);
    }
}

/* The packet filter raises the count again as peers come. */
void fast_path_trim(EnetTransport *transport, size_t used)
{
    transport->host->peerCount = used;
}
