#include "server/core/player.h"

#include <sodium.h>

#include "server/core/accounts.h"
#include "server/core/peer.h"
#include "server/core/room.h"
#include "shared/base/text.h"

static Lobby *lobby_of(const HoistPlayer *player)
{
    return player->party->lobby;
}

static void count(const HoistPlayer *player, int change)
{
    Metrics *metrics = lobby_of(player)->metrics;
    metric_add(player->seat.away ? &metrics->held_seats : &metrics->players, change);
}

static void set_away(HoistPlayer *player, bool away)
{
    if (player->seat.away != away) {
        count(player, -1);
        player->seat.away = away;
        count(player, 1);
        player_touch_seat(player);
    }
}

static void attach(HoistPlayer *player, Peer *peer)
{
    player->peer = peer;
    player->address = peer->address;
    player->encrypted = peer->noise.established;
    peer->player = player;
}

/* Parts the player and its connection, which is closed or about to be. */
static void drop_peer(HoistPlayer *player)
{
    Peer *peer = player->peer;
    if (peer && peer->room) {
        room_remove_watcher(peer->room, peer);
    }
    if (peer) {
        peer->player = NULL;
        player->peer = NULL;
    }
}

static HoistPlayer *create(Party *party, const Applicant *applicant)
{
    Lobby *lobby = party->lobby;
    HoistPlayer *player = calloc(1, sizeof *player + lobby->commons->game.player_data_size);
    if (!player) {
        return NULL;
    }
    player->party = party;
    player->id = lobby_new_id(lobby);
    player->stays = applicant->join->stay;
    while (party->players[player->seat.seat]) {
        player->seat.seat++;
    }
    player->body = player->seat.seat;
    text_copy(player->identity, sizeof player->identity, applicant->account);
    player_name_choose(player, applicant);
    randombytes_buf(player->resume, sizeof player->resume);
    return player;
}

static void destroy(HoistPlayer *player)
{
    Party *party = player->party;
    lobby_log(party->lobby, INFO, "%s left room %s", text_quote(player->seat.name).text,
              text_quote(party->name.text).text);
    if (player->room) {
        room_remove_player(player, true);
    }
    drop_peer(player);
    account_unseated(player);
    count(player, -1);
    party->players[player->seat.seat] = NULL;
    party->taken--;
    free(player);
}

void player_join(Party *party, Peer *peer, const Applicant *applicant)
{
    Lobby *lobby = party->lobby;
    const HoistGame *game = &lobby->commons->game;
    HoistRoom *room = party_room(party, party->home);
    HoistPlayer *player = room ? create(party, applicant) : NULL;
    if (!player) {
        peer_refuse(peer, HOIST_REASON_SERVER_FULL, NULL);
        return;
    }
    attach(player, peer);
    const char *refusal = game->admit ? game->admit(room, player) : NULL;
    if (refusal || player->dismissed) {
        player_dismiss(player, HOIST_REASON_GAME, refusal);
        drop_peer(player);
        free(player);
        return;
    }
    char address[ADDRESS_TEXT_SIZE];
    lobby_log(lobby, INFO, "%s joined room %s on %s from %s", text_quote(player->seat.name).text,
              text_quote(party->name.text).text, party->home->name,
              address_format(peer->address, address));
    party->players[player->seat.seat] = player;
    party->taken++;
    count(player, 1);
    metric_add(&lobby->metrics->joins, 1);
    player_name_enforce(player);
    account_seated(player);
    player_arrive(player, party->home, "");
}

void player_arrive(HoistPlayer *player, const Chart *chart, const char *door)
{
    HoistRoom *room = party_room(player->party, chart);
    player->door = NULL;
    if (!room || !room_add_player(room, player, catalog_find_door(chart->map, door))) {
        player_dismiss(player, HOIST_REASON_SERVER_FULL, NULL);
        destroy(player);
    }
}

bool player_resumes_by(HoistPlayer *player, const void *secret)
{
    return sodium_memcmp(player->resume, secret, RESUME_SIZE) == 0 && !player->dismissed;
}

void player_resume(HoistPlayer *player, Peer *peer)
{
    if (player->peer) {
        peer_refuse(player->peer, HOIST_REASON_REPLACED, NULL);
        drop_peer(player);
    }
    lobby_log(peer->lobby, INFO, "%s is back in room %s", text_quote(player->seat.name).text,
              text_quote(player->party->name.text).text);
    metric_add(&peer->lobby->metrics->reconnects, 1);
    attach(player, peer);
    set_away(player, false);
    room_add_watcher(player->room, peer);
}

void player_take_over(HoistPlayer *player, Peer *peer, const Join *join)
{
    randombytes_buf(player->resume, sizeof player->resume);
    player->stays = join->stay;
    account_seated(player);
    player_resume(player, peer);
}

void player_detach(HoistPlayer *player)
{
    drop_peer(player);
    pad_release(&player->pad);
    player->away_since = lobby_of(player)->now;
    set_away(player, !player->dismissed);
}

void player_dismiss(HoistPlayer *player, HoistReason reason, const char *text)
{
    player->dismissed = true;
    lobby_of(player)->untidy = true;
    if (player->peer && reason) {
        peer_refuse(player->peer, reason, "%s", text && *text ? text : reason_sentence(reason));
    }
}

void player_touch_seat(HoistPlayer *player)
{
    player->seat_changed = true;
    if (player->room) {
        player->room->seats_changed = true;
    }
}

void player_sweep(HoistPlayer *player)
{
    const Lobby *lobby = lobby_of(player);
    if (player->dismissed || (!player->peer && lobby_hold_is_over(lobby, player->away_since))) {
        player_dismiss(player, HOIST_REASON_KICKED, NULL);
        destroy(player);
    } else if (player->door) {
        const HoistObject *door = player->door;
        const Chart *chart = atlas_find(player->party->atlas, door->to_map);
        room_remove_player(player, false);
        player_arrive(player, chart, door->to_door);
    }
}
