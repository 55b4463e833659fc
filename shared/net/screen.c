/* Screens each datagram before ENet acts on it. ENet would hold a slot for any CONNECT, allocate
 * whatever a fragment claims, and queue without limit what comes out of order. */
#include <sodium.h>
#include <string.h>

#include "shared/base/prefetch.h"
#include "shared/net/inside.h"

enum {
    FRAGMENTS_MAX = 16,
    STRAY_ACK_COST = 4,
    CHECKSUM_SIZE = 4,
    AHEAD_MAX = 512 /* reliable packets that may come before one that is missing */
};

_Static_assert((NET_LONE_START >> 8) == (ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED |
                                         ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED) &&
                   (NET_LONE_START & 0xff) == CHANNEL_FAST &&
                   NET_LONE_HEADERS == 2 + sizeof(ENetProtocolSendUnsequenced),
               "a lone datagram is as net.h describes it");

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
static int64_t cost_of(NetLink *link, const Command *command)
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

static bool guesses_cookie(const NetLink *link, const Command *command)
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

static bool offend(NetHost *host, NetLink *link, HoistReason offence)
{
    if (link->owner) {
        host->handlers.broke(link->owner, offence);
    }
    return false;
}

/* Nearly all datagrams are one unsequenced packet. Those go straight to the owner. */
static bool deliver_alone(NetHost *host, NetLink *link, const Command *command)
{
    if (command->fields.header.command !=
            (ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED) ||
        command->fields.header.channelID != CHANNEL_FAST || !link->owner) {
        return false;
    }
    host->handlers.received(link->owner, CHANNEL_FAST, command->data, command->size);
    return true;
}

static bool screen_commands(NetHost *host, NetLink *link, uint8_t *at, const uint8_t *end)
{
    Command command = {0};
    int64_t cost = 1;
    size_t count = 0;
    bool acceptable = at < end;
    for (; acceptable && at < end; count++) {
        acceptable = read_command(&at, end, &command);
        if (acceptable && is_too_large(&command)) {
            return offend(host, link, HOIST_REASON_TOO_LARGE);
        }
        if (acceptable && guesses_cookie(link, &command)) {
            enet_peer_reset(link->peer);
            return false;
        }
        acceptable = acceptable && !is_far_ahead(link->peer, &command) &&
                     (count > 0 || !is_stale(link->peer, &command));
        cost += cost_of(link, &command);
    }
    if (host->handlers.knock && !bucket_take(&link->commands, command_rate, cost, host->now)) {
        return offend(host, link, HOIST_REASON_RATE);
    }
    return acceptable && !(count == 1 && deliver_alone(host, link, &command));
}

/* The slot that ENet will give to a new peer. With none free, the oldest half-open peer goes. */
static NetLink *make_slot(NetHost *host)
{
    NetLink *oldest = NULL;
    for (size_t i = 0; i < host->slots; i++) {
        NetLink *link = &host->links[i];
        if (link->peer->state == ENET_PEER_STATE_DISCONNECTED) {
            host->enet->peerCount = MAX(host->enet->peerCount, i + 1);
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

static size_t count_half_open(const ENetHost *enet, Address address)
{
    size_t count = 0;
    for (const ENetPeer *peer = enet->peers; peer < enet->peers + enet->peerCount; peer++) {
        count += is_half_open(peer) && endpoint_of(peer->address).address == address;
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
    connect.mtu = ENET_HOST_TO_NET_32(MIN(ENET_NET_TO_HOST_32(connect.mtu), NET_DATAGRAM_MAX));
    memcpy(request, &connect, sizeof connect);
}

/* A request that is left unanswered is sent again. */
static bool screen_connect(NetHost *host, Endpoint from, uint8_t *request)
{
    Address local;
    if (!host->handlers.knock || from.port == 0 || !source_of(host, from, &local)) {
        return false;
    }
    size_t allowed = host->handlers.knock(host->handlers.user, from.address);
    bool welcome = allowed > 0 && count_half_open(host->enet, from.address) < allowed;
    NetLink *link = welcome ? make_slot(host) : NULL;
    if (!link) {
        return false;
    }
    /* ENet numbers its answer 1, which a forged address could acknowledge without seeing it. */
    link->cookie = (uint16_t)randombytes_random();
    link->peer->outgoingReliableSequenceNumber = (uint16_t)(link->cookie - 1);
    link->since = host->now;
    link->local = local;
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
static bool screen_request(NetHost *host, const NetDatagram *datagram, unsigned header)
{
    uint8_t *at = datagram->data + sizeof(ENetProtocolHeader);
    const uint8_t *end = datagram->data + datagram->size;
    if ((header & ENET_PROTOCOL_HEADER_FLAG_MASK) == ENET_PROTOCOL_HEADER_FLAG_SENT_TIME &&
        is_connect(at, end)) {
        return screen_connect(host, datagram->from, at);
    }
    const char *cause = mismatch_of(header, at, end);
    if (cause && host->handlers.mismatched) {
        host->handlers.mismatched(host->handlers.user, datagram->from.address, cause);
    }
    return false;
}

static bool is_from(const ENetPeer *peer, Endpoint from, unsigned header)
{
    Endpoint known = endpoint_of(peer->address);
    unsigned session =
        (header & ENET_PROTOCOL_HEADER_SESSION_MASK) >> ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    return peer->state != ENET_PEER_STATE_DISCONNECTED && known.address == from.address &&
           known.port == from.port &&
           (peer->state == ENET_PEER_STATE_CONNECTING || peer->incomingSessionID == session);
}

/* One that is too short reads as compressed, which is never accepted. */
static unsigned header_of(const NetDatagram *datagram)
{
    return datagram->size > sizeof(ENetProtocolHeader)
               ? (unsigned)datagram->data[0] << 8 | datagram->data[1]
               : ENET_PROTOCOL_HEADER_FLAG_COMPRESSED;
}

/* The link that a datagram claims to be for, or NULL. */
static NetLink *link_of(NetHost *host, const NetDatagram *datagram)
{
    size_t id = header_of(datagram) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    return id < host->enet->peerCount ? &host->links[id] : NULL;
}

bool screen_datagram(NetHost *host, const NetDatagram *datagram)
{
    unsigned header = header_of(datagram);
    if ((header & ENET_PROTOCOL_MAXIMUM_PEER_ID) == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return screen_request(host, datagram, header);
    }
    if (header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) {
        return false;
    }
    bool timed = header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
    uint8_t *at = datagram->data +
                  (timed ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime));
    const uint8_t *end = datagram->data + datagram->size;
    NetLink *link = link_of(host, datagram);
    return link && is_from(link->peer, datagram->from, header) &&
           screen_commands(host, link, at, end);
}

/* Each pass asks for the memory that the next needs, for all of the datagrams at once. */
void net_take(NetHost *host, const NetDatagram *datagrams, size_t count, HoistTime now)
{
    host->now = now;
    for (size_t i = 0; i < count; i++) {
        const NetLink *link = link_of(host, &datagrams[i]);
        if (link) {
            prefetch(link, sizeof *link);
            prefetch(&host->enet->peers[link - host->links], offsetof(ENetPeer, channels));
        }
    }
    for (size_t i = 0; i < count; i++) {
        const NetLink *link = link_of(host, &datagrams[i]);
        if (link && link->owner && host->handlers.expect) {
            host->handlers.expect(link->owner);
        }
    }
    for (size_t i = 0; i < count; i++) {
        host->traffic.bytes_in += datagrams[i].size;
        host->traffic.packets_in++;
        screen_datagram(host, &datagrams[i]);
    }
}
