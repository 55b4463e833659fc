/* Acts on what a client sends. */
#include "server/core/admission.h"
#include "server/core/party.h"
#include "server/core/peer.h"
#include "server/core/player.h"
#include "server/core/room.h"
#include "server/core/spectators.h"
#include "server/core/stats.h"
#include "shared/base/text.h"
#include "shared/wire/seal.h"

/* A burst of inputs is what a stalled link delivers at once. */
static const Rate input_rate = {SECOND / 720, 1440};
static const Rate message_rate = {SECOND / 60, 240};
static const Rate chat_rate = {SECOND, 5};

static void take_input(Peer *peer, Bytes payload)
{
    Lobby *lobby = peer->lobby;
    Input input;
    if (!input_decode(&lobby->unpacker, payload, &input) || input.epoch != peer->feed.epoch) {
        return;
    }
    HoistTick tick = peer->room->history.end;
    feed_acknowledge(&peer->feed, input.confirmed, tick);
    metric_add(&lobby->metrics->inputs, 1);
    if (peer->player) {
        metric_add(&lobby->metrics->late_inputs, pad_receive(&peer->player->pad, &input, tick));
    }
}

static void take_chat(Peer *peer, const char *text)
{
    HoistPlayer *player = peer->player;
    if (!player) {
        room_notify(peer, "Spectators cannot chat.");
    } else if (!bucket_take(&player->chat, chat_rate, 1, peer->lobby->now)) {
        room_notify(peer, "That line was not sent: you are chatting too fast.");
    } else if (*text) {
        party_chat(player, text);
    }
}

static void take_game_message(Peer *peer, Bytes data)
{
    const HoistGame *game = &peer->lobby->commons->game;
    if (data.size > HOIST_MAX_MESSAGE) {
        peer_refuse(peer, HOIST_REASON_TOO_LARGE, NULL);
    } else if (peer->player && game->message) {
        game->message(peer->room, peer->player, data.size ? data.data : (const void *)"",
                      data.size);
    }
}

static void send_stats(Peer *peer)
{
    Buffer stats = {0};
    stats_encode(peer->lobby->commons, peer->lobby->now, &stats);
    peer_send(peer, &(Message){MESSAGE_STATS, .data = bytes_of(&stats)});
    buffer_free(&stats);
}

static void take_room_message(Peer *peer, const Message *message)
{
    switch (message->type) {
    case MESSAGE_CHAT:
        take_chat(peer, message->remark.text);
        break;
    case MESSAGE_GAME:
        take_game_message(peer, message->data);
        break;
    case MESSAGE_RESYNC:
        feed_resync(peer, message->resync);
        break;
    case MESSAGE_FOLLOW:
        peer->feed.follows = message->remark.seat;
        break;
    case MESSAGE_STATS:
        send_stats(peer);
        break;
    default:
        break;
    }
}

static void take_message(Peer *peer, Bytes payload)
{
    Message message;
    HoistReason fault = message_decode(&peer->lobby->unpacker, payload, &message);
    if (fault) {
        peer_refuse(peer, fault, NULL);
    } else if (message.type == MESSAGE_LEAVE) {
        if (peer->player) {
            player_dismiss(peer->player, HOIST_REASON_NONE, NULL);
        } else if (peer->spectator) {
            spectator_detach(peer, true);
        }
        peer_close(peer);
    } else if (peer->stage == PEER_INSIDE) {
        take_room_message(peer, &message);
    } else if (peer->stage == PEER_NEW && message.type == MESSAGE_HELLO) {
        admission_greet(peer, &message.greeting);
    } else if (peer->stage == PEER_GREETED && message.type == MESSAGE_JOIN) {
        admission_join(peer, &message.join);
    } else if (peer->stage == PEER_NEW || message.type != MESSAGE_UNKNOWN) {
        peer_refuse(peer, HOIST_REASON_MALFORMED, "A session starts with hello, and then join.");
    }
}

void peer_receive(Peer *peer, Channel channel, uint8_t *data, size_t size)
{
    Lobby *lobby = peer->lobby;
    bool fast = channel == CHANNEL_FAST;
    Bytes payload;
    if (!peer->link) {
        return;
    }
    if (peer->player && peer->room) {
        player_prefetch(peer->player);
        prefetch(&peer->room->history.end, 1);
    }
    Bucket *messages = peer->player ? &peer->player->messages : &peer->messages;
    if (!bucket_take(fast ? &peer->inputs : messages, fast ? input_rate : message_rate, 1,
                     lobby->now)) {
        peer_refuse(peer, HOIST_REASON_RATE, NULL);
    } else if (!packet_open(&peer->noise, channel, data, size, &payload)) {
        /* An unreliable packet may be a harmless duplicate. */
        if (!fast) {
            peer_refuse(peer, HOIST_REASON_MALFORMED, "A message could not be decrypted.");
        }
    } else {
        peer->heard_at = lobby->now;
        if (!fast) {
            take_message(peer, payload);
        } else if (peer->room) {
            take_input(peer, payload);
        }
    }
}
