#include "shared/transport/enet/packet_filter.h"

#include <sodium.h>
#include <string.h>

#include "shared/transport/enet/sizes.h"

enum {
    FRAGMENTS_MAX = 16,
    STRAY_ACK_COST = 4,
    CHECKSUM_SIZE = 4,
    AHEAD_MAX = 512 /* reliable packets that may come before one that is missing */
};

/* Each datagram costs a token, and so does each command in it; see cost_of. */
static const Rate command_rate = {SECOND / 4000, 4000};

/* One of a datagram's commands, and the packet that follows it, if any. */
typedef struct Command {
    ENetProtocol fields;
    unsigned type;
    uint8_t *data;
    size_t size;
} Command;

static size_t payload_size(const Command *command)
{
    const ENetProtocol *fields = &command->fields;
    switch (command->type) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return ENET_NET_TO_HOST_16(fields->sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        return ENET_NET_TO_HOST_16(fields->sendUnreliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return ENET_NET_TO_HOST_16(fields->sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        return ENET_NET_TO_HOST_16(fields->sendFragment.dataLength);
    default:
        return 0;
    }
}

/* Reads the command at `*at`, and steps over it. Unreliable fragments, which Hoist never uses and
 * ENet leaks, count as malformed. */
static bool read_command(uint8_t **at, const uint8_t *end, Command *command)
{
    size_t left = (size_t)(end - *at);
    command->type = left > 0 ? **at & ENET_PROTOCOL_COMMAND_MASK : 0;
    if (command->type == 0 || command->type >= ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT) {
        return false;
    }
    size_t size = enet_protocol_command_size((enet_uint8)command->type);
    if (size > left) {
        return false;
    }
    memcpy(&command->fields, *at, size);
    command->data = *at + size;
    command->size = payload_size(command);
    if (command->size > left - size) {
        return false;
    }
    *at += size + command->size;
    return true;
}

static bool is_too_large(const Command *command)
{
    const ENetProtocolSendFragment *fragment = &command->fields.sendFragment;
    return command->type == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT &&
           (ENET_NET_TO_HOST_32(fragment->totalLength) > PACKET_MAX ||
            ENET_NET_TO_HOST_32(fragment->fragmentCount) > FRAGMENTS_MAX);
}

static bool is_past(const ENetChannel *channel, uint16_t number, int allowed)
{
    uint16_t ahead =
        (uint16_t)(ENET_NET_TO_HOST_16(number) - channel->incomingReliableSequenceNumber);
    return ahead > allowed && ahead <= INT16_MAX;
}

/* Whether ENet would have to keep the command for longer than is reasonable. A reliable one that
 * is dropped for this is sent again. */
static bool is_far_ahead(const ENetPeer *peer, const Command *command)
{
    const ENetProtocol *fields = &command->fields;
    if (fields->header.channelID >= peer->channelCount) {
        return false;
    }
    const ENetChannel *channel = &peer->channels[fields->header.channelID];
    switch (command->type) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return is_past(channel, fields->header.reliableSequenceNumber, AHEAD_MAX);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        return is_past(channel, fields->header.reliableSequenceNumber, 0);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        return is_past(channel, fields->sendFragment.startSequenceNumber, AHEAD_MAX);
    default:
        return false;
    }
}

/* An acknowledgement that is due is free. Any other has ENet search all that is outstanding. */
static int64_t cost_of(EnetLink *link, const Command *command)
{
    if (command->type != ENET_PROTOCOL_COMMAND_ACKNOWLEDGE) {
        return 1;
    }
    if (link->acks_due == 0) {
        return STRAY_ACK_COST;
    }
    link->acks_due--;
    return 0;
}

static bool guesses_cookie(const EnetLink *link, const Command *command)
{
    uint16_t number = command->fields.acknowledge.receivedReliableSequenceNumber;
    return is_half_open(link->peer) && command->type == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE &&
           ENET_NET_TO_HOST_16(number) != link->cookie;
}

/* A new socket may get the port of an old one, and with it what was still being sent there. ENet
 * would take a stale disconnect, or a stale answer, for a refusal. */
static bool is_stale(const ENetPeer *peer, const Command *first)
{
    return peer->state == ENET_PEER_STATE_CONNECTING &&
           (first->type != ENET_PROTOCOL_COMMAND_VERIFY_CONNECT ||
            first->fields.verifyConnect.connectID != peer->connectID);
}

static bool report_offence(EnetTransport *transport, EnetLink *link, HoistReason offence)
{
    if (link->owner) {
        transport->handlers.broke(transport->handlers.user, link->owner, offence);
    }
    return false;
}

/* Nearly all datagrams are one unsequenced packet. Those go straight to the owner. */
static bool deliver_unsequenced(EnetTransport *transport, EnetLink *link, const Command *command)
{
    if (command->fields.header.command !=
            (ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED) ||
        command->fields.header.channelID != CHANNEL_FAST || !link->owner) {
        return false;
    }
    transport->handlers.received(transport->handlers.user, link->owner, CHANNEL_FAST, command->data,
                                 command->size);
    return true;
}

static bool accepts_commands(EnetTransport *transport, EnetLink *link, uint8_t *at,
                             const uint8_t *end)
{
    Command command = {0};
    int64_t cost = 1;
    size_t count = 0;
    bool acceptable = at < end;
    for (; acceptable && at < end; count++) {
        acceptable = read_command(&at, end, &command);
        if (acceptable && is_too_large(&command)) {
            return report_offence(transport, link, HOIST_REASON_TOO_LARGE);
        }
        if (acceptable && guesses_cookie(link, &command)) {
            enet_peer_reset(link->peer);
            return false;
        }
        acceptable = acceptable && !is_far_ahead(link->peer, &command) &&
                     (count > 0 || !is_stale(link->peer, &command));
        cost += cost_of(link, &command);
    }
    if (transport->listens && !bucket_take(&link->commands, command_rate, cost, transport->now)) {
        return report_offence(transport, link, HOIST_REASON_RATE);
    }
    return acceptable && !(count == 1 && deliver_unsequenced(transport, link, &command));
}

/* The slot that ENet will give to a new peer. With none free, the oldest half-open peer goes. */
static EnetLink *make_slot(EnetTransport *transport)
{
    EnetLink *oldest = NULL;
    for (size_t i = 0; i < transport->slots; i++) {
        EnetLink *link = &transport->links[i];
        if (link->peer->state == ENET_PEER_STATE_DISCONNECTED) {
            transport->host->peerCount = MAX(transport->host->peerCount, i + 1);
            return link;
        }
        if (is_half_open(link->peer) && (!oldest || link->since < oldest->since)) {
            oldest = link;
        }
    }
    if (oldest) {
        enet_peer_reset(oldest->peer);
    }
    return oldest;
}

static size_t count_half_open(const ENetHost *host, uint32_t address)
{
    size_t count = 0;
    for (const ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        count += is_half_open(peer) && ENET_NET_TO_HOST_32(peer->address.host) == address;
    }
    return count;
}

static bool is_connect(const uint8_t *at, const uint8_t *end)
{
    return end - at == sizeof(ENetProtocolConnect) &&
           (*at & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_CONNECT;
}

/* ENet 1.3.17 grants any size of datagram that is asked for. Both ends keep to what it grants. */
static void limit_mtu(uint8_t *request)
{
    ENetProtocolConnect connect;
    memcpy(&connect, request, sizeof connect);
    connect.mtu =
        ENET_HOST_TO_NET_32(MIN(ENET_NET_TO_HOST_32(connect.mtu), ENET_TRANSPORT_DATAGRAM_MAX));
    memcpy(request, &connect, sizeof connect);
}

static bool accepts_connect(EnetTransport *transport, UdpPath path, uint8_t *request)
{
    const TransportHandlers *handlers = &transport->handlers;
    if (!transport->listens || path.port == 0) {
        return false;
    }
    size_t allowed = handlers->requested(handlers->user, address_from_ipv4(path.remote));
    bool welcome = allowed > 0 && count_half_open(transport->host, path.remote) < allowed;
    EnetLink *link = welcome ? make_slot(transport) : NULL;
    if (!link) {
        return false;
    }
    /* ENet numbers its answer 1, which a forged address could acknowledge without seeing it. */
    link->cookie = (uint16_t)randombytes_random();
    link->peer->outgoingReliableSequenceNumber = (uint16_t)(link->cookie - 1);
    link->since = transport->now;
    link->local = path.local;
    limit_mtu(request);
    return true;
}

/* Why a datagram that is for no peer is not a request to connect as Hoist takes it, or NULL if it
 * looks like no request at all. ENet-CSharp marks the sent time with ENet's flag for compression.
 */
static const char *mismatch_of(unsigned header, const uint8_t *after_time, const uint8_t *end)
{
    switch (header & ENET_PROTOCOL_HEADER_FLAG_MASK) {
    case ENET_PROTOCOL_HEADER_FLAG_COMPRESSED:
        return is_connect(after_time, end)
                   ? "it speaks the wire format of ENet-CSharp, which is not that of ENet 1.3"
                   : NULL;
    case ENET_PROTOCOL_HEADER_FLAG_COMPRESSED | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME:
        return header & ENET_PROTOCOL_HEADER_SESSION_MASK ? NULL : "its ENet has compression on";
    case ENET_PROTOCOL_HEADER_FLAG_SENT_TIME:
        return end - after_time > CHECKSUM_SIZE && is_connect(after_time + CHECKSUM_SIZE, end)
                   ? "its ENet has checksums on"
                   : NULL;
    default:
        return NULL;
    }
}

/* A datagram that is for no peer. */
static bool accepts_request(EnetTransport *transport, const UdpDatagram *datagram, unsigned header)
{
    uint8_t *at = datagram->data + sizeof(ENetProtocolHeader);
    const uint8_t *end = datagram->data + datagram->size;
    if ((header & ENET_PROTOCOL_HEADER_FLAG_MASK) == ENET_PROTOCOL_HEADER_FLAG_SENT_TIME &&
        is_connect(at, end)) {
        return accepts_connect(transport, datagram->path, at);
    }
    const char *cause = mismatch_of(header, at, end);
    if (cause && transport->handlers.mismatched) {
        transport->handlers.mismatched(transport->handlers.user,
                                       address_from_ipv4(datagram->path.remote), cause);
    }
    return false;
}

static bool is_from(const ENetPeer *peer, UdpPath from, unsigned header)
{
    unsigned session =
        (header & ENET_PROTOCOL_HEADER_SESSION_MASK) >> ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    return peer->state != ENET_PEER_STATE_DISCONNECTED &&
           ENET_NET_TO_HOST_32(peer->address.host) == from.remote &&
           peer->address.port == from.port &&
           (peer->state == ENET_PEER_STATE_CONNECTING || peer->incomingSessionID == session);
}

/* One that is too short reads as compressed, which is never accepted. */
static unsigned header_of(const UdpDatagram *datagram)
{
    return datagram->size > sizeof(ENetProtocolHeader)
               ? (unsigned)datagram->data[0] << 8 | datagram->data[1]
               : ENET_PROTOCOL_HEADER_FLAG_COMPRESSED;
}

EnetLink *packet_filter_link(EnetTransport *transport, const UdpDatagram *datagram)
{
    size_t id = header_of(datagram) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    return id < transport->host->peerCount ? &transport->links[id] : NULL;
}

bool packet_filter_accepts(EnetTransport *transport, const UdpDatagram *datagram, bool may_connect)
{
    unsigned header = header_of(datagram);
    if ((header & ENET_PROTOCOL_MAXIMUM_PEER_ID) == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return may_connect && accepts_request(transport, datagram, header);
    }
    if (header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) {
        return false;
    }
    bool timed = header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
    uint8_t *at = datagram->data +
                  (timed ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime));
    const uint8_t *end = datagram->data + datagram->size;
    EnetLink *link = packet_filter_link(transport, datagram);
    return link && is_from(link->peer, datagram->path, header) &&
           accepts_commands(transport, link, at, end);
}
