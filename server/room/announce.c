#include "server/room/announce.h"

/* Each seat goes to every player, so all of 256 at once would stall the worker for many ticks. They
 * go in batches with pauses between, since a datagram costs more than a message in it. */
enum { SEAT_MESSAGES_PER_BATCH = 3072, SEAT_MESSAGES_PER_TICK = 512 };

static void broadcast_seat(HoistPlayer *player, bool joined)
{
    Message message = {MESSAGE_SEAT, .seat = player->seat};
    message.seat.joined = joined;
    player->seat_known_to = SEAT_KNOWN_TO_ALL;
    ROOMS_NOTIFY(player->room->set, message, player->room, NULL, &message);
}

static void release_arrival(RoomSet *set)
{
    HoistPlayer *player = set->arrival.player;
    if (player) {
        set->arrival.player = NULL;
        broadcast_seat(player, set->arrival.joined);
        ROOMS_NOTIFY(set, player_entered, player);
    }
}

void announce_message(HoistRoom *room, HoistPlayer *to, const Message *message)
{
    release_arrival(room->set);
    ROOMS_NOTIFY(room->set, message, room, to, message);
}

void announce_hold_arrival(HoistPlayer *player, bool joined)
{
    RoomSet *set = player->room->set;
    set->arrival.player = player;
    set->arrival.joined = joined;
}

void announce_finish_arrival(HoistPlayer *player)
{
    RoomSet *set = player->room->set;
    Seat seat = player->seat;
    seat.joined = set->arrival.joined;
    release_arrival(set);
    if (player->seat_known_to != SEAT_KNOWN_TO_ALL) {
        broadcast_seat(player, false);
    }
    recording_seat(player->room->recording, &seat);
}

void announce_seat_later(HoistPlayer *player)
{
    player->seat_known_to = SEAT_KNOWN_TO_NONE;
    if (player->room) {
        player->room->seats_changed = true;
    }
}

void announce_seat_if_changed(HoistPlayer *player)
{
    if (player->seat_known_to == SEAT_KNOWN_TO_NONE) {
        recording_seat(player->room->recording, &player->seat);
    }
    if (player->seat_known_to != SEAT_KNOWN_TO_ALL) {
        broadcast_seat(player, false);
    }
}

/* It goes on from where it stopped, so that seats which change on every tick starve no other. */
static void send_batch(HoistRoom *room)
{
    size_t count = room->players.count;
    size_t messages = 0;
    size_t visited = 0;
    for (; visited < count && messages + count <= SEAT_MESSAGES_PER_BATCH; visited++) {
        HoistPlayer *player = room->players.items[(room->next_announced + visited) % count];
        messages += player->seat_known_to == SEAT_KNOWN_TO_ALL ? 0 : count;
        announce_seat_if_changed(player);
    }
    room->seats_changed = visited < count;
    room->next_announced = room->seats_changed ? (room->next_announced + visited) % count : 0;
    room->next_batch_at = room->history.end + (HoistTick)(messages / SEAT_MESSAGES_PER_TICK);
}

static void tell_owner(HoistPlayer *player)
{
    if (player->seat_known_to == SEAT_KNOWN_TO_NONE) {
        player->seat_known_to = SEAT_KNOWN_TO_OWNER;
        recording_seat(player->room->recording, &player->seat);
        announce_message(player->room, player, &(Message){MESSAGE_SEAT, .seat = player->seat});
    }
}

void announce_seats(HoistRoom *room)
{
    if (room->seats_changed && room->history.end >= room->next_batch_at) {
        send_batch(room);
    }
    for (size_t i = 0; room->seats_changed && i < room->players.count; i++) {
        tell_owner(room->players.items[i]);
    }
}
