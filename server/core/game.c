/* What server rules may ask of rooms and players: the public functions of hoist/server.h. */
#include <string.h>

#include "server/core/peer.h"
#include "server/core/player.h"
#include "server/core/room.h"
#include "shared/base/text.h"

const char *hoist_room_name(const HoistRoom *room)
{
    return room->party->name.text;
}

const char *hoist_room_map_name(const HoistRoom *room)
{
    return room->chart->name;
}

const uint8_t *hoist_room_map_hash(const HoistRoom *room)
{
    return room->chart->hash;
}

const HoistWorld *hoist_room_world(const HoistRoom *room)
{
    return room->world;
}

void *hoist_room_data(const HoistRoom *room)
{
    return (void *)room->data;
}

void *hoist_room_group_data(const HoistRoom *room)
{
    return room->party->data;
}

void *hoist_room_game_user(const HoistRoom *room)
{
    return room->lobby->commons->game.user;
}

HoistPlayer *hoist_room_player_at(const HoistRoom *room, size_t index)
{
    return index < room->players.count ? room->players.items[index] : NULL;
}

HoistPlayer *hoist_room_player(const HoistRoom *room, int seat)
{
    const Party *party = room->party;
    HoistPlayer *player = seat >= 0 && (size_t)seat < party->seats ? party->players[seat] : NULL;
    return player && player->room == room ? player : NULL;
}

int hoist_room_command(HoistRoom *room, HoistCommand command)
{
    if (room->frame.count >= ROOM_COMMANDS_MAX) {
        return HOIST_ERROR_LIMIT;
    }
    return frame_add(&room->frame, command) ? HOIST_OK : HOIST_ERROR_MEMORY;
}

static bool is_id_taken(const HoistRoom *room, int id)
{
    for (size_t i = 0; i < room->frame.count; i++) {
        const HoistCommand *command = &room->frame.commands[i];
        if (command->type == HOIST_COMMAND_ADD_BODY && command->target == id) {
            return true;
        }
    }
    return false;
}

int hoist_room_add_body(HoistRoom *room, uint16_t kind, int place)
{
    if (place < -1 || (place >= 0 && !hoist_map_object(room->chart->map, (size_t)place))) {
        return HOIST_ERROR_ARGUMENT;
    }
    for (int id = HOIST_MAX_SEATS; id < HOIST_MAX_BODIES; id++) {
        if (!hoist_world_body(room->world, id) && !is_id_taken(room, id)) {
            HoistCommand add = {HOIST_COMMAND_ADD_BODY, (uint16_t)id, kind, place};
            int status = hoist_room_command(room, add);
            return status ? status : id;
        }
    }
    return HOIST_ERROR_LIMIT;
}

int hoist_room_change_map(HoistRoom *room, const char *map)
{
    const Chart *chart = map ? atlas_find(room->party->atlas, map) : NULL;
    if (!chart) {
        return HOIST_ERROR_ARGUMENT;
    }
    room->next_chart = chart;
    room->lobby->untidy = true;
    return HOIST_OK;
}

/* A player whose seat is held, or who is not yet admitted, misses it. */
static void deliver(HoistRoom *room, const HoistPlayer *to, const Message *message)
{
    if (!to) {
        room_broadcast(room, message);
    } else if (to->peer) {
        peer_send(to->peer, message);
    }
}

int hoist_room_send(HoistRoom *room, HoistPlayer *to, const void *data, size_t size)
{
    if (size > HOIST_MAX_MESSAGE || (size > 0 && !data)) {
        return data ? HOIST_ERROR_LIMIT : HOIST_ERROR_ARGUMENT;
    }
    deliver(room, to, &(Message){MESSAGE_GAME, .data = {data, size}});
    if (!to) {
        recording_message(room->recording, data, size);
    }
    return HOIST_OK;
}

void hoist_room_notice(HoistRoom *room, HoistPlayer *to, const char *text)
{
    Message message = {MESSAGE_NOTICE};
    text_copy(message.remark.text, sizeof message.remark.text, text);
    deliver(room, to, &message);
    if (!to) {
        recording_line(room->recording, NULL, message.remark.text);
    }
}

const char *hoist_player_name(const HoistPlayer *player)
{
    return player->seat.name;
}

const char *hoist_player_identity(const HoistPlayer *player)
{
    return player->identity;
}

int hoist_player_seat(const HoistPlayer *player)
{
    return player->seat.seat;
}

const HoistBody *hoist_player_body(const HoistPlayer *player)
{
    return player->room ? hoist_world_body(player->room->world, player->body) : NULL;
}

void *hoist_player_data(const HoistPlayer *player)
{
    return (void *)player->data;
}

int32_t hoist_player_score(const HoistPlayer *player)
{
    return player->seat.score;
}

void hoist_player_set_score(HoistPlayer *player, int32_t score, const char *label)
{
    Seat *seat = &player->seat;
    char plain[sizeof seat->label];
    text_copy(plain, sizeof plain, label);
    if (score != seat->score || strcmp(plain, seat->label) != 0) {
        seat->score = score;
        text_copy(seat->label, sizeof seat->label, plain);
        player_touch_seat(player);
    }
}

HoistTick hoist_player_clock(const HoistPlayer *player)
{
    bool runs = player->room && player->seat.since != HOIST_CLOCK_WAITING;
    return runs ? player->room->history.end - player->seat.since : 0;
}

void hoist_player_restart_clock(HoistPlayer *player)
{
    player->seat.since = player->room ? player->room->history.end : 0;
    player_touch_seat(player);
}

void hoist_player_reset_clock(HoistPlayer *player)
{
    player->seat.since = HOIST_CLOCK_WAITING;
    player_touch_seat(player);
}

void hoist_player_kick(HoistPlayer *player, const char *reason)
{
    player_dismiss(player, HOIST_REASON_KICKED, reason);
}
