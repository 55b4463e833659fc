#include "server/core/lobby.h"

#include "server/core/match.h"
#include "server/core/party.h"
#include "server/core/peer.h"
#include "server/core/player.h"
#include "server/core/room.h"
#include "server/core/spectators.h"

enum { TICKS_PER_SWEEP = 15 };

static const HoistTime stall_min = SECOND / 2;

Lobby *lobby_create(Commons *commons, size_t index, Atlas *atlas, const LobbyIo *io)
{
    Lobby *lobby = calloc(1, sizeof *lobby);
    if (!lobby) {
        return NULL;
    }
    lobby->commons = commons;
    lobby->index = index;
    lobby->summary = &commons->summaries[index];
    lobby->metrics = &lobby->summary->metrics;
    lobby->io = *io;
    lobby->atlas = atlas_hold(atlas);
    guard_init(&lobby->guard, commons->settings.limits.attempts);
    match_publish(lobby);
    return lobby;
}

/* Connections, players and rooms end here and nowhere else, so that nothing vanishes under a
 * game's callback, or a loop that is sending to everyone. */
static void sweep(Lobby *lobby)
{
    lobby->untidy = false;
    for (size_t i = lobby->peers.count; i-- > 0;) {
        peer_sweep(lobby->peers.items[i]);
    }
    for (size_t i = lobby->parties.count; i-- > 0;) {
        party_sweep(lobby->parties.items[i]);
    }
    match_publish(lobby);
}

HoistPlayer *lobby_search(const Lobby *lobby, bool (*visit)(HoistPlayer *, const void *),
                          const void *context)
{
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        const HoistRoom *room = lobby->rooms.items[i];
        for (size_t j = 0; j < room->players.count; j++) {
            if (visit(room->players.items[j], context)) {
                return room->players.items[j];
            }
        }
    }
    return NULL;
}

static bool stop_player(HoistPlayer *player, const void *context)
{
    (void)context;
    player_dismiss(player, HOIST_REASON_SHUTDOWN, NULL);
    return false;
}

void lobby_stop(Lobby *lobby)
{
    lobby_search(lobby, stop_player, NULL);
    for (size_t i = 0; i < lobby->peers.count; i++) {
        peer_refuse(lobby->peers.items[i], HOIST_REASON_SHUTDOWN, NULL);
    }
    sweep(lobby);
}

void lobby_destroy(Lobby *lobby)
{
    if (!lobby) {
        return;
    }
    lobby_stop(lobby);
    list_free(&lobby->peers);
    list_free(&lobby->parties);
    list_free(&lobby->rooms);
    guard_free(&lobby->guard);
    unpacker_free(&lobby->unpacker);
    buffer_free(&lobby->packet);
    atlas_release(lobby->atlas);
    free(lobby);
}

static void postpone(HoistTime *since, HoistTime delay, HoistTime now)
{
    *since = MIN(*since + delay, now);
}

/* While the worker was stalled nobody could be heard, or come back, so that time does not count
 * toward a silence or a hold. */
static void forgive_stall(Lobby *lobby, HoistTime stall)
{
    for (size_t i = 0; i < lobby->peers.count; i++) {
        Peer *peer = lobby->peers.items[i];
        postpone(&peer->opened_at, stall, lobby->now);
        postpone(&peer->heard_at, stall, lobby->now);
    }
    for (size_t i = 0; i < lobby->parties.count; i++) {
        const Party *party = lobby->parties.items[i];
        for (size_t seat = 0; seat < party->seats; seat++) {
            if (party->players[seat]) {
                postpone(&party->players[seat]->away_since, stall, lobby->now);
            }
        }
        for (size_t j = 0; j < party->spectators.count; j++) {
            Spectator *spectator = party->spectators.items[j];
            postpone(&spectator->away_since, stall, lobby->now);
        }
    }
}

void lobby_tick(Lobby *lobby)
{
    if (lobby->now - lobby->ticked_at >= stall_min) {
        forgive_stall(lobby, lobby->now - lobby->ticked_at);
    }
    lobby->ticked_at = lobby->now;
    lobby->ticks++;
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        room_tick(lobby->rooms.items[i]);
    }
    if (lobby->untidy || lobby->ticks % TICKS_PER_SWEEP == 0) {
        sweep(lobby);
    }
    metric_add(&lobby->metrics->ticks, 1);
}

bool lobby_hold_is_over(const Lobby *lobby, HoistTime away_since)
{
    return lobby->now - away_since >= lobby->commons->settings.hold_seconds * SECOND;
}

bool lobby_is_empty(const Lobby *lobby)
{
    return lobby->peers.count == 0 && lobby->parties.count == 0;
}

size_t lobby_knock(Lobby *lobby, Address address)
{
    if (networks_contain(&lobby->commons->trusted, address)) {
        return SIZE_MAX;
    }
    return guard_allows_knock(&lobby->guard, address, lobby->now) ? HALF_OPEN_PER_ADDRESS : 0;
}

void lobby_reload(Lobby *lobby, Atlas *atlas, bool rooms_too)
{
    atlas_release(lobby->atlas);
    lobby->atlas = atlas_hold(atlas);
    for (size_t i = 0; rooms_too && i < lobby->parties.count; i++) {
        party_reload(lobby->parties.items[i], atlas);
    }
}

void lobby_announce(Lobby *lobby, const char *text)
{
    for (size_t i = 0; i < lobby->rooms.count; i++) {
        hoist_room_notice(lobby->rooms.items[i], NULL, text);
    }
}

static bool ban_player(HoistPlayer *player, const void *context)
{
    const Ban *ban = context;
    if (player->address == ban->address) {
        player_dismiss(player, HOIST_REASON_BANNED,
                       ban_sentence(ban, player->party->lobby->now).text);
    }
    return false;
}

bool lobby_ban(Lobby *lobby, const Ban *ban)
{
    if (!guard_ban(&lobby->guard, ban, lobby->now)) {
        return false;
    }
    lobby_search(lobby, ban_player, ban);
    for (size_t i = 0; i < lobby->peers.count; i++) {
        Peer *peer = lobby->peers.items[i];
        if (peer->address == ban->address) {
            peer_refuse(peer, HOIST_REASON_BANNED, "%s", ban_sentence(ban, lobby->now).text);
        }
    }
    return true;
}

static bool has_id(HoistPlayer *player, const void *id)
{
    return player->id == *(const uint64_t *)id && !player->dismissed;
}

HoistPlayer *lobby_find_player(const Lobby *lobby, uint64_t id)
{
    return lobby_search(lobby, has_id, &id);
}

HoistPlayer *lobby_find_seat(const Lobby *lobby, Bytes resume)
{
    return resume.size == RESUME_SIZE ? lobby_search(lobby, player_resumes_by, resume.data) : NULL;
}

uint64_t lobby_new_id(Lobby *lobby)
{
    return lobby->serial++ * commons_workers(lobby->commons) + lobby->index + 1;
}
