#include "server/core/party.h"

#include <sodium.h>

#include "server/core/peer.h"
#include "server/core/player.h"
#include "server/core/room.h"
#include "server/core/spectators.h"
#include "shared/base/text.h"

static void hash_password(Bytes password, uint8_t hash[PASSWORD_HASH_SIZE])
{
    crypto_generichash(hash, PASSWORD_HASH_SIZE, password.data, password.size, NULL, 0);
}

Party *party_open(Lobby *lobby, const RoomName *name, const Chart *home, size_t seats,
                  Bytes password)
{
    Party *party = calloc(1, sizeof *party + seats * sizeof(HoistPlayer *));
    void *data = calloc(1, MAX(lobby->commons->game.group_data_size, 1));
    if (!party || !data || !list_add(&lobby->parties, party)) {
        free(party);
        free(data);
        return NULL;
    }
    party->lobby = lobby;
    party->name = *name;
    party->data = data;
    party->atlas = atlas_hold(lobby->atlas);
    party->home = home;
    party->seats = seats;
    party->has_password = password.size > 0;
    hash_password(password, party->password);
    metric_add(&lobby->summary->parties_opened, 1);
    metric_add(&lobby->metrics->rooms, 1);
    return party;
}

static void close_party(Party *party)
{
    Lobby *lobby = party->lobby;
    if (lobby->commons->game.close_group) {
        lobby->commons->game.close_group(party->data);
    }
    metric_add(&lobby->summary->parties_closed, 1);
    metric_add(&lobby->metrics->rooms, -1);
    list_remove(&lobby->parties, party);
    list_free(&party->rooms);
    list_free(&party->spectators);
    atlas_release(party->atlas);
    free(party->data);
    free(party);
}

bool party_opens_to(const Party *party, Bytes password)
{
    uint8_t hash[PASSWORD_HASH_SIZE];
    hash_password(password, hash);
    return sodium_memcmp(hash, party->password, sizeof hash) == 0;
}

HoistRoom *party_room(Party *party, const Chart *chart)
{
    for (size_t i = 0; i < party->rooms.count; i++) {
        HoistRoom *room = party->rooms.items[i];
        if (room->chart == chart) {
            return room;
        }
    }
    return room_open(party, chart);
}

void party_chat(const HoistPlayer *player, const char *text)
{
    const Party *party = player->party;
    Message message = {MESSAGE_CHAT, .remark = {.seat = player->seat.seat}};
    text_copy(message.remark.name, sizeof message.remark.name, player->seat.name);
    text_copy(message.remark.text, sizeof message.remark.text, text);
    for (size_t i = 0; i < party->rooms.count; i++) {
        HoistRoom *room = party->rooms.items[i];
        room_broadcast(room, &message);
        recording_line(room->recording, &player->seat, text);
    }
}

/* The players leave and the room closes before the next opens, since that may be on the same map.
 * Meanwhile they are in no room. */
static void replace_room(Party *party, HoistRoom *room, const Chart *chart)
{
    if (party->home == room->chart) {
        party->home = chart;
    }
    while (room->players.count > 0) {
        HoistPlayer *player = room->players.items[room->players.count - 1];
        player->carried = true;
        room_remove_player(player, false);
    }
    List spectators = room_take_watchers(room);
    room_close(room);
    for (size_t seat = 0; seat < party->seats; seat++) {
        if (party->players[seat] && !party->players[seat]->room) {
            player_arrive(party->players[seat], chart, "");
        }
    }
    for (size_t i = 0; i < spectators.count; i++) {
        spectator_place(party, spectators.items[i]);
    }
    list_free(&spectators);
}

static void sweep_players(Party *party)
{
    for (size_t seat = 0; seat < party->seats; seat++) {
        if (party->players[seat]) {
            player_sweep(party->players[seat]);
        }
    }
}

static const Chart *counterpart(const Atlas *atlas, const Chart *chart)
{
    const Chart *same = atlas_find(atlas, chart->name);
    return same ? same : atlas->charts;
}

void party_reload(Party *party, Atlas *atlas)
{
    Atlas *old = party->atlas;
    party->atlas = atlas_hold(atlas);
    party->home = counterpart(atlas, party->home);
    /* New rooms go to the end of the list, so the old ones come to its front in turn. */
    for (size_t left = party->rooms.count; left > 0; left--) {
        HoistRoom *room = party->rooms.items[0];
        replace_room(party, room, counterpart(atlas, room->chart));
    }
    atlas_release(old);
}

static void sweep_room(Party *party, HoistRoom *room)
{
    if (room->next_chart && room->players.count > 0) {
        replace_room(party, room, room->next_chart);
        return;
    }
    for (size_t i = room->watchers.count; i-- > 0;) {
        Peer *peer = room->watchers.items[i];
        if (peer->feed.spectator) {
            spectator_place(party, peer);
        }
    }
    if (room->players.count == 0) {
        room_close(room);
    }
}

void party_sweep(Party *party)
{
    sweep_players(party);
    for (size_t i = party->rooms.count; i-- > 0;) {
        sweep_room(party, party->rooms.items[i]);
    }
    bool closing = party->taken == 0 && party->rooms.count == 0;
    spectators_sweep(party, closing);
    if (closing) {
        close_party(party);
    }
}
