#include "server/core/feed.h"

#include <string.h>

#include "server/core/peer.h"
#include "server/core/player.h"
#include "server/core/room.h"
#include "server/core/spectators.h"
#include "shared/base/text.h"

/* A client that needs more packets gets a full snapshot. One that is only a round trip behind a
 * busy room may have many, since a full snapshot would leave it just as far behind. */
enum { DELTA_PACKETS_MAX = 24, CATCH_UP_PACKETS_MAX = 4, ROUND_TRIP_TICKS_MAX = 45 };

static const HoistTime between_worlds = SECOND / 2;

/* A client that is quiet for this long gets no deltas until it speaks. They would only grow, and
 * a full snapshot sent into a blackout would wait out ENet's backoff long after it ends. */
static const HoistTime quiet_max = SECOND;

void feed_configure(Feed *feed, const Join *join, const HoistRules *rules)
{
    feed->thin = join->physics != HOIST_PHYSICS_VERSION || strcmp(join->game, rules->game) != 0 ||
                 join->game_version != rules->version;
    feed->wants_maps = !join->no_map;
    feed->follows = -1;
    if (join->have_map.size == MAP_HASH_SIZE) {
        memcpy(feed->map_hash, join->have_map.data, MAP_HASH_SIZE);
    }
}

static void send_enter(Peer *peer)
{
    const HoistRoom *room = peer->room;
    const HoistPlayer *player = peer->player;
    Message message = {MESSAGE_ENTER};
    message.enter = (Enter){
        .epoch = peer->feed.epoch,
        .seat = player ? player->seat.seat : -1,
        .tick = room->history.end,
        .snapshot_rate = (uint32_t)peer->lobby->commons->settings.snapshot_rate,
        .hold_seconds = (uint32_t)peer->lobby->commons->settings.hold_seconds,
        .thin = peer->feed.thin,
        .map_hash = {room->chart->hash, MAP_HASH_SIZE},
        .resume = player ? (Bytes){player->resume, RESUME_SIZE} : (Bytes){0},
        .watch_resume =
            peer->spectator ? (Bytes){peer->spectator->resume, RESUME_SIZE} : (Bytes){0},
    };
    text_copy(message.enter.room, sizeof message.enter.room, room->party->name.text);
    text_copy(message.enter.map, sizeof message.enter.map, room->chart->name);
    peer_send(peer, &message);
}

static void owe_world(Peer *peer)
{
    peer->feed.owes_world = true;
    peer->room->loading = true;
}

void feed_enter(Peer *peer)
{
    Feed *feed = &peer->feed;
    const Chart *chart = peer->room->chart;
    feed->epoch++;
    feed->owes_world = !feed->thin;
    feed->desynced = false;
    feed->confirmed = 0;
    feed->entered_at = feed->next_world_at = peer->lobby->now;
    peer->room->loading = true;
    if (peer->player) {
        peer->player->pad = (Pad){0};
    }
    send_enter(peer);
    if (feed->wants_maps && memcmp(feed->map_hash, chart->hash, MAP_HASH_SIZE) != 0) {
        memcpy(feed->map_hash, chart->hash, MAP_HASH_SIZE);
        transfer_lend(peer, CARGO_MAP, bytes_of(&chart->encoded));
    }
}

void feed_leave(Peer *peer)
{
    if (transfer_is_busy(&peer->transfer) && peer->transfer.cargo == CARGO_MAP) {
        memset(peer->feed.map_hash, 0, MAP_HASH_SIZE);
    }
    transfer_cancel(&peer->transfer);
}

void feed_acknowledge(Feed *feed, HoistTick confirmed, HoistTick tick)
{
    if (confirmed > feed->confirmed && confirmed <= tick && !feed->desynced) {
        feed->confirmed = confirmed;
    }
}

void feed_resync(Peer *peer, Resync resync)
{
    Feed *feed = &peer->feed;
    if (resync.epoch != feed->epoch || feed->thin || feed->desynced) {
        return;
    }
    metric_add(&peer->lobby->metrics->desyncs, 1);
    if (!feed->has_desynced) {
        lobby_log(peer->lobby, WARN, "a client in room %s reports a desync at tick %u",
                  text_quote(peer->room->party->name.text).text, resync.tick);
    }
    feed->desynced = feed->has_desynced = true;
    feed->confirmed = resync.tick;
    owe_world(peer);
}

/* After a desync it adds the frames that bring the client's world to the same tick, so that the
 * client can name the field that differs. */
static void start_world(Peer *peer)
{
    Feed *feed = &peer->feed;
    const HoistRoom *room = peer->room;
    Encoded frames = {{0}};
    Buffer full = {0};
    if (feed->desynced && history_reaches(&room->history, feed->confirmed)) {
        frames = history_take(&room->history, feed->confirmed, SIZE_MAX);
    }
    full_encode(room->world, frames, &full);
    transfer_give(peer, CARGO_WORLD, &full);
    feed->owes_world = feed->desynced = false;
    feed->confirmed = room->history.end;
    feed->next_world_at = peer->lobby->now + between_worlds;
    metric_add(&peer->lobby->metrics->full_snapshots, 1);
}

void feed_load(Peer *peer)
{
    const Feed *feed = &peer->feed;
    transfer_pump(peer);
    if (feed->owes_world && !transfer_is_busy(&peer->transfer) &&
        peer->lobby->now >= feed->next_world_at) {
        start_world(peer);
        transfer_pump(peer);
    }
    if (feed->owes_world || transfer_is_busy(&peer->transfer)) {
        peer->room->loading = true;
    }
}

/* Splits the frames that the client lacks into packets. Returns how many, or 0 if it cannot. */
static size_t split_delta(const History *history, HoistTick from, Encoded parts[DELTA_PACKETS_MAX])
{
    bool keeping_up = history->end - from <= ROUND_TRIP_TICKS_MAX;
    size_t most = keeping_up ? DELTA_PACKETS_MAX : CATCH_UP_PACKETS_MAX;
    for (size_t i = 0; i < most && history_reaches(history, from); i++) {
        parts[i] = history_take(history, from, SNAPSHOT_BODY_MAX);
        from += (HoistTick)parts[i].count;
        if (from == history->end) {
            return i + 1;
        }
    }
    return 0;
}

static void send_delta(Peer *peer, SnapshotHead head, uint32_t hash)
{
    Buffer *packet = &peer->lobby->packet;
    Encoded parts[DELTA_PACKETS_MAX];
    size_t count = split_delta(&peer->room->history, peer->feed.confirmed, parts);
    if (count == 0 && !transfer_is_busy(&peer->transfer)) {
        owe_world(peer);
    }
    head.tick = peer->feed.confirmed;
    for (size_t i = 0; i < count; i++) {
        head.tick += (HoistTick)parts[i].count;
        buffer_clear(packet);
        delta_encode(&head, i + 1 == count ? &hash : NULL, parts[i], packet);
        peer_send_packet(peer, CHANNEL_FAST, packet);
    }
}

void feed_snapshot(Peer *peer, uint32_t hash)
{
    const Feed *feed = &peer->feed;
    SnapshotHead head = {.kind = feed->thin ? SNAPSHOT_VIEW : SNAPSHOT_DELTA,
                         .epoch = feed->epoch,
                         .tick = peer->room->history.end};
    if (peer->player) {
        head.receipt = peer->player->pad.receipt;
    }
    if (feed->thin) {
        view_send(peer, &head);
    } else if (!feed->owes_world && peer->lobby->now - peer->heard_at < quiet_max) {
        send_delta(peer, head, hash);
    }
}
