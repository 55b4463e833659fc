#include "server/core/peer.h"

#include <stdarg.h>

#include "server/core/player.h"
#include "server/core/room.h"
#include "server/core/spectators.h"
#include "shared/base/text.h"
#include "shared/wire/seal.h"

enum { BACKLOG_MAX = 256 << 10, TICKS_PER_ROUND_TRIP_SAMPLE = 5 * HOIST_TICK_RATE };

static const HoistTime silence_max = 10 * SECOND;
static const HoistTime release_after = 2 * SECOND;

static size_t connections_of(const Lobby *lobby, Address address)
{
    size_t count = 0;
    for (size_t i = 0; i < lobby->peers.count; i++) {
        const Peer *peer = lobby->peers.items[i];
        count += peer->link && peer->address == address;
    }
    return count;
}

static void check_address(Peer *peer)
{
    Lobby *lobby = peer->lobby;
    const Ban *ban = guard_find_ban(&lobby->guard, peer->address, lobby->now);
    if (ban) {
        peer_refuse(peer, HOIST_REASON_BANNED, "%s", ban_sentence(ban, lobby->now).text);
    } else if (networks_contain(&lobby->commons->trusted, peer->address)) {
        return;
    } else if (!guard_allows_attempt(&lobby->guard, peer->address, lobby->now)) {
        peer_refuse(peer, HOIST_REASON_RATE, "Too many attempts to connect from your address.");
    } else if (connections_of(lobby, peer->address) >
               (size_t)lobby->commons->settings.limits.per_address) {
        peer_refuse(peer, HOIST_REASON_RATE, "Too many connections from your address.");
    }
}

Peer *peer_open(Lobby *lobby, void *link, Address address)
{
    Peer *peer = malloc(sizeof *peer);
    if (!peer || !list_add(&lobby->peers, peer)) {
        free(peer);
        return NULL;
    }
    *peer = (Peer){.lobby = lobby,
                   .link = link,
                   .id = lobby_new_id(lobby),
                   .address = address,
                   .opened_at = lobby->now,
                   .heard_at = lobby->now};
    metric_add(&lobby->metrics->connections, 1);
    check_address(peer);
    return peer;
}

static bool transmit(Peer *peer, Channel channel, const Buffer *packet)
{
    uint8_t space[PACKET_MAX];
    Bytes bytes = bytes_of(packet);
    return !packet->failed && packet_seal(&peer->noise, channel, &bytes, space) &&
           peer->lobby->io.send(peer->link, channel, bytes.data, bytes.size);
}

void peer_send_packet(Peer *peer, Channel channel, const Buffer *packet)
{
    if (!peer->link) {
        return;
    }
    if (channel != CHANNEL_FAST && peer->lobby->io.backlog(peer->link) > BACKLOG_MAX) {
        peer_refuse(peer, HOIST_REASON_BACKLOG, NULL);
    } else if (!transmit(peer, channel, packet)) {
        peer_close(peer);
    }
}

void peer_send(Peer *peer, const Message *message)
{
    Buffer *packet = &peer->lobby->packet;
    buffer_clear(packet);
    message_encode(message, packet);
    peer_send_packet(peer, message->type == MESSAGE_CHUNK ? CHANNEL_BULK : CHANNEL_CONTROL, packet);
}

/* It has a buffer of its own, since the lobby's may hold a message that is going to everyone. */
static void say_bye(Peer *peer, HoistReason reason, const char *text)
{
    Message message = {MESSAGE_BYE, .bye = {.code = reason}};
    Buffer packet = {0};
    text_copy(message.bye.text, sizeof message.bye.text, text);
    message_encode(&message, &packet);
    transmit(peer, CHANNEL_CONTROL, &packet);
    buffer_free(&packet);
}

void peer_refuse(Peer *peer, HoistReason reason, const char *format, ...)
{
    if (!peer->link) {
        return;
    }
    char text[2 * HOIST_MAX_CHAT];
    char address[ADDRESS_TEXT_SIZE];
    text_copy(text, sizeof text, reason_sentence(reason));
    if (format) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
    }
    metric_add(&peer->lobby->metrics->refusals[reason], 1);
    if (reason != HOIST_REASON_SHUTDOWN) {
        lobby_log(peer->lobby, INFO, "closed %s: %s", address_format(peer->address, address), text);
    }
    say_bye(peer, reason, text);
    peer_close(peer);
}

void peer_close(Peer *peer)
{
    if (peer->link) {
        peer->lobby->io.close(peer->link);
        peer_broke(peer, HOIST_REASON_NONE);
    }
}

void peer_broke(Peer *peer, HoistReason offence)
{
    if (offence) {
        peer_refuse(peer, offence, NULL);
    } else {
        peer->link = NULL;
        peer->lobby->untidy = true;
    }
}

static void destroy(Peer *peer)
{
    Lobby *lobby = peer->lobby;
    if (peer->room) {
        room_remove_watcher(peer->room, peer);
    }
    if (peer->player) {
        player_detach(peer->player);
    } else if (peer->feed.spectator) {
        metric_add(&lobby->metrics->spectators, -1);
    }
    if (peer->spectator) {
        spectator_detach(peer, false);
    }
    transfer_cancel(&peer->transfer);
    noise_link_wipe(&peer->noise);
    list_remove(&lobby->peers, peer);
    metric_add(&lobby->metrics->connections, -1);
    free(peer);
}

static void watch_over(Peer *peer)
{
    Lobby *lobby = peer->lobby;
    HoistTime quiet = lobby->now - (peer->stage == PEER_INSIDE ? peer->heard_at : peer->opened_at);
    if (peer->player && quiet > release_after) {
        pad_release(&peer->player->pad);
    }
    if (peer->stage == PEER_INSIDE && lobby->ticks % TICKS_PER_ROUND_TRIP_SAMPLE == 0) {
        histogram_add(&lobby->metrics->round_trip, lobby->io.round_trip(peer->link));
    }
    if (peer->stage == PEER_LISTING) {
        transfer_pump(peer);
    }
    if (quiet > silence_max) {
        peer_refuse(peer, HOIST_REASON_SILENT, NULL);
    }
}

void peer_sweep(Peer *peer)
{
    if (peer->link) {
        watch_over(peer);
    }
    if (!peer->link) {
        destroy(peer);
    }
}
